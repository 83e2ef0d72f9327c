"""How much each sentence matters, by the bundled model."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from assets.errors import YotenError
from assets.paths import BUNDLED
from assets.progress import Progress, quiet
from assets.runtime import InferenceSession, cores, open_session
from summarizer.cues import asks_the_class
from summarizer.splitting import size

CONTEXT_SENTENCES = 24  # no sentence further off than this affects a score
LONGEST_TOKENS = 96
_BATCH_SENTENCES = 16
_NOTICE_WORDS, _DOUBT_A_MISSING_WORD = 7, 0.5  # in logits: "What else?" is put to the class, but is filler


def load_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_buffer((BUNDLED / "importance" / "tokenizer.json").read_bytes())
    tokenizer.enable_truncation(LONGEST_TOKENS)
    return tokenizer


@dataclass(frozen=True)
class Encoded:
    """One row a sentence."""

    states: np.ndarray
    vectors: np.ndarray  # unit length; near for sentences that say the same
    words: np.ndarray
    notices: np.ndarray  # the chance of being an announcement, or a question put to the class

    def __getitem__(self, rows: slice) -> "Encoded":
        return Encoded(*(array[rows] for array in vars(self).values()))

    def __add__(self, later: "Encoded") -> "Encoded":
        return Encoded(*map(np.concatenate, zip(vars(self).values(), vars(later).values(), strict=True)))


class ImportanceModel:
    """Scores are [sentence, 3]: the chances of being more than filler, of being needed, and of being essential."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or BUNDLED / "importance"
        if not (self._folder / "context.onnx").is_file():
            raise YotenError(f"{self._folder} holds no importance model. Give a folder made by training.importance.")
        self._context = open_session(self._folder / "context.onnx")

    @cached_property
    def _encoder(self) -> tuple[Tokenizer, InferenceSession]:
        return load_tokenizer(), open_session(self._folder / "encoder.onnx")

    def encode(self, sentences: Sequence[str], apart: bool = False, progress: Progress = quiet) -> Encoded:
        """A batch shares one quantisation scale; `apart` keeps each sentence's numbers its own, as live use needs."""
        tokenizer, session = self._encoder
        ids = [tokenizer.encode(sentence).ids for sentence in sentences]
        order, step = np.argsort([len(row) for row in ids], kind="stable"), 1 if apart else _BATCH_SENTENCES

        def run(first: int) -> list[np.ndarray]:
            progress("Reading", first / len(ids))
            rows = [ids[n] for n in order[first : first + step]]
            return list(
                session.run(None, {"tokens": np.array([r + [0] * (len(rows[-1]) - len(r)) for r in rows], np.int64)})
            )

        with ThreadPoolExecutor(cores()) as pool:
            batches = list(pool.map(run, range(0, len(ids), step)))
        states, vectors, notices = (np.concatenate(part)[order.argsort()] for part in zip(*batches, strict=True))
        words, asks = (
            np.array([measure(each) for each in sentences], np.float32) for measure in (size, asks_the_class)
        )
        doubt = _DOUBT_A_MISSING_WORD * np.maximum(_NOTICE_WORDS - words, 0)
        return Encoded(states, vectors, words, np.maximum(sigmoid(notices - doubt), asks))

    def score(self, encoded: Encoded, live: bool) -> np.ndarray:
        inputs = {"states": encoded.states, "vectors": encoded.vectors, "words": encoded.words}
        return sigmoid(self._context.run(None, inputs)[0 if live else 1])

    def classify(self, vectors: np.ndarray, neighbours: bool) -> np.ndarray:
        """The published classifier's scores."""
        session = open_session(self._folder / f"classifier-{neighbours:d}.onnx")
        return sigmoid(session.run(None, {"vectors": vectors})[0])


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
