"""Tell English from Japanese, and split a line that has both."""

import re
import unicodedata

JAPANESE = r"\u3005\u3041-\u30ff\u3400-\u9fff\uff66-\uff9f"
_JAPANESE = re.compile(f"[{JAPANESE}]")
_SEPARATOR = re.compile(r"\s*(?:[=-]+>|[=:→⇒⇔↔、|—]|\.{3,}|\s[-–/]\s)\s*")
_ARROW = re.compile(r"\s(?:=|[=-]>)\s|[→⇒]")
_SIDE_BY_SIDE = (
    re.compile(r"([^()]+?) ?\(([^()]+)\)"),
    re.compile(f"([^{JAPANESE}]+) (.+)"),  # at a space if there is one, for "T cell T細胞"
    re.compile(f"(.+?) ([^{JAPANESE}]+)"),
    re.compile(f"([^{JAPANESE}]*[a-z]{{3}})([{JAPANESE}].*)"),
)


def tidy(text: str) -> str:
    """Ordinary-width letters, straight apostrophes and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").replace("\u200b", "").split())


def has_japanese(text: str) -> bool:
    return bool(_JAPANESE.search(text))


def is_english(text: str) -> bool:
    return bool(re.search("[A-Za-z]", text)) and not has_japanese(text)


def split_at_separator(line: str) -> list[str] | None:
    """The two sides of an "=", ":" or arrow that lies between the languages."""
    # The terms may hold such marks too, as "E=mc2" does, but seldom with a space.
    for mark in sorted(_SEPARATOR.finditer(line), key=lambda mark: (" " not in mark[0], -mark.start())):
        if _is_pair(sides := [line[: mark.start()], line[mark.end() :]]):
            return sides
    return None if has_japanese(line) or not _ARROW.search(line) else _ARROW.split(line, maxsplit=1)


def split_side_by_side(line: str) -> list[str] | None:
    """The two languages of a line with only a space or brackets between them."""
    matches = (pattern.fullmatch(line) for pattern in _SIDE_BY_SIDE)
    return next((list(match.groups()) for match in matches if match and _is_pair(list(match.groups()))), None)


def _is_pair(sides: list[str]) -> bool:
    return any(map(is_english, sides)) and any(map(has_japanese, sides))
