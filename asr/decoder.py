"""Whisper's decoder over one stretch of encoded audio, with a cache that can be wound back."""

from collections.abc import Sequence

import numpy as np
from onnxruntime import InferenceSession


class Decoder:
    def __init__(self, session: InferenceSession, audio_states: dict[str, np.ndarray]) -> None:
        self._session = session
        self._audio_states = audio_states
        heads, width, _ = audio_states["audio_keys_0"].shape
        self._cache = {name.replace("audio", "past"): np.zeros((heads, 0, width), np.float32) for name in audio_states}
        self.length = 0

    def advance(self, tokens: Sequence[int], answers: int) -> tuple[np.ndarray, np.ndarray]:
        """Read `tokens`. Returns the logits and audio attention that follow each of the last `answers`."""
        places = np.arange(self.length, self.length + len(tokens), dtype=np.int64)
        self.length += len(tokens)
        inputs = {
            "tokens": np.array(tokens, np.int64),
            "places": places,
            "first": np.array([len(tokens) - answers], np.int64),
            "mask": np.where(np.arange(self.length) > places[:, None], np.float32(-1e9), np.float32(0)),
        }
        *cache, logits, attention = self._session.run(None, inputs | self._audio_states | self._cache)
        self._cache = dict(zip(self._cache, cache, strict=True))
        return logits, attention

    def forget(self, count: int) -> None:
        if count:
            self.length -= count
            self._cache = {name: np.ascontiguousarray(past[:, : self.length]) for name, past in self._cache.items()}
