"""Pick the technical terms, acronyms and names from a lecture's slides."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from app.documents.office import pptx_pages
from app.documents.pdf import pdf_pages
from app.documents.vocabulary import word_rank
from app.glossary.pairs import paired_terms
from app.glossary.phrases import Phrase, is_acronym, is_plural, phrases
from app.glossary.plain_words import DOUBTFUL, stems
from app.glossary.scripts import tidy
from app.glossary.terms import Term

MOST_TERMS = 60
_LONGEST = 4  # words
_EVERYDAY = 2500  # word ranks; "network" is 900, "matrix" 6,200 and "entropy" 21,000
_RARE = 12_000
_ADJECTIVE = re.compile(r".{3,}(?:ical|ial|ual|nal|mal|ive|ous|ic|[ai]ble|less|ful|ular|ient|wise|est|i[sz]e)")
_COMMON_NOUN = re.compile(r".{3,}(?:[st]ion|ing|ity|ment|sis|ism|[ae]nce|ness|ase|ogy|ics)s?")
_WRAPPED = re.compile(r"(?<=[ -~]{30}[a-z,])\n(?=[a-z])")  # bullets lack the full stops that unwrap goes by

Key = tuple[str, ...]


def slide_terms(path: Path) -> list[Term]:
    """Best first."""
    slides = _read_slides(path)
    # Slides that build up step by step repeat their lines.
    lines = dict.fromkeys(cell for slide in slides for line in slide for cell in line.split("\t"))
    found = [phrase for line in lines for phrase in phrases(line)]
    in_lower_case = {stem for phrase in found for word in phrase.words if word.islower() for stem in stems(word)}
    uses = _uses(found)
    terms: dict[Key, Term] = {}
    for term in (term for slide in slides for term in paired_terms(slide)):
        written = Phrase(tuple(term.english.split()), label=True, in_sentence=False)
        key = _key(written.words)
        same = [use for use in uses.get(key, []) if len(use.words[-1]) == len(written.words[-1])]
        terms.setdefault(key, Term(_spelling([*same, written], in_lower_case), term.japanese))
    scores = {key: _score(key, its_uses) for key, its_uses in uses.items()}
    for key in sorted(filter(scores.get, scores), key=lambda key: -scores[key]):
        terms.setdefault(key, Term(_spelling(uses[key], in_lower_case), ""))
    return list(terms.values())[:MOST_TERMS]


def _read_slides(path: Path) -> list[list[str]]:
    is_pdf = path.suffix.lower() == ".pdf"
    pages = [_WRAPPED.sub(" ", page) for page in pdf_pages(path)] if is_pdf else pptx_pages(path)
    return [["\t".join(map(tidy, line.split("\t"))) for line in page.splitlines()] for page in pages]


def _key(words: tuple[str, ...]) -> Key:
    *modifiers, head = (word.lower().replace("–", "-") for word in words)
    singular = re.sub("ies$", "y", head).removesuffix("s") if is_plural(head) else head.removesuffix("'s")
    return (*modifiers, singular)


def _uses(found: list[Phrase]) -> dict[Key, list[Phrase]]:
    """Every use of each candidate."""
    counts = Counter(_key(words) for phrase in found for words in _parts(phrase.words))
    whole = {_key(phrase.words) for phrase in found}
    uses = defaultdict(list)
    for phrase in found:
        for words in _candidates(phrase, counts, whole):
            inside = words[0] != phrase.words[0] and not all(word[0].isupper() for word in phrase.words)
            use = Phrase(words, phrase.label and words == phrase.words, phrase.in_sentence or inside)
            uses[_key(words)].append(use)
    return uses


def _candidates(phrase: Phrase, counts: Counter[Key], whole: set[Key]) -> Iterator[tuple[str, ...]]:
    """A phrase seen once gives way to a part of it that recurs, unless it is a label."""
    parts = list(_parts(phrase.words))
    ends_a_phrase = (words for words in parts if _key(words) in whole or words[-1] == phrase.words[-1])
    recurring = [words for words in ends_a_phrase if len(words) > 1 and counts[_key(words)] > 1][:1]
    sure = [words for words in parts if DOUBTFUL.isdisjoint(_key(words))][:1]
    once = sure if (phrase.label or not recurring) and len(phrase.words) <= _LONGEST else []
    alone = [(word,) for word in phrase.words if is_acronym(word) or _key((word,)) in whole]
    yield from dict.fromkeys(recurring + once + alone)


def _parts(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Longest first."""
    for length in range(min(len(words), _LONGEST), 0, -1):
        yield from (words[start : start + length] for start in range(len(words) - length + 1))


def _rank(word: str) -> int:
    return max(min(map(word_rank, stems(part))) for part in word.split("-"))


def _score(key: Key, uses: list[Phrase]) -> float:
    """0 for what is not a term."""
    words = uses[0].words
    rank = max(map(_rank, key))
    acronym = any(map(is_acronym, words))
    name = all(use.words[0][0].isupper() for use in uses) and any(use.in_sentence for use in uses)
    label = any(use.label for use in uses)
    evidence = len(uses) + label + name + acronym
    if not (name or acronym or label) and _ADJECTIVE.fullmatch(key[-1]) and len(uses) < 3:
        return 0
    if len(key) > 1:
        needed: float = 1 if rank > _EVERYDAY and len(key) < _LONGEST else 2
    else:
        needed = 1 if acronym or rank > _RARE else 2 if rank > 2 * _EVERYDAY else 3 if rank > _EVERYDAY else math.inf
    if evidence < needed:
        return 0
    return math.log(2 + (_RARE if acronym else rank) / _EVERYDAY) * math.log(1 + evidence) * (1.3 if key[1:] else 1)


def _spelling(uses: list[Phrase], in_lower_case: set[str]) -> str:
    """As written inside a sentence, and in the singular, where the slides show it."""
    use = min(uses, key=lambda use: (not use.in_sentence, len(use.words[-1]), sum(map(str.istitle, use.words))))
    words = [*use.words[:-1], use.words[-1].removesuffix("'s")]
    if use.in_sentence:
        return " ".join(words)
    # At the start of a line, a rare word may be a name, as in "Hermitian operators".
    ordinary = (words[-1].islower() and not words[0].endswith("'s")) or _is_common_noun(words[0], in_lower_case)

    def is_common(word: str) -> bool:
        return not is_acronym(word) and (_is_common_noun(word, in_lower_case) or (ordinary and _rank(word) < _RARE))

    return " ".join(word.lower() if is_common(word) else word for word in words)


def _is_common_noun(word: str, in_lower_case: set[str]) -> bool:
    return word.lower() in in_lower_case or bool(_COMMON_NOUN.fullmatch(word))
