"""The audio format and the values that pass between the recognition stages."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 16_000
BLOCK_S = 0.05  # of live audio
Audio = NDArray[np.float32]  # mono, at SAMPLE_RATE


def silence(seconds: float = 0.0) -> Audio:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def mix_down(channels: np.ndarray) -> Audio:
    """Mono from [channels, samples]. Channels wired in opposite phase would cancel, so then the loudest is taken."""
    mixed = channels.mean(axis=0, dtype=np.float32)
    if len(channels) > 1:
        power = np.square(channels).sum(axis=1)
        if np.square(mixed).sum() * len(channels) ** 2 < 0.5 * power.max():
            return np.ascontiguousarray(channels[power.argmax()], np.float32)
    return np.asarray(mixed)


@dataclass(frozen=True)
class Word:
    text: str  # with its leading space and trailing punctuation
    start: float
    end: float
    stop_chance: float = 0.0  # the recogniser's belief that a sentence ends here
    tokens: tuple[int, ...] = ()
    language: str = "en"


@dataclass(frozen=True)
class Sentence:
    text: str
    start: float
    end: float
    language: str = "en"
