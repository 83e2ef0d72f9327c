"""Find a glossary table's header and its English and Japanese columns."""

import re
from collections.abc import Callable, Iterator

from app.glossary.rows import Row
from app.glossary.scripts import has_japanese, is_english

_HEADER_DEPTH = 6  # rows above a header this high up are titles
_LABELS = {
    "english": "english en eng 英語 英単語 英文 英名 原語",
    "japanese": "japanese ja jp jpn 日本語 和訳 和名 和文",
    "term": "term terms word words phrase keyword keywords name source 用語 専門用語 単語 語句 キーワード 名 表記",
    "translation": "translation target 訳 訳語 対訳 翻訳",
    "meaning": "meaning definition 意味 定義",
    "note": "note notes comment comments memo 備考 メモ",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split()}
_LABEL = re.compile("[a-z]+|" + "|".join(sorted(filter(has_japanese, _ROLES), key=len, reverse=True)) + r"|[^\W_の]")
_SERIAL = re.compile(r"[A-Za-z]*[-. ]?\d+|第?\d+.?")


def term_cells(rows: list[Row]) -> Iterator[tuple[Row, str, str]]:
    """Each row of the table's body, with what should be its English and its Japanese."""
    top = next((index for index, row in enumerate(rows[:_HEADER_DEPTH]) if _is_header(row)), None)
    roles = [] if top is None else [_role(cell) for cell in rows[top].cells]
    body = [row for row in rows[top:] if not _is_header(row)]
    if body and list(filter(None, body[0].cells)) in (["English"], ["Term"], ["Terms"], ["英語"], ["用語"]):
        del body[0]
    english = _column(body, roles, ("english", "term"), is_english, beside=-1)
    japanese = _column(body, roles, ("japanese", "translation"), has_japanese, beside=english)
    for row in body:
        if len(row.cells) > 2:
            first, second = _cell(row, english), _cell(row, japanese)
        else:  # typed lines need not follow the table
            first, second = _cell(row, 0), _cell(row, 1)
        swapped = is_english(second) and (not is_english(first) or (len(row.cells) == 2 and english == 1))
        yield (row, second, first) if swapped else (row, first, second)


def _cell(row: Row, column: int) -> str:
    return row.cells[column].strip() if 0 <= column < len(row.cells) else ""


def _role(cell: str) -> str:
    roles = {_ROLES.get(label, "") for label in _LABEL.findall(cell.lower())}
    return "" if "" in roles else next((role for role in _LABELS if role in roles), "")


def _is_header(row: Row) -> bool:
    """Two different labels, for "term, 用語" is an entry."""
    return len({_role(cell) for cell in row.cells} - {""}) > 1


def _column(
    body: list[Row], roles: list[str], wanted: tuple[str, ...], fits: Callable[[str], bool], beside: int
) -> int:
    """By the header, or else by content: categories repeat, notes are long or missing, and the terms are adjacent."""
    scores = {}
    for column in range(max((len(row.cells) for row in body), default=0)):
        values = {cell for row in body if fits(cell := _cell(row, column))}
        if values and column != beside:
            scores[column] = sum(
                0.1 if _SERIAL.fullmatch(value) or len(value) > 40 or value.endswith((".", "。")) else 1
                for value in values
            )
    for role in wanted:
        if role in roles and (roles.index(role) in scores or role == wanted[0]):
            return roles.index(role)
    likely = [column for column, score in scores.items() if score >= 0.6 * max(scores.values())]
    return min(likely, key=lambda column: (abs(column - beside), -column), default=-1)
