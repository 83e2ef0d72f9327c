"""The encoder for Japanese text, in NumPy: importing sentence-transformers takes longer than reading a lecture."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from safetensors import safe_open
from scipy.special import ndtr, softmax
from tokenizers import Tokenizer

from assets.runtime import cores

_BATCH_SENTENCES = 8
_WORDS = "embeddings.word_embeddings.weight"


def mean_states(folder: Path, sentences: Sequence[str]) -> np.ndarray:
    """For each sentence, the mean of a BERT's last states."""
    tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())  # it truncates as the model wants
    tokenizer.no_padding()
    rows = [tokenizer.encode(sentence.strip()).ids for sentence in sentences]
    with safe_open(folder / "model.safetensors", "numpy") as file:
        # The table of words is four fifths of the file, and a text needs few of its rows.
        table, names = file.get_slice(_WORDS), set(file.keys()) - {_WORDS}
        words = {token: table[token : token + 1][0] for token in set().union(*rows)}
        bert = _Bert(json.loads((folder / "config.json").read_bytes()), {name: file.get_tensor(name) for name in names})

    def run(first: int) -> list[np.ndarray]:
        return bert.means([np.array([words[token] for token in row]) for row in rows[first : first + _BATCH_SENTENCES]])

    with ThreadPoolExecutor(cores()) as pool:
        return np.concatenate(list(pool.map(run, range(0, len(rows), _BATCH_SENTENCES))))


class _Bert:
    def __init__(self, config: dict, weights: dict[str, np.ndarray]) -> None:
        self._config, self._weights = config, weights

    def means(self, sentences: list[np.ndarray]) -> list[np.ndarray]:
        """The sentences are joined end to end, so that no work goes into padding."""
        places, kinds = (self._weights[f"embeddings.{name}_embeddings.weight"] for name in ("position", "token_type"))
        cuts = np.cumsum([len(words) for words in sentences])[:-1]
        x = self._norm(np.concatenate([words + kinds[0] + places[: len(words)] for words in sentences]), "embeddings")
        for layer in (f"encoder.layer.{n}" for n in range(self._config["num_hidden_layers"])):
            views = np.stack([self._linear(x, f"{layer}.attention.self.{name}") for name in ("query", "key", "value")])
            mixed = np.concatenate([self._attend(own) for own in np.split(views, cuts, axis=1)])
            x = self._norm(x + self._linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
            wide = self._linear(x, f"{layer}.intermediate.dense")
            x = self._norm(x + self._linear(wide * ndtr(wide), f"{layer}.output.dense"), f"{layer}.output")
        return [states.mean(0) for states in np.split(x, cuts)]

    def _attend(self, views: np.ndarray) -> np.ndarray:
        length = views.shape[1]
        queries, keys, values = views.reshape(3, length, self._config["num_attention_heads"], -1).swapaxes(1, 2)
        weights = softmax(queries @ keys.swapaxes(1, 2) * keys.shape[2] ** -0.5, axis=2)
        return np.asarray(weights @ values).swapaxes(0, 1).reshape(length, -1)

    def _linear(self, x: np.ndarray, name: str) -> np.ndarray:
        return np.asarray(x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _norm(self, x: np.ndarray, name: str) -> np.ndarray:
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + self._config["layer_norm_eps"])
        return np.asarray(x * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"])
