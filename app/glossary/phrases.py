"""Find the noun phrases in a line of a slide, by the words around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from app.documents.vocabulary import UNKNOWN, word_rank
from app.glossary.plain_words import DETERMINERS, is_plain

_LETTER = "A-Za-zÀ-ÖØ-öø-ž"
_TOKEN = re.compile(rf"[{_LETTER}\d]+(?:[-–'][{_LETTER}\d]+)*(?:\+\+)?|\S")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<!\S)\S+@\S+|\b\w+\.(?:com|org|edu|jp|pdf|py|png|jpg)\b\S*")
_COURSE_CODE = re.compile(r"\b[A-Z]{2,5} ?\d{3,}\w*")
_LABEL_EDGE = re.compile(r"[^\w'.,]|^$")
_ACRONYM = re.compile(r"[^-–]*(?:\w[A-Z]|[A-Z]\d|\+\+).*")
_NOT_ACRONYMS = re.compile(r"[IVX]+|[AP]M|OK|NOT|AND|ALL|THE|TAs?|PDF|FAQ|TBA|TBD|[A-Z]\d+")
_BEFORE_VERBS = frozenset("we you they it can cannot will must may should".split())


@dataclass(frozen=True)
class Phrase:
    words: tuple[str, ...]
    label: bool  # stands alone, as a title, a bullet or a table cell does
    in_sentence: bool  # so its capitals mean a name, not a title or the start of a line


def is_acronym(word: str) -> bool:
    return bool(_ACRONYM.fullmatch(word))


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "is", "us", "ics", "'s", "ias", "gas"))


def phrases(line: str) -> Iterator[Phrase]:
    tokens = _TOKEN.findall(_COURSE_CODE.sub(",", _ADDRESS.sub(",", line)))
    if line.isupper():
        tokens = [token.capitalize() if _is_shouted(token, len(tokens)) else token for token in tokens]
    title_case = not any(token.islower() and len(token) > 4 for token in tokens)
    padded = ["", *tokens, ""]
    nouns = [False]  # and their modifiers
    for before, word, after in zip(padded, tokens, padded[2:], strict=False):
        nouns.append(_is_content(word) and (is_acronym(word) or not _is_verb(before, word, after, nouns[-1])))
    for wanted, run in groupby(range(len(nouns)), key=nouns.__getitem__):
        if wanted:
            places = list(run)
            before, after = padded[places[0] - 1], padded[places[-1] + 1]
            yield Phrase(
                tuple(padded[at] for at in places),
                label=bool(_LABEL_EDGE.match(before) and _LABEL_EDGE.match(after)),
                in_sentence=not title_case and (before.isalpha() or before in (",", "(")),
            )


def _is_shouted(token: str, line_length: int) -> bool:
    return len(token) > 5 or (word_rank(token) < UNKNOWN and (len(token) > 3 or (line_length > 1 and is_plain(token))))


def _is_content(word: str) -> bool:
    if len(word) < 2 or not re.search(f"[{_LETTER}]{{2}}|\\+\\+", word) or _NOT_ACRONYMS.fullmatch(word):
        return False
    if is_acronym(word):
        return not (len(word) > 3 and is_plain(word))
    return len(word) > 2 and not word[0].isdigit() and not is_plain(word)


def _is_verb(before: str, word: str, after: str, noun_before: bool) -> bool:
    if before in DETERMINERS:
        return False
    noun_after = _is_content(after)
    if word.endswith("ed") and not word.endswith("eed"):  # "supervised learning" but not "Mendel crossed peas"
        return noun_before or not noun_after
    if after in DETERMINERS or before.lower() in _BEFORE_VERBS:
        return True
    if not (word.islower() and noun_before):
        return False
    # "hexokinase phosphorylates glucose" and "enzymes catalyse reactions", but not "Bayes theorem"
    return noun_after if is_plural(word) else is_plural(before) and before.islower()
