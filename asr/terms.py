"""Favour a glossary's terms while decoding. A prompt holds only a few terms; this holds any number, at no cost."""

from collections.abc import Iterable, Sequence

import numpy as np

BONUS = 2.5  # log chance, for each token of a term after its first
FIRST_BONUS = 1.0
MOST_BONUS = 9.0


class Terms:
    def __init__(self, spellings: Iterable[Sequence[int]] = ()) -> None:
        self._whole = set(map(tuple, spellings))
        self._beginnings = {term[:count] for term in self._whole for count in range(1, len(term) + 1)}
        self.tokens = np.array(sorted({token for term in self._whole for token in term}), int)

    def advance(self, begun: tuple[int, ...], token: int) -> tuple[tuple[int, ...], float]:
        """The term in progress after `token`, and the change in score. A term left unfinished gives its bonus back."""
        if (longer := (*begun, token)) in self._beginnings:
            return longer, _bonus(len(longer)) - _bonus(len(begun))
        earned = next((count for count in range(len(begun), 0, -1) if begun[:count] in self._whole), 0)
        fresh = (token,) if (token,) in self._beginnings else ()
        return fresh, _bonus(earned) - _bonus(len(begun)) + _bonus(len(fresh))


def _bonus(tokens: int) -> float:
    return min(FIRST_BONUS + BONUS * (tokens - 1), MOST_BONUS) if tokens else 0.0
