"""Learn how long a speaker pauses, within sentences and between them."""

import statistics
from collections import deque
from collections.abc import Sequence

from asr.units import Sentence

_MARGIN_S, _USUAL_RANGE_S = 0.12, (0.4, 0.95)
_BREATH_S = 0.38  # a shorter pause ends nothing, however complete the words so far may sound
_SHARE_OF_ENDING = 0.65


class Pace:
    def __init__(self, within: float = 0.58, between: float = 0.9) -> None:
        """The arguments stand in until the speaker's own pauses are known."""
        self._within, self._between = deque([within], maxlen=30), deque([between], maxlen=15)
        self._last_end: float | None = None

    @property
    def usual(self) -> float:
        """Longer than nearly all pauses within a sentence."""
        longest = sorted(self._within)[int(0.8 * len(self._within))]
        return min(max(longest + _MARGIN_S, _USUAL_RANGE_S[0]), _USUAL_RANGE_S[1])

    @property
    def shortest_ending(self) -> float:
        return max(min(_SHARE_OF_ENDING * statistics.median(self._between), self.usual - 0.08), _BREATH_S)

    def learn(self, sentence: Sentence, pauses: Sequence[tuple[float, float]]) -> None:
        self._within.extend(
            end - start for start, end in pauses if sentence.start + 0.1 < start < end < sentence.end - 0.1
        )
        if (last_end := self._last_end) is not None:
            before = (end - start for start, end in pauses if last_end - 0.1 < end and start < sentence.start + 0.1)
            self._between.append(max(before, default=0.0))
        self._last_end = sentence.end
