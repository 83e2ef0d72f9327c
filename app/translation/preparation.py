"""Make spoken English fit to translate: no fillers or stutters, and no sentence too long to get through whole."""

import re
import unicodedata

from app.translation.markup import hide, show
from summarizer.splitting import split_sentences

LONGEST_WORDS = 32
_SHORTEST_CLAUSE_WORDS = 6
_STUTTERED = "a|an|the|i|we|you|they|it|it's|to|of|and|but|so|in|on|for|this|is|are|what|if|we're|i'm|that's"
_EDITS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r",? ?(?<![\w-])(?<!\d )(?:[Uu]+h+|[Uu]+m+|[Ee]rm|[Uu]hm|[Hh]m+|[Aa]h)(?![\w-])(?:,|\.\.\.)?", ""),
        (r"(?i)(?:^|,) ?(?:you know|I mean|like),", ""),
        (r"(?i)\b([a-z]{1,8})--? (?=\1)", ""),  # "th- the"
        (rf"\b((?i:{_STUTTERED})(?<!A)(?: [a-z']+){{0,2}})(?:,? (?i:\1)(?![\w'-]))+", r"\1"),
        (r"(?i), (?:right|okay|ok)\?$", "."),
        (r"(?<=\d),(?=\d{3}\b)", ""),
    )
]
_JOINTS = (  # best first
    re.compile(r"(?<=[;:]) | --? |(?<=,) (?=(?:and|but|so|or) (?:I|we|you|they|it|he|she|th\w+|so|if|now|what|in)\b)"),
    re.compile(r"(?<=,) (?=(?:and|but|so|because|which|whereas|while|where)\b)"),
    re.compile(r" (?=(?:and (?:I|we|you|they|it|then|so|that|this|there)|but|so (?:I|we|you|it)|because|whereas)\b)"),
    re.compile(r"(?<=,) "),
    re.compile(r" (?=(?:and|which|that|when|where|if)\b)"),
    re.compile(" "),
)
_LAST_RESORT_WORDS = 55  # the last three kinds of joint harm the meaning, so they wait until this length


def tidy(text: str) -> str:
    """Empty where there was only filler."""
    # NFKC would turn x² into x2, so only full-width forms and curly quotes are folded.
    text = re.sub("[！-～]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    text = hide(" ".join(text.translate(str.maketrans("‘’“”", "''\"\"")).split()))
    opened_with_capital = text[:1].isupper()
    for pattern, replacement in _EDITS:
        text = pattern.sub(replacement, text).strip()
    text = text.lstrip(", ")
    return show((text[:1].upper() if opened_with_capital else text[:1]) + text[1:]) if re.search(r"\w", text) else ""


def pieces(text: str, longest: int = LONGEST_WORDS) -> list[str]:
    """Its sentences, with the long ones cut between clauses."""
    return [show(piece) for sentence in split_sentences(hide(text)) for piece in _clauses(sentence, longest)]


def _clauses(sentence: str, longest: int) -> list[str]:
    words = sentence.count(" ") + 1
    for joint in () if words <= longest else _JOINTS[: None if words > _LAST_RESORT_WORDS else 3]:
        found = [(sentence.count(" ", 0, match.start()) + 1, match) for match in joint.finditer(sentence)]
        inside = [(abs(2 * n - words), m.span()) for n, m in found if min(n, words - n) >= _SHORTEST_CLAUSE_WORDS]
        if inside:
            start, end = min(inside)[1]
            rest = sentence[end:].removeprefix("and ")
            return _clauses(sentence[:start].rstrip(",;:") + ".", longest) + _clauses(
                rest[:1].upper() + rest[1:], longest
            )
    return [sentence]
