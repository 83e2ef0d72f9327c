"""How much a live viewer is shown. A budget sets the bar that a sentence's worth must clear."""

import math
import os
from collections import deque

import numpy as np

E = lambda k, d: float(os.environ.get(k, d))
READING_SPEED = 6.0  # Japanese characters a second
CHARACTERS_A_WORD = 2.5  # of Japanese, for each English word
LONGEST_WAIT_S = 10.0


class Share:
    """A fixed share of the words."""

    drops_filler = False
    _MEMORY_SENTENCES = 150
    # Until a talk has shown its own spread: the worth above which each share of a typical lecture's words lies.
    _TYPICAL = np.interp(np.linspace(0, 1, 20), (0, 0.15, 0.45, 0.8, 1), (0.0, 0.1, 0.42, 0.75, 0.92))
    _TYPICAL_WORDS = 300.0
    _REPAID_OVER_WORDS = 300.0

    def __init__(self, ratio: float) -> None:
        self.ratio = ratio
        self._recent: deque[tuple[float, float]] = deque(maxlen=self._MEMORY_SENTENCES)
        self._credit = 0.0

    def bar(self, worth: float, words: float, now: float) -> float:
        if self.ratio >= 1:
            return -math.inf
        self._recent.append((worth, words))
        self._credit += self.ratio * words
        share = self.ratio + (self._credit - words * (0.5 + self.ratio / 2)) / self._REPAID_OVER_WORDS
        typical = [(value, self._TYPICAL_WORDS / len(self._TYPICAL)) for value in self._TYPICAL]
        worths, weights = np.array([*typical, *self._recent]).T
        if not 0 < share < 1:
            return math.copysign(math.inf, 0.5 - share)
        return float(np.quantile(worths, 1 - share, weights=weights, method="inverted_cdf"))

    def spend(self, words: float) -> None:
        self._credit -= words

    def affords(self, words: float) -> bool:
        """Whether there is room for something extra. A share has none: it would not be the share asked for."""
        return False


class ReadingSpeed:
    """What can be read at this speed: the bar rises with the unread backlog, and with the speaker's pace."""

    drops_filler = True
    _PACE_MEMORY_S = 60.0

    def __init__(self, characters_a_second: float = READING_SPEED) -> None:
        self._word_s = CHARACTERS_A_WORD / characters_a_second
        self.backlog = 0.0  # seconds of reading
        self._then: float | None = None
        self._reading_s = self._elapsed_s = 15.0

    def bar(self, worth: float, words: float, now: float) -> float:
        elapsed = words * self._word_s if self._then is None else max(now - self._then, 0)
        self._then, self.backlog = now, max(self.backlog - elapsed, 0)
        fading = math.exp(-elapsed / self._PACE_MEMORY_S)
        self._reading_s = self._reading_s * fading + words * self._word_s
        self._elapsed_s = self._elapsed_s * fading + min(elapsed, 30)
        if self.backlog >= LONGEST_WAIT_S:
            return math.inf
        pace = np.interp(self._reading_s / self._elapsed_s, (0.6, 1.0, 2.0), (0, E("B1", 0.15), 0.45))
        # A long sentence on an empty screen is read as fast as it can be; it is waiting that costs.
        crowding = self.backlog and np.interp(
            self.backlog + words * self._word_s, (5, 10, 20), (0, E("B2", 0.15), E("B3", 0.5))
        )
        return float(pace + crowding)

    def spend(self, words: float) -> None:
        self.backlog += words * self._word_s

    def affords(self, words: float) -> bool:
        return self.backlog + words * self._word_s <= LONGEST_WAIT_S


Budget = Share | ReadingSpeed
