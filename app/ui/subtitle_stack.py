"""Which subtitles are on screen. One that has not been read stays, whatever else arrives."""

from dataclasses import dataclass

LEAST_HOLD_S = 2.0
_LONGEST_QUEUE_S = 15.0  # with everything shown, a reader may never catch up
LINGER_S = 4.0  # after it has been read, while there is room


@dataclass(frozen=True)
class Subtitle:
    japanese: str
    english: str = ""
    lead_in: str = ""  # the hidden sentence that this one leans on, or a heading


@dataclass(frozen=True)
class _Entry:
    subtitle: Subtitle
    lines: int
    read_at: float


class SubtitleStack:
    def __init__(self) -> None:
        self._entries: list[_Entry] = []

    def add(self, subtitle: Subtitle, lines: int, now: float, characters_a_second: float) -> None:
        reading = len(subtitle.lead_in + subtitle.japanese) / characters_a_second
        begins = min(max([now, *(entry.read_at for entry in self._entries)]), now + _LONGEST_QUEUE_S)
        self._entries.append(_Entry(subtitle, lines, max(begins + reading, now + LEAST_HOLD_S)))

    def visible(self, now: float, room: int, most: int) -> list[Subtitle]:
        """Read subtitles leave beyond `room` lines. Unread ones leave only beyond `most`, where the screen ends."""
        while self._entries:
            oldest, lines = self._entries[0], sum(entry.lines for entry in self._entries)
            crowded = len(self._entries) > 1 and lines > (room if now >= oldest.read_at else most)
            if not crowded and now < oldest.read_at + LINGER_S:
                break
            del self._entries[0]
        return [entry.subtitle for entry in self._entries]
