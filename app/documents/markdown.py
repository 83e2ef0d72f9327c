"""The prose of a Markdown file."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from app.documents.wrapping import unwrap

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\A\s*--- *\n\w+:.*?\n--- *\n", re.DOTALL)
# Only tags that people write in Markdown, so that List<T> stays.
_HTML = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|</?(?:a|b|br|center|details|div|em|h\d|i|img|kbd|li|p|span|strong|su[bp]|summary|table|t[dhr]|ul?)"
    r"(?:\s[^<>]*=[^<>]*|\s*/)?>",
    re.DOTALL,
)
_LEFT_OVER = re.compile(r"^\[[ xX]\] |\*\*(?=[「『（])|(?<=[」』）。])\*\*")  # marks that CommonMark does not know


def markdown_prose(source: str) -> str:
    from markdown_it import MarkdownIt

    parser = MarkdownIt().enable(["table", "strikethrough"])
    references: dict[str, Any] = {}
    blocks = parser.parse(_FRONT_MATTER.sub("", source), references)
    # Unwrap first: taking the marks out would change the lines' lengths.
    paragraphs = unwrap("\n\n".join(_sources(blocks))).splitlines()
    lines = ("".join(map(_text, parser.parseInline(line, references)[0].children or ())) for line in paragraphs)
    return "\n".join(filter(None, (re.sub(" +", " ", line).strip() for line in lines)))


def _sources(blocks: list["Token"]) -> Iterator[str]:
    for block in blocks:
        if block.type == "html_block":
            yield _HTML.sub("", block.content)
        elif block.type == "inline" and not block.content.startswith("$$"):
            yield block.content


def _text(token: "Token") -> str:
    if token.type == "html_inline":
        return " " if token.content.startswith("<br") else _HTML.sub("", token.content)
    if token.type == "text":
        return _LEFT_OVER.sub("", token.content)
    return token.content if token.type == "code_inline" else ""
