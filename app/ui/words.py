"""The interface's language. japanese.tsv pairs each English text with its Japanese; {} marks a value."""

import re
from functools import cache
from pathlib import Path

_catalogue: dict[str, str] = {}


def japanese_catalogue() -> dict[str, str]:
    lines = Path(__file__).with_name("japanese.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines)


def use_language(code: str) -> None:
    _catalogue.clear()
    _catalogue.update(japanese_catalogue() if code == "ja" else {})
    _patterns.cache_clear()


def tr(text: str, *values: object) -> str:
    return _catalogue.get(text, text).format(*values)


def tr_message(message: str) -> str:
    """A finished message from below the window, which knows only English. Its parts may be messages too."""
    if message in _catalogue:
        return _catalogue[message]
    for pattern, japanese in _patterns():
        if match := pattern.fullmatch(message):
            return japanese.format(*map(tr_message, match.groups()))
    return message


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    """Those that wrap a whole message first, then the most particular."""
    templates = sorted(
        (text for text in _catalogue if "{}" in text), key=lambda text: (" Using the " not in text, -len(text))
    )
    return [
        (re.compile("(.+?)".join(map(re.escape, text.split("{}"))), re.DOTALL), _catalogue[text]) for text in templates
    ]


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"
