"""Cut glossary text and workbooks into numbered rows of cells."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from app.documents.opening import open_office
from app.glossary.scripts import split_at_separator, split_side_by_side, tidy
from assets.errors import YotenError

MOST_ROWS = 20_000
_MOST_COLUMNS = 50
_LONGEST_LINE = 500  # for guessing at separators; a longer one is no term
_LINES_IN_A_CELL = 30
_DELIMITERS = "\t,;，"
_COMMENT = re.compile(r'"?(?:#+\s|#+$|//|sep=.$)|```|[-=|:,; ]*$')  # Excel may save a million empty rows
_LIST_MARK = re.compile(r"^(?:[-*•・●]\s|[•・●]|\d+[.)]\s)\s*")
_TITLE = re.compile(
    r"(?i)glossary|vocabulary list|word list|key terms|(?:用語|単語)(?:集|帳|一覧|リスト)|第\d+[回章週]"
)


@dataclass(frozen=True)
class Row:
    place: str  # as a message names it: "Line 3"
    cells: list[str]
    unclosed_quote: bool = False


def typed_rows(text: str) -> list[Row]:
    """Each line may have a separator of its own."""
    return _limited(_text_rows(text.splitlines(), None))


def delimited_rows(text: str) -> list[Row]:
    lines = text.splitlines()
    return _limited(_text_rows(lines, _delimiter(lines[:200])))


def workbook_sheets(path: Path) -> list[list[Row]]:
    import openpyxl

    with open_office(path) as file, warnings.catch_warnings(action="ignore"):  # about formatting it does not know
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        tables = []
        for sheet in (sheet for sheet in sheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs record the wrong size
            place = f"{sheet.title}, row" if len(sheets) > 1 else "Row"
            rows = (
                Row(f"{place} {number}", _cells(values))
                for number, values in enumerate(sheet.iter_rows(values_only=True), 1)
                if any(values)
            )
            tables.append(_limited(rows))
        return tables


def _limited(rows: Iterable[Row]) -> list[Row]:
    kept = list(islice((row for row in rows if any(row.cells)), MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise YotenError(f"The glossary has more than {MOST_ROWS:,} rows. Keep the terms of one course.")
    return kept


def _delimiter(lines: list[str]) -> str | None:
    """The one that the most lines have the same number of. csv.Sniffer gives up on title rows and short files."""
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]

    def regularity(mark: str) -> tuple[int, int]:
        counts = Counter(line.count(mark) for line in bare if mark in line)
        return max(counts.values(), default=0), -"".join(bare).find(mark)

    best = max(_DELIMITERS, key=regularity)
    return best if 2 * sum(best in line for line in bare) >= sum(map(bool, bare)) else None


def _text_rows(lines: list[str], delimiter: str | None) -> Iterator[Row]:
    number = 0
    while number < len(lines):
        line, place, used = lines[number], f"Line {number + 1}", 1
        if _COMMENT.match(line.strip()):
            pass
        elif not delimiter and "\t" not in line and (sides := _typed_pair(line)):
            yield Row(place, _cells(sides))
        else:
            following = lines[number : number + _LINES_IN_A_CELL]
            row = "\n".join(following) if line.count('"') % 2 else line  # a quoted cell may hold line breaks
            bare = re.sub(r'"[^"]*"', "", row).partition("\n")[0]
            marks = [delimiter] if delimiter and delimiter in bare else _DELIMITERS + "|"
            mark = next((mark for mark in marks if mark in bare), ",")
            reader = csv.reader(
                (f"{line.rstrip(' ')}\n" for line in following), delimiter=mark, skipinitialspace=True, strict=True
            )
            try:
                cells, used = next(reader), reader.line_num
                yield Row(place, _cells(cells))
            except csv.Error:  # a stray quote must not swallow the rows below
                yield Row(place, _cells(line.split(mark)), unclosed_quote=line.count('"') % 2 == 1)
        number += used


def _typed_pair(line: str) -> list[str] | None:
    line = tidy(line)
    return None if line.startswith(('"', "|")) or len(line) > _LONGEST_LINE else split_at_separator(line)


def _cells(values: Sequence[object]) -> list[str]:
    """A row whose only cell holds both languages becomes two cells. A title becomes none."""
    cells = [_LIST_MARK.sub("", tidy("" if value is None else str(value))) for value in values[:_MOST_COLUMNS]]
    filled = list(filter(None, cells))
    if len(filled) != 1 or len(filled[0]) > _LONGEST_LINE:
        return cells
    if _TITLE.search(filled[0]):
        return []
    return split_at_separator(filled[0]) or split_side_by_side(filled[0]) or cells
