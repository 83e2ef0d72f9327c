"""How common an English word is, going by the sentence encoder's WordPiece vocabulary, which is in order of use."""

import json
from functools import cache

from assets.paths import BUNDLED

UNKNOWN = 40_000
_FIRST_WORD = 1996  # special tokens and single characters come before it


def word_rank(word: str) -> int:
    """0 for "the", about 28,000 for the rarest listed word, UNKNOWN for the rest."""
    index = _vocabulary().get(word.lower())
    return UNKNOWN if index is None else max(index - _FIRST_WORD, 0)


@cache
def _vocabulary() -> dict[str, int]:
    return json.loads((BUNDLED / "importance" / "tokenizer.json").read_bytes())["model"]["vocab"]
