"""Decide, from the past alone, whether to show each sentence."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from summarizer.budgets import Budget
from summarizer.cues import leans_back
from summarizer.importance import CONTEXT_SENTENCES, Encoded, ImportanceModel
from summarizer.mmr import LEANING_COST, WINDOW, novelty, relevance_of

FILLER_BELOW = 0.82  # the chance of being more than filler
_NOTICE_IMPORTANCE = 0.6


@dataclass(frozen=True)
class Decision:
    shown: bool
    importance: float  # 0 to 1
    lead_in: bool = False  # it leans on the sentence before, which was hidden and should appear with it


class LiveSelector:
    def __init__(self, model: ImportanceModel, budget: Budget) -> None:
        self.budget = budget  # may be replaced at any time
        self._model = model
        self._context: Encoded | None = None
        self._shown: deque[np.ndarray] = deque(maxlen=WINDOW)  # zeros for a hidden sentence
        self._hidden_words = 0.0  # of the sentence before, if it was hidden and said something

    def decide(self, sentence: str, now: float = 0.0, encoded: Encoded | None = None) -> Decision:
        """`now` is when the sentence ended, in seconds. `encoded` saves encoding it here."""
        budget, encoded = self.budget, encoded or self._model.encode([sentence])
        self._context = self._context[-CONTEXT_SENTENCES:] + encoded if self._context else encoded
        chances = self._model.score(self._context, live=True)[-1]
        vector, words, notice = (
            encoded.vectors[0],
            float(encoded.words[0]),
            bool(encoded.notices[0] > budget.notices_above),
        )
        relevance, filler = float(relevance_of(chances, words)), chances[0] < FILLER_BELOW
        fresh = novelty(vector, np.array(self._shown).reshape(-1, len(vector)))
        dangles = self._hidden_words > 0 and leans_back(sentence)
        worth = relevance * fresh - LEANING_COST * dangles * (not budget.affords(words + self._hidden_words))
        wanted = worth >= budget.bar(worth, words, now) and not (budget.drops_filler and (filler or not fresh))
        shown = wanted or notice
        budget.spend(words * shown)
        lead_in = shown and dangles and budget.affords(self._hidden_words)
        budget.spend(self._hidden_words * lead_in)
        self._shown.append(vector * shown)
        self._hidden_words = 0 if shown or filler else words
        return Decision(shown, max(relevance, _NOTICE_IMPORTANCE * notice), lead_in)
