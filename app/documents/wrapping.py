"""Undo hard wrapping, so that each paragraph is one line."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

_NARROWEST = 24  # columns; nobody wraps prose tighter
_WIDER_THAN_HEADINGS = 56
_SLACK = 0.15  # in a proportional font, full lines differ in length by this much
_WIDE = r"\u3000-\u30ff\u3400-\u9fff\uff01-\uff60"
_WIDE_RUN = re.compile(f"[{_WIDE}]+")
_FIRST_WORD = re.compile(rf"[^\s{_WIDE}]*")
_NO_SPACE = re.compile(rf"[{_WIDE}]\n|\n[{_WIDE}]|\w[-–—]\n")
_CLOSED = re.compile(r"""[.?!:。！？．：…]["'”’)\]」』）*_]*$""")
_BULLET = re.compile(r"(?:[-*+–] |[•◦▪‣●○■□◆◇▶►➢✓・\ue000-\uf8ff] ?)")  # Word's bullets are private-use characters
_ITEM = re.compile(rf"{_BULLET.pattern}|\(?(?:\d{{1,2}}|[a-z])[.)] |\d(?:\.\d+)+\.? [A-Z]|（?\d{{1,2}}[．）]|[①-⑳]")
_RULE = re.compile(r"[-=_*~─━＝ ]{3,}")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")


@dataclass(frozen=True)
class _Row:
    text: str
    indent: int
    width: int  # columns, without the indent
    closed: bool  # ends as a sentence does


def unwrap(text: str) -> str:
    """Headings, list items and text written one sentence a line keep their own lines. Blank lines and bullets go."""
    rows = [_row(line) for line in unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines()]
    margin = _margin(rows)
    punctuated = any(row.closed for row in rows)
    paragraphs: list[list[str]] = []
    for above, row in pairwise([_row(""), *rows]):
        if not row.text:
            continue
        if above.text and _continues(above, row, margin, punctuated, bool(_ITEM.match(paragraphs[-1][0]))):
            paragraphs[-1].append(row.text)
        else:
            paragraphs.append([row.text])
    return "\n".join(filter(None, (_without_bullet(join_lines(lines)) for lines in paragraphs)))


def join_lines(lines: Iterable[str]) -> str:
    return "".join(gap_between(above, line) + line for above, line in pairwise(["", *lines]))


def gap_between(above: str, below: str) -> str:
    """What a line break stood for: nothing in Japanese or after a hyphen, otherwise a space."""
    return "" if not above or _NO_SPACE.search(f"{above[-2:]}\n{below[:1]}") else " "


def _row(line: str) -> _Row:
    text = "" if _RULE.fullmatch(line) else re.sub(r"[^\S\u3000]+", " ", line.strip())
    width = len(text) + sum(map(len, _WIDE_RUN.findall(text)))
    return _Row(text, len(line) - len(line.lstrip()), width, bool(_CLOSED.search(text[-8:])))


def _without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :].lstrip() if bullet else text


def _margin(rows: list[_Row]) -> int:
    """The width that the text was wrapped at, or 0 if it was not."""
    breaks = [(a, b) for a, b in pairwise(rows) if a.width >= _NARROWEST and b.text and not _ITEM.match(b.text)]
    cuts = [(a, b) for a, b in breaks if _cut_in_mid_sentence(a, b)]
    if not cuts:
        return 0
    margin = sorted(a.width for a, _ in cuts)[len(cuts) * 3 // 4]
    full_cuts = sum(_is_full(a, b, margin) for a, b in cuts)
    ragged_cuts = len(cuts) - full_cuts
    whole_sentences = sum(a.closed and _is_full(a, b, margin) for a, b in breaks)
    overlong = sum(row.width > margin * (1 + 2 * _SLACK) for row in rows)
    return margin if full_cuts >= 2 * ragged_cuts + whole_sentences / 2 + overlong else 0


def _cut_in_mid_sentence(above: _Row, below: _Row) -> bool:
    return not above.closed and (above.width >= _WIDER_THAN_HEADINGS or not below.text[0].isupper())


def _is_full(above: _Row, below: _Row, margin: int) -> bool:
    """Whether the next word would not have fitted on the line."""
    word = _FIRST_WORD.findall(below.text[:80])[0]
    return above.width <= margin * (1 + 2 * _SLACK) and above.width + 1 + len(word) >= margin * (1 - _SLACK)


def _continues(above: _Row, row: _Row, margin: int, punctuated: bool, in_list: bool) -> bool:
    full = _is_full(above, row, margin)
    if _ITEM.match(row.text):  # wrapping can put a dash or "3." at the start of a line
        return full and not above.closed and not in_list and above.text[-1].islower()
    if above.closed:
        heading = not row.closed and row.width < margin * 0.6
        return full and not heading and (in_list or row.indent <= above.indent)
    lower_case = punctuated and above.width >= _NARROWEST and row.text[0].islower()
    return full or lower_case or above.text.endswith((",", "、", "，"))
