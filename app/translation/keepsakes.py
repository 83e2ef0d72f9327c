"""What must survive translation, and how it is carried through a model that would lose it.

A keepsake travels as a made-up acronym, which translators copy and inflect like a noun.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from app.glossary.terms import Glossary
from app.translation import numbers

CODES = [first + second for second in "BCDFGHJKLMNPRSTVW" for first in "QXZ"]
_CODE = re.compile(r"(?<![A-Za-z])[QXZ][B-Z](?![a-z])")
_UNIT = r"(?:[kMGT]?Hz|[kMGT]i?B|[kMG]bps|[kcmnµμ]m|[kmµμ]g|m[lLsVA]|[kMG]Wh?|kPa|k?cal|kJ|[kMG]?eV|dB|ppm|°[CF])"
_VERBATIM = re.compile(
    r"https?://\S*[\w/]|(?<![\w.])[\w.]+@[\w.]*\w|\b[A-Za-z][\w-]+(?:\.[a-z]{2,})+\b"
    rf"|(?<![\w.])\d+(?:\.\d+)? ?{_UNIT}(?:/\w+)?\b"
)
_WORD = re.compile(r"(?<![\w'])[^\W\d_]\w*(?!\w|'t)")
_TRANSLATED_ACRONYMS = frozenset("OK US USA UK UN EU TV AM PM BC AD BCE CE II III NYC LA DC WWI WWII PhD".split())
_TOKEN = re.compile(r"\w+[+#]*|[^\w\s-]")
_PLURALS = [
    *[("", "s"), ("y", "ies"), ("ix", "ices"), ("ex", "ices"), ("is", "es"), ("us", "i"), ("um", "a"), ("on", "a")],
    *[(ending, f"{ending}es") for ending in ("s", "x", "ch", "sh", "o")],
]
_ENDINGS = re.compile(r"(?:s|es|ed|d|ing|ly)$")


@dataclass(frozen=True)
class Keepsake:
    start: int
    end: int
    japanese: str
    always_carried: bool = False  # the model is known to get it wrong
    value: Decimal | None = None

    def survives_in(self, translation: str) -> bool:
        if self.value is not None:
            return self.value in numbers.japanese_values(translation)
        return self.japanese.replace(" ", "") in translation.replace(" ", "")


class Finder:
    def __init__(self, glossary: Glossary) -> None:
        listed = {key: term for term in glossary.terms if term.japanese and (key := _key(term.english))}
        self._terms = {plural: term for key, term in listed.items() for plural in _plurals(key)} | listed
        self._longest = max(map(len, self._terms), default=0)

    def find(
        self, sentence: str, known_words: Collection[str] | None = None, first: Sequence[Keepsake] = ()
    ) -> list[Keepsake]:
        """In order and apart. Where two overlap, the kind found first wins."""
        found = [*first, *self._glossary_terms(sentence)]
        found += [
            Keepsake(*match.span(), match[0], not match[0][0].isdigit()) for match in _VERBATIM.finditer(sentence)
        ]
        for number in numbers.ENGLISH_NUMBER.finditer(sentence):
            value = numbers.english_value(number)
            found.append(Keepsake(*number.span(), numbers.in_japanese(number), bool(number["scale"]), value))
        shouted = sentence.isupper() and " " in sentence
        for word in _WORD.finditer(sentence):
            acronym = not shouted and re.search(r".[A-Z\d_]", word[0]) and word[0] not in _TRANSLATED_ACRONYMS
            unknown = known_words is not None and not _is_known(word[0].lower(), known_words)
            if acronym or unknown:
                found.append(Keepsake(*word.span(), re.sub(r"(?<=[A-Z]{2})s$", "", word[0]), unknown))
        kept: list[Keepsake] = []
        for keepsake in found:
            if all(keepsake.end <= other.start or other.end <= keepsake.start for other in kept):
                kept.append(keepsake)
        return sorted(kept, key=lambda keepsake: keepsake.start)

    def _glossary_terms(self, sentence: str) -> list[Keepsake]:
        tokens, found = list(_TOKEN.finditer(sentence)), []
        for count in range(self._longest, 0, -1):
            for first, last in zip(tokens, tokens[count - 1 :], strict=False):
                spoken = sentence[first.start() : last.end()]
                term = self._terms.get(_key(spoken))
                if term and (not term.english.isupper() or term.english in spoken):  # IT is not "it"
                    found.append(Keepsake(first.start(), last.end(), term.japanese))
        return found


def _key(phrase: str) -> tuple[str, ...]:
    """Alike in any case, and with or without hyphens."""
    return tuple(_TOKEN.findall(phrase.lower().replace("’", "'")))


def _plurals(key: tuple[str, ...]) -> list[tuple[str, ...]]:
    *words, last = key
    endings = [(singular, plural) for singular, plural in _PLURALS if len(last) > 2 and last.endswith(singular)]
    return [(*words, last.removesuffix(singular) + plural) for singular, plural in endings]


def _is_known(word: str, known_words: Collection[str]) -> bool:
    return word in known_words or _ENDINGS.sub("", word) in known_words or word.removesuffix("s") in known_words


@dataclass(frozen=True)
class Masked:
    text: str
    meanings: dict[str, str]

    def restore(self, translation: str) -> str | None:
        """None where the model has made up a code of its own."""
        if any(code not in self.text for code in _CODE.findall(translation) if code in CODES):
            return None
        translation = re.sub(r"(?<=[QXZ][B-Z])(?=[QXZ][B-Z])", " ", translation)
        return _CODE.sub(lambda code: self.meanings.get(code[0], code[0]), translation)


def mask(sentence: str, keepsakes: Sequence[Keepsake]) -> Masked:
    """Neighbouring keepsakes, such as the parts of a name, share one code."""
    free = (code for code in CODES if code not in sentence)
    runs: list[tuple[int, int, str]] = []
    for keepsake in keepsakes:
        start, japanese = keepsake.start, keepsake.japanese
        if runs and (between := sentence[runs[-1][1] : start]) in ("", " ", "-"):
            start, _, earlier = runs.pop()
            japanese = earlier + between + japanese
        runs.append((start, keepsake.end, japanese))
    codes = dict(zip(dict.fromkeys(japanese for *_, japanese in runs), free, strict=False))
    for start, end, japanese in reversed(runs):
        if japanese in codes:
            before, after = sentence[:start], sentence[end:]
            if "<" in japanese:  # a tag touches its word, and a code must stand apart
                before, after = before + " " * before[-1:].isalnum(), " " * after[:1].isalnum() + after
            sentence = before + codes[japanese] + after
    return Masked(sentence, {code: japanese for japanese, code in codes.items()})
