"""Make training pairs look like what the translator meets in a lecture."""

import random
import re
from collections import defaultdict

from training.translator.corpus import Corpora, Pair

_NOUN = re.compile(r"[\u30a0-\u30ff\u4e00-\u9fff]{2,}")
_NUMBER = re.compile(r"(?<![\w.,])\d{2,}(?![\w.,]\d|\w)")
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


class Augmenter:
    def __init__(self, corpora: Corpora) -> None:
        self._nouns: dict[str, list[str]] = defaultdict(list)
        for name, pairs in corpora.items():
            if name.startswith("edict"):
                for english, japanese in pairs:
                    if len(english) > 3 and _NOUN.fullmatch(japanese):
                        self._nouns[english.lower()].append(japanese)

    def __call__(self, pair: Pair, rng: random.Random) -> Pair:
        if pair[0].count(" ") < 4:
            return pair
        if rng.random() < 0.12:
            pair = self._with_code_words(pair, rng)
        english, japanese = _with_other_number(pair, rng) if rng.random() < 0.5 else pair
        if rng.random() < 0.1:  # recognisers often leave commas out
            english = english.replace(", ", " ")
        return english, japanese

    def shared_terms(self, pair: Pair) -> list[Pair]:
        """The dictionary nouns that are on both sides."""
        english, japanese = pair
        words = re.findall(r"[A-Za-z-]+", english)
        phrases = [" ".join(words[n : n + size]) for size in (2, 1) for n in range(len(words) - size + 1)]
        return [
            (phrase, noun)
            for phrase in phrases
            for noun in self._nouns.get(phrase.lower()) or self._nouns.get(phrase.lower().removesuffix("s"), [])
            if noun in japanese
        ]

    def _with_code_words(self, pair: Pair, rng: random.Random) -> Pair:
        """Swap terms for made-up acronyms on both sides: glossary terms travel through the model as such."""
        (english, japanese), matches = pair, self.shared_terms(pair)
        for phrase, noun in rng.sample(matches, min(len(matches), rng.choice((1, 1, 2, 3)))):
            pattern = rf"\b{re.escape(phrase)}\b"
            if len(re.findall(pattern, english)) == japanese.count(noun):
                code = rng.choice("QXZ") + rng.choice(_CODE_LETTERS)
                english, japanese = re.sub(pattern, code, english), japanese.replace(noun, code)
        return english, japanese


def _with_other_number(pair: Pair, rng: random.Random) -> Pair:
    """Vary a number that both sides share, so that the model copies digits and does not recall them."""
    english, japanese = pair
    for number in _NUMBER.findall(english):
        if english.count(number) == japanese.count(number) == 1:
            other = number[0] + "".join(rng.choices("0123456789", k=len(number) - 1))
            return english.replace(number, other), japanese.replace(number, other)
    return pair
