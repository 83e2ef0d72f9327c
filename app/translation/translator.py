"""Translate with guards: the first search's best sound answer, else harder tries, else the English."""

import math
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from app.glossary.terms import Glossary
from app.translation import faults, markup
from app.translation.keepsakes import Finder, Keepsake, Masked, mask
from app.translation.local import LocalModel
from app.translation.preparation import pieces, tidy
from assets.progress import Progress
from summarizer.splitting import is_japanese

if TYPE_CHECKING:
    from app.translation.endpoint import Endpoint

_FIRST_BATCH, _LARGEST_BATCH = 4, 128  # sentences
_UNFIT = 100.0  # a cost at which the English is the better thing to show
_SHORT = 0.3  # Japanese characters for each English one, below which a clause has probably gone


@dataclass
class _Attempt:
    """One piece of English, and its best translation so far."""

    english: str
    keepsakes: list[Keepsake]
    japanese: str = ""
    cost: float = float("inf")
    carried: list[Keepsake] = field(default_factory=list)

    def lost(self, japanese: str) -> list[Keepsake]:
        return [keepsake for keepsake in self.keepsakes if not keepsake.survives_in(japanese)]

    def consider(self, japanese: str | None) -> None:
        if japanese is None or not self.cost:
            return
        unfit = faults.is_broken(self.english, japanese) or faults.loses_negation(self.english, japanese)
        doubts = faults.gains_negation(self.english, japanese) + (len(japanese) < _SHORT * len(self.english) - 3)
        if (cost := _UNFIT * unfit + len(self.lost(japanese)) + 0.4 * doubts) < self.cost:
            self.japanese, self.cost = japanese, cost

    def masked(self) -> Masked:
        """Carries whatever the best translation so far has lost."""
        wanted = self.lost(self.japanese) if self.japanese else []
        self.carried = [k for k in self.keepsakes if k.always_carried or k in wanted or k in self.carried]
        return mask(self.english, self.carried)

    def result(self) -> str:
        if self.cost >= _UNFIT:
            return self.english
        missing = "、".join(dict.fromkeys(keepsake.japanese for keepsake in self.lost(self.japanese)))
        return (
            re.sub(r"(?=[。?？!！]*$)", lambda _: f"（{missing}）", self.japanese, count=1)
            if missing
            else self.japanese
        )


class Translator:
    def __init__(self, model: LocalModel, glossary: Glossary | None = None, endpoint: "Endpoint | None" = None) -> None:
        self.model = model  # may be replaced at any time
        self._endpoint = endpoint
        self.use_glossary(glossary or Glossary())

    @property
    def name(self) -> str:
        return (self._endpoint or self.model).name

    @property
    def is_remote(self) -> bool:
        return self._endpoint is not None

    def drop_endpoint(self) -> None:
        self._endpoint = None

    def use_glossary(self, glossary: Glossary) -> None:
        self._finder = Finder(glossary)

    def translate(self, text: str, before: Sequence[str] = ()) -> str:
        """`before` holds the previous sentences, which only an endpoint can use."""
        return self.translate_all([text], before)[0]

    def translate_all(self, texts: Sequence[str], before: Sequence[str] = ()) -> list[str]:
        spoken = ["" if is_japanese(text) else tidy(text) for text in texts]
        remote = [self._ask_endpoint(text, [*before, *texts[max(n - 3, 0) : n]]) for n, text in enumerate(spoken)]
        groups = [[] if answer else pieces(text) for text, answer in zip(spoken, remote, strict=True)]
        local = self._locally([piece for group in groups for piece in group])
        return [
            _typeset(answer or " ".join(next(local) for _ in group)) if answer or group else text.strip()
            for text, answer, group in zip(texts, remote, groups, strict=True)
        ]

    def in_batches(self, texts: Sequence[str], progress: Progress, seconds: float = math.inf) -> Iterator[list[str]]:
        """For a long text, which has to show progress and be cancelled. Batches grow until one takes `seconds`."""
        if self._endpoint:
            self._endpoint.forgive()
        first, size = 0, _FIRST_BATCH
        while first < len(texts):
            progress("Translating", first / len(texts))
            size, began = 1 if self._endpoint else size, time.perf_counter()
            yield self.translate_all(texts[first : first + size], texts[max(first - 3, 0) : first])
            first += size
            size = max(int(min(size * seconds / (time.perf_counter() - began), 2 * size, _LARGEST_BATCH)), 1)

    def _ask_endpoint(self, english: str, before: Sequence[str]) -> str:
        if not ((endpoint := self._endpoint) and english):
            return ""
        attempt = _Attempt(english, self._finder.find(english))
        terms = {english[k.start : k.end]: k.japanese for k in attempt.keepsakes}
        attempt.consider(endpoint.translate(english, before, terms))
        return attempt.japanese if attempt.cost < 1 else ""

    def _locally(self, sentences: Sequence[str]) -> Iterator[str]:
        frames = [markup.unframed(sentence) for sentence in sentences]
        attempts = self._search([inner for _, inner, _ in frames])
        for attempt in attempts:
            if attempt.cost and len(clauses := pieces(attempt.english, len(attempt.english.split()) - 1)) > 1:
                parts = self._search(clauses)
                if all(part.cost < _UNFIT for part in parts):
                    attempt.consider("".join(part.japanese for part in parts))
        return (before + each.result() + after for (before, _, after), each in zip(frames, attempts, strict=True))

    def _phrase(self, english: str) -> str:
        return next(self._locally([english]))

    def _search(self, sentences: Sequence[str]) -> list[_Attempt]:
        model = self.model
        attempts = [
            _Attempt(text, self._finder.find(text, model.known_words, markup.keepsakes(text, self._phrase)))
            for text in sentences
        ]
        for harder, least_cost in ((False, 1), (True, 0.1), (True, 1)):
            before = [len(attempt.carried) for attempt in attempts]
            tries = [(a, a.masked(), n) for a, n in zip(attempts, before, strict=True) if a.cost >= least_cost]
            if harder and least_cost == 1:  # a third search helps only if it carries something new
                tries = [(a, masked, n) for a, masked, n in tries if len(a.carried) > n]
            answers = model.candidates([masked.text for _, masked, _ in tries], harder)
            for (attempt, masked, _), candidates in zip(tries, answers, strict=True):
                for candidate in candidates:
                    attempt.consider(masked.restore(candidate))
        return attempts


def _typeset(japanese: str) -> str:
    japanese = re.sub(r"(?<=[\u3000-\u9fff（）]) +| +(?=[\u3000-\u9fff（）])", "", japanese)
    return re.sub(r"(?<=[\u3040-\u9fff])[?!,]", lambda mark: {"?": "？", "!": "！", ",": "、"}[mark[0]], japanese)
