"""The answer to "What did I miss?", from scores and translations that are already there."""

from collections.abc import Sequence

from app.transcript import Line

RECENT_S = 240.0
FEWEST, MOST = 3, 5
_SECONDS_A_LINE = 45.0


def catch_up(lines: Sequence[Line]) -> list[Line]:
    """The best of the last few minutes, in spoken order. A line that was shown comes first: it repeats no other."""
    said = [line for line in lines if line.japanese and line.importance > 0]
    recent = [line for line in said if line.end >= said[-1].end - RECENT_S]
    if not recent:
        return []
    count = min(max(round((recent[-1].end - recent[0].start) / _SECONDS_A_LINE), FEWEST), MOST)
    distinct = {line.japanese: line for line in recent}.values()
    best = sorted(distinct, key=lambda line: (line.important, line.importance), reverse=True)[:count]
    return sorted(best, key=lambda line: line.index)
