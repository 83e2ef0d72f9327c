"""Split sentences into subtitle cues, timed for reading and never overlapping."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from app.line_breaking import break_lines, is_wide

WIDTH = 24  # full-width characters on a row
ROWS = 2  # in a cue, for each language
_JAPANESE_A_SECOND = 4
_LATIN_A_SECOND = 17
_HOLD_S = 2.0
_TICKS_A_SECOND = 100  # ASS is no finer, and rounding later could make cues overlap or vanish
_SHORTEST_TICKS = 20


@dataclass(frozen=True)
class Passage:
    start: float
    end: float
    wordings: Sequence[str]  # one for each language


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    rows: tuple[str, ...]


def cues(passages: Sequence[Passage]) -> Iterator[Cue]:
    """A passage appears when it is spoken, and stays until it has been both said and read, or the next one is due."""
    ordered = sorted(passages, key=lambda passage: passage.start)
    following_starts = [*(passage.start for passage in ordered[1:]), math.inf]
    clock = 0
    for passage, following in zip(ordered, following_starts, strict=False):
        pages = _pages(passage.wordings)
        needs = [_reading_seconds(page) for page in pages]
        start = max(clock, round(passage.start * _TICKS_A_SECOND))
        end_s = min(following, max(passage.end, start / _TICKS_A_SECOND + sum(needs)))
        spare = max(0, round(end_s * _TICKS_A_SECOND) - start - _SHORTEST_TICKS * len(pages))
        clock = start
        for count, (page, needed) in enumerate(zip(pages, accumulate(needs), strict=True), 1):
            end = start + _SHORTEST_TICKS * count + round(spare * needed / sum(needs))
            yield Cue(clock / _TICKS_A_SECOND, end / _TICKS_A_SECOND, tuple(row for rows in page for row in rows))
            clock = end


def _pages(wordings: Sequence[str]) -> list[list[list[str]]]:
    """Rows by cue and language. The languages advance together, so a short wording stays up beside a long one."""
    broken = [break_lines(text, WIDTH) for text in wordings]
    count = max(math.ceil(len(rows) / ROWS) for rows in broken)

    def share(rows: list[str], page: int) -> list[str]:
        first, last = page * len(rows) // count, (page + 1) * len(rows) // count
        return rows[first : max(last, first + 1)]

    return [[share(rows, page) for rows in broken] for page in range(count)]


def _reading_seconds(page: list[list[str]]) -> float:
    """A viewer reads one of the languages, not both."""
    seconds = (sum(1 / (_JAPANESE_A_SECOND if is_wide(c) else _LATIN_A_SECOND) for c in "".join(rows)) for rows in page)
    return max(_HOLD_S, *seconds)
