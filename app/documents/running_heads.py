"""Drop the headers, footers and numbers that repeat from page to page."""

import re
from collections import defaultdict

_EDGE = 3  # lines at the top and at the bottom
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of) ?\d+)?[-–— ]*")
_NUMBER_AT_AN_END = re.compile(r"^\d{1,4} | \d{1,4}$")


def without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    dropped = set()
    for page, lines in enumerate(pages):
        for row, line in enumerate(lines):
            depth = min(row, len(lines) - 1 - row)
            if depth == 0 and _PAGE_NUMBER.fullmatch(line):
                dropped.add((page, row))
            elif depth < _EDGE:
                places[re.sub(r"\d+", "0", line)].append((page, row))
    for found in places.values():
        count = len({page for page, _ in found})
        on_most_pages = count >= max(3, 0.45 * len(pages)) or count == len(pages) == 2  # left and right may differ
        if on_most_pages or _counts_pages(pages, found):
            dropped.update(found)
    return [[line for row, line in enumerate(lines) if (page, row) not in dropped] for page, lines in enumerate(pages)]


def _counts_pages(pages: list[list[str]], places: list[tuple[int, int]]) -> bool:
    """A chapter's header is on few pages, but gives itself away by a number that goes up with them."""
    offsets = [
        int(number) - page for page, row in places for number in _NUMBER_AT_AN_END.findall(pages[page][row])[-1:]
    ]
    return len(offsets) > 1 and len(set(offsets)) == 1
