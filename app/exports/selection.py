"""Which sentences an export holds, and in which languages."""

import re
from collections.abc import Iterable
from typing import Literal

from app.transcript import Line

Languages = Literal["ja", "en", "both"]

_BLANKS_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(text: str) -> str:
    return _BLANKS_AND_CONTROLS.sub(" ", text).strip()


def wordings(line: Line, languages: Languages) -> list[str]:
    """Japanese first. A missing language falls back on the other, and an aside spoken in Japanese is given once."""
    japanese, spoken = one_line(line.japanese), one_line(line.text)
    wanted = {"ja": [japanese or spoken], "en": [spoken or japanese], "both": [japanese, spoken]}[languages]
    return [text for text in dict.fromkeys(wanted) if text]


def chosen(lines: Iterable[Line], everything: bool) -> list[Line]:
    return [line for line in lines if (everything or line.important or line.bookmarked) and wordings(line, "both")]
