"""Break a subtitle into even lines, between Japanese phrases and English words."""

import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import accumulate, pairwise

NEVER_FIRST = frozenset(
    "、。，．・：；！？…‥ー〜～々ゝゞヽヾ゛゜％」』）］｝〕〉》】〙〗”)]}｡､｣ｰﾞﾟ"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｯｬｭｮ"
)
NEVER_LAST = frozenset("「『（［｛〔〈《【〘〖“‘([{｢")
_CLAUSE_ENDS = frozenset("、。！？,.!?;:")
_CLAUSE_BONUS = 0.1  # a break after a comma is worth some unevenness
_JOINER = "\u200d"

# The kinds of place where a line could end, best first. Each is used only where the better ones leave too long a piece.
_BETWEEN_PHRASES, _INSIDE_PHRASE, _INSIDE_WORD, _AT_PUNCTUATION, _INSIDE_CHARACTER = range(5)


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def full_widths(text: str) -> float:
    return sum(1 if is_wide(character) else 0.5 for character in text)


def break_lines(text: str, width: float, measure: Callable[[str], float] = full_widths) -> list[str]:
    """The fewest lines that fit `width`, in `measure`'s unit. Each run of white space becomes one space or a break."""
    text = " ".join(text.split())
    if not text or measure(text) <= width:
        return [text] if text else []
    kinds = _kinds_of_place(text)

    @cache
    def length(start: int, end: int) -> float:
        return measure(text[start:end].strip())

    def places(start: int, end: int, kind: int) -> list[int]:
        edges = [start, *(at for at in range(start + 1, end) if kinds[at] == kind), end]
        found = []
        for left, right in pairwise(edges):
            too_long = length(left, right) > width and kind + 1 < _INSIDE_CHARACTER
            found += places(left, right, kind + 1) if too_long else [right]
        return found

    # For each place, the cheapest way to end a line there: ((harm from bad breaks, lines, unevenness), line's start).
    best = {0: ((0, 0, 0.0), 0)}
    for end in places(0, len(text), _BETWEEN_PHRASES):
        bonus = _CLAUSE_BONUS if text[end - 1] in _CLAUSE_ENDS else 0
        options: list[tuple[tuple[int, int, float], int]] = []
        for start in reversed(best):
            if options and length(start, end) > width:
                break
            harm, lines, unevenness = best[start][0]
            fullness = length(start, end) / max(width, 1)
            options.append(((harm + kinds[end] ** 2, lines + 1, unevenness + fullness**2 - bonus), start))
        best[end] = min(options)

    ends = [len(text)]
    while ends[-1]:
        ends.append(best[ends[-1]][1])
    return [text[start:end].strip() for start, end in pairwise(reversed(ends))]


def _kinds_of_place(text: str) -> list[int]:
    """What a break before each character, or at the end, would cut."""
    phrase_starts = set() if text.isascii() else set(accumulate(map(len, _phrase_parser()(text))))

    def kind(at: int) -> int:
        before, after = text[at - 1], text[at]
        if before == " " or _JOINER in (before, after) or unicodedata.category(after).startswith("M"):
            return _INSIDE_CHARACTER  # a space has its one place before it, so that no line is only a space
        if before in NEVER_LAST or text[at + (after == " ")] in NEVER_FIRST or after in ",.!?;:%":
            return _AT_PUNCTUATION
        if after == " ":
            return _BETWEEN_PHRASES
        if not is_wide(before) and not is_wide(after):
            return _INSIDE_WORD
        return _BETWEEN_PHRASES if at in phrase_starts or before in "、。" else _INSIDE_PHRASE

    return [_BETWEEN_PHRASES, *map(kind, range(1, len(text))), _BETWEEN_PHRASES]


@cache
def _phrase_parser() -> Callable[[str], list[str]]:
    import budoux

    return budoux.load_default_japanese_parser().parse
