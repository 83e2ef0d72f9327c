"""Write a summary of the length asked for, from a plot of any length."""

import itertools
import math
from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

import numpy as np
from tokenizers import Tokenizer

from summarizer.abstractive.checkpoint import Graph
from summarizer.abstractive.coreference import Resolver
from summarizer.abstractive.names import Names
from summarizer.abstractive.search import Length, Search, Step
from summarizer.abstractive.source import Layout, Source
from summarizer.abstractive.subwords import Subwords
from summarizer.interface import Request
from summarizer.splitting import Span, sentence_spans, size, split_sentences

_SUBWORDS_READ_AT_ONCE = 6_500  # the decoder keeps 100 kB for each
_WORDS_WRITTEN_AT_ONCE = 130  # it learned from short summaries, and rambles beyond this
_WORDS_A_SENTENCE = 25
_LEAST_SECTION_WORDS = 150
_LEAST_SHARE_OF_LENGTH = 0.65
_FULL = Length(_WORDS_WRITTEN_AT_ONCE * 2 // 3, _WORDS_WRITTEN_AT_ONCE)


class Model(Protocol):
    layout: Layout
    tokenizer: Tokenizer

    def read(self, source: Source) -> Step: ...


class Writer:
    def __init__(self, model: Model, graph: Graph, resolver: Resolver) -> None:
        self._model, self._graph = model, graph
        self._resolve = lru_cache(1)(resolver.resolve)

    def characters(self, text: str) -> list[list[Span]]:
        """Where each is mentioned, the most mentioned first."""
        people = [each.mentions for each in self._resolve(text) if each.is_person and len(each.mentions) > 1]
        return sorted(people, key=len, reverse=True)

    def write(self, text: str, request: Request, watch: Callable[[str], None] = lambda draft: None) -> str:
        """`watch` gets the summary so far, at every step."""
        total = size(text)
        words = request.words or math.ceil((request.ratio or 0) * total)
        wanted = math.ceil((words or _WORDS_A_SENTENCE * (request.sentences or 1)) / _WORDS_WRITTEN_AT_ONCE)
        wanted = max(min(wanted, total // _LEAST_SECTION_WORDS), 1)
        if (needed := self._readings(text)) > wanted:  # summarise its parts, and then their summaries
            parts = [self._passage(part, _FULL, lambda draft: watch("")) for part in _sections(text, 2 * needed)]
            return self.write(" ".join(parts), Request(words=words) if words else request, watch)
        written: list[str] = []
        for n, part in enumerate(sections := _sections(text, wanted)):
            sentence_share = (request.sentences + n) // len(sections) if request.sentences else None
            word_share = (words - size(" ".join(written))) // (len(sections) - n) if words else None
            length = _length(part, sentence_share, word_share)
            written.append(self._passage(part, length, lambda draft: watch(" ".join([*written, draft]))))
        return " ".join(written)

    def _readings(self, text: str) -> int:
        """How many it takes to get through the text."""
        if len(text.encode(errors="replace")) <= _SUBWORDS_READ_AT_ONCE:  # no subword is shorter than a byte
            return 1
        return math.ceil(len(Subwords.of(text, self._model.tokenizer)) / _SUBWORDS_READ_AT_ONCE)

    def _passage(self, text: str, length: Length, watch: Callable[[str], None]) -> str:
        # A section is resolved by itself, as the plots in training were.
        clusters = [each.mentions for each in self._resolve(text)] if self._graph == "coreference" else []
        model = self._model
        step = model.read(Source.of(text, clusters, model.tokenizer, model.layout))
        summary = Search(model.tokenizer, model.layout, Names(text), length).run(step, watch)
        return summary or split_sentences(text)[0]  # it never reached a full stop


def _length(section: str, sentences: int | None, words: int | None) -> Length:
    """For a section's share of the sentences or of the words, or else the default."""
    most = min(_WORDS_WRITTEN_AT_ONCE, size(section) * 2 // 3)
    if sentences is not None:
        return Length(0, 2 * most, min(sentences, math.ceil(most / _WORDS_A_SENTENCE)))
    if words is not None:
        most = min(most, words)
        return Length(round(_LEAST_SHARE_OF_LENGTH * most), most)
    return Length(min(Length.least_words, most // 2), min(Length.most_words, most))


def _sections(text: str, count: int) -> list[str]:
    """Of about equal length, cut between sentences."""
    starts = np.array([start for start, _ in sentence_spans(text)])
    cuts = {int(starts[abs(starts - len(text) * n / count).argmin()]) for n in range(1, count)} - {starts[0]}
    return [text[start:end] for start, end in itertools.pairwise([0, *sorted(cuts), len(text)])]
