"""Turn sentences and queries into full-text terms.

SQLite's tokenizers either need spaces between words or miss words under three characters. So each Japanese character
and each symbol is a term of its own, and a query word is a phrase of such terms. The index stores these terms:
changing them needs a new schema version.
"""

import re
import unicodedata

_TERM = re.compile(r"\d+|[^\W\d_\u2e80-\U0010ffff]+|[^\s\x00-\x1f\x7f\ud800-\udfff]")
# As full-width twins, ASCII symbols are letters to the tokenizer and mean nothing in the query language.
_SYMBOLS = {code: code + ord("！") - ord("!") for code in range(ord("!"), ord("~") + 1) if not chr(code).isalnum()}
_SYMBOLS |= str.maketrans("‘’“”", "＇＇＂＂")
_SHORTEST_PREFIX = 3  # "AI" should not find "aim"


def terms(text: str) -> str:
    return " ".join(_TERM.findall(unicodedata.normalize("NFKC", text).casefold().translate(_SYMBOLS)))


def match_expression(query: str) -> str:
    """Every word of the query must occur. An English one may be the start of a longer word. Empty for no words."""
    phrases = dict.fromkeys(filter(None, map(terms, query.split())))
    return " ".join(f'"{phrase}"' + ("*" if _is_open_ended(phrase.split()[-1]) else "") for phrase in phrases)


def _is_open_ended(term: str) -> bool:
    return term.isalpha() and len(term) >= _SHORTEST_PREFIX
