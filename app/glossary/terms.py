"""A course's vocabulary, as recognition and translation use it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    english: str
    japanese: str  # empty when the term is only a hint for recognition


@dataclass(frozen=True)
class Glossary:
    terms: tuple[Term, ...] = ()
    problems: tuple[str, ...] = ()  # one message for each row that was left out
