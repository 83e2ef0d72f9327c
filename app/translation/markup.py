"""HTML-like tags in a user's text, which a translator would garble."""

import re
from collections.abc import Callable

from app.translation.keepsakes import Keepsake

_ATTRIBUTES = r"""(?: [\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']+))*"""
_TAG = rf"</?[A-Za-z][\w:-]*{_ATTRIBUTES} ?/?>"
_ELEMENT = rf"(?P<opening><(?P<name>\w+){_ATTRIBUTES}>)(?P<inner>[^<>]+)(?P<closing></(?P=name)>)"
_GENERIC_TYPE = r"\b\w+<\w+(?:, ?\w+)*>(?!\w)"
_MARKUP = re.compile(f"{_ELEMENT}|{_GENERIC_TYPE}|{_TAG}")
_OPENING = re.compile(rf"(?:(?!{_ELEMENT}(?!(?:</\w+>)*$)){_TAG})+(?=[\w<])")
_CLOSING = re.compile(r"(?:</\w+>)+$")
_CODE = ("code", "kbd", "pre", "samp", "tt", "var", "sub", "sup")
_VERBATIM = re.compile(rf"<({'|'.join(_CODE)}){_ATTRIBUTES}>[^<>]+</\1>|{_TAG}", re.IGNORECASE)
_HIDDEN = {code: 0xF0000 + code for code in range(0x20, 0x7F)}  # in a private-use plane
_SHOWN = {hidden: code for code, hidden in _HIDDEN.items()}


def hide(text: str) -> str:
    """Put tags and code out of the reach of rules that are meant for speech, until `show`."""
    return _VERBATIM.sub(lambda match: match[0].translate(_HIDDEN), text)


def show(text: str) -> str:
    return text.translate(_SHOWN)


def keepsakes(sentence: str, translate: Callable[[str], str]) -> list[Keepsake]:
    """An element travels whole, its words translated apart: Japanese word order would separate its two tags."""

    def japanese(match: re.Match[str]) -> str:
        if " " not in (match["inner"] or "").strip() or match["name"].lower() in _CODE:  # a lone word often goes wrong
            return match[0]
        return match["opening"] + translate(match["inner"]).removesuffix("。") + match["closing"]

    return [Keepsake(*match.span(), japanese(match), True) for match in _MARKUP.finditer(sentence)]


def unframed(sentence: str) -> tuple[str, str, str]:
    """The tags that open it, the sentence itself, and the tags that close it."""
    start = opening.end() if (opening := _OPENING.match(sentence)) else 0
    elements = re.compile(_ELEMENT).finditer(sentence, start)
    closing = _CLOSING.search(sentence, max((each.end() for each in elements), default=start))
    end = closing.start() if closing and (start or sentence[closing.start() - 1] in ".?!") else len(sentence)
    return (sentence[:start], sentence[start:end], sentence[end:]) if start < end else ("", sentence, "")
