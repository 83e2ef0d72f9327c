"""Pack sentence pairs into batches of one shape.

A CPU builds a new matrix kernel for every shape that it meets, which halves the speed of ordinary length buckets.
"""

from collections.abc import Iterable, Iterator

import numpy as np
import torch
from torch import Tensor
from transformers import M2M100ForConditionalGeneration

from training.translator.model import EOS, PAD

ROW_TOKENS = 96
ROWS = 12  # small enough to stay in the cache
_OPEN_ROWS = 24
Encoded = tuple[list[int], list[int]]


def pack(pairs: Iterable[Encoded]) -> Iterator[Tensor]:
    """Batches of [side, field, row, token], where the fields are token, place in the sentence, and sentence number."""
    rows: list[list[Encoded]] = []
    open_rows: list[tuple[list[Encoded], list[int]]] = []
    for pair in pairs:
        sizes = [len(side) for side in pair]
        if max(sizes) > ROW_TOKENS:
            continue
        row, room = next(((r, free) for r, free in open_rows if free[0] >= sizes[0] and free[1] >= sizes[1]), ([], []))
        if not row:
            room = [ROW_TOKENS, ROW_TOKENS]
            rows.append(row)
            open_rows = [*open_rows[-_OPEN_ROWS:], (row, room)]
        row.append(pair)
        room[:] = room[0] - sizes[0], room[1] - sizes[1]
    for first in range(0, len(rows), ROWS):
        batch = np.zeros((2, 3, ROWS, ROW_TOKENS), np.int64)
        batch[:, 0] = PAD
        for side in range(2):
            for n, row in enumerate(rows[first : first + ROWS]):
                cells = [(token, place, k) for k, pair in enumerate(row, 1) for place, token in enumerate(pair[side])]
                batch[side, :, n, : len(cells)] = np.array(cells).T
        yield torch.from_numpy(batch)


def packed_logits(model: M2M100ForConditionalGeneration, batch: Tensor) -> Tensor:
    """The model's own layers, with masks that keep the sentences of a row apart."""
    (source, source_places, source_owners), (target, target_places, target_owners) = batch
    encoder, decoder = model.model.encoder, model.model.decoder
    positions = encoder.embed_positions.weights[encoder.embed_positions.offset :]

    def mask(allowed: Tensor) -> Tensor:
        return torch.where(allowed, 0.0, -1e4).to(model.dtype).unsqueeze(1)

    states = encoder.embed_tokens(source) + positions[source_places]
    own = mask(source_owners[:, :, None] == source_owners[:, None])
    for layer in encoder.layers:
        states = layer(states, own)
    memory = encoder.layer_norm(states)
    previous = torch.where(target_places == 0, EOS, target.roll(1, dims=1))
    states = decoder.embed_tokens(previous) + positions[target_places]
    own = mask((target_owners[:, :, None] == target_owners[:, None]).tril())
    across = mask(target_owners[:, :, None] == source_owners[:, None])
    for layer in decoder.layers:
        states = layer(states, own, memory, encoder_attention_mask=across)
    logits: Tensor = model.lm_head(decoder.layer_norm(states))
    return logits
