"""The audio format and the values that pass between the recognition stages."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 16_000
Audio = NDArray[np.float32]  # mono, at SAMPLE_RATE


def silence(seconds: float = 0.0) -> Audio:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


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
