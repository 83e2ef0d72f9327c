"""Find the translations that a slide itself gives."""

import re
from collections.abc import Iterator

from app.glossary.phrases import phrases
from app.glossary.scripts import JAPANESE, has_japanese, is_english, split_at_separator, split_side_by_side
from app.glossary.terms import Term

_ENGLISH = r"[A-Za-zÀ-ž][A-Za-zÀ-ž\d' –-]{1,80}"
_JAPANESE_TERM = rf"[A-Za-z\d-]{{0,10}}[{JAPANESE}]{{1,30}}"
_ENGLISH_FIRST = re.compile(rf"({_ENGLISH}?) ?\(({_JAPANESE_TERM})\)")
_JAPANESE_FIRST = re.compile(rf"({_JAPANESE_TERM}) ?\(({_ENGLISH})[),:;]")
_LEAD_IN = re.compile(r".*(?:[はがをにでともやへ]|[るたな]|から|[こそ]の|して)(?=[^\u3041-\u3096])")
_REMARK = re.compile(r"(?:[るすうたい]|ません)$|[はをが]|^(?:重要|復習|参考|必須|任意|例|続き|再掲|発展|補足|宿題)$")
_FEWEST_TABLE_ROWS = 3


def paired_terms(lines: list[str]) -> Iterator[Term]:
    """From one slide's lines, where tabs part the cells of a table."""
    lines = [re.sub(r"^[\W\d]+ ", "", line) for line in lines if has_japanese(line) and len(line) < 500]
    for line in lines:
        for english, japanese in _ENGLISH_FIRST.findall(line):
            yield from _term([_last_term(english, japanese), japanese])
        for japanese, english in _JAPANESE_FIRST.findall(line):
            yield from _term([english, _LEAD_IN.sub("", japanese)])
        yield from _term(line.split("\t") if "\t" in line else split_at_separator(line))
    # In a PDF only a space parts the cells, and one such line alone may be a Japanese heading with an English word.
    rows = [term for line in lines if "(" not in line for term in _term(split_side_by_side(line))]
    if len(rows) >= _FEWEST_TABLE_ROWS:
        yield from rows


def _last_term(text: str, japanese: str) -> str:
    """The end of `text` that the brackets after it translate."""
    found = [" ".join(phrase.words) for phrase in phrases(text)]
    if len(found) > 1 and "の" in japanese and text.endswith(linked := " of ".join(found[-2:])):
        return linked
    if len(text.split()) <= 3 and not re.match("(?i)(?:an?|the) ", text) and len(found) <= 1 and text[0].isupper():
        return text if text.istitle() or len(text.split()) < 3 else "".join(found)
    return found[-1] if found and text.endswith(found[-1]) else ""


def _term(cells: list[str] | None) -> Iterator[Term]:
    english = next(filter(is_english, cells or ()), "").strip()
    japanese = next(filter(has_japanese, cells or ()), "").strip()
    if not (re.fullmatch(_ENGLISH, english) and re.fullmatch(_JAPANESE_TERM, japanese)) or _REMARK.search(japanese):
        return
    if len(english.split()) <= 5 and english != "English" and any(phrases(english)):
        yield Term(english, japanese)
