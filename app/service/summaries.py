"""Calls that summarise."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from app.glossary.terms import Glossary
from app.service.channel import Channel
from app.service.texts import translate
from assets.errors import YotenError
from summarizer.splitting import sentence_spans

if TYPE_CHECKING:
    from summarizer.interface import Summary

CHOSEN = -1
Mark = tuple[int, int, int]  # start and end, in UTF-16 units as Qt counts; then CHOSEN, or a character's number


@dataclass(frozen=True)
class Marked:
    """An event, sent once: the source may be megabytes long."""

    source: str  # with its hard wraps undone; empty if it had none
    marks: list[Mark]  # in order
    names: list[str]  # of the characters


@dataclass(frozen=True)
class Summarised:
    """Also sent as an event, with no Japanese, while the summary grows or is being translated."""

    english: list[str]
    japanese: list[str]


def summarise(channel: Channel, text: str, asked: dict[str, Any], translator: str, glossary: Glossary) -> Summarised:
    from app.documents.reading import unwrap
    from summarizer import abstractive, extractive
    from summarizer.interface import Request

    source, request, marked = unwrap(text), Request(**asked), False

    def show(summary: "Summary") -> None:
        nonlocal marked
        if not marked:  # a plot's first draft already has its characters
            marked = True
            names = [_name([source[start:end] for start, end in mentions]) for mentions in summary.characters]
            channel.emit(Marked("" if source == text else source, _marks(source, summary), names))
        if not summary.japanese:
            channel.emit(Summarised(summary.chosen, []))

    if request.method == "abstractive":
        summary = abstractive.summarize(source, request, channel.progress, show)
    else:
        summary = extractive.summarize(source, request, channel.progress)
    if not summary.chosen:
        raise YotenError("There is no text to summarise. Paste some, or open a file.")
    show(summary)
    if summary.japanese:
        return Summarised([], summary.chosen)
    return Summarised(summary.chosen, translate(channel, summary.chosen, translator, glossary))


def _marks(source: str, summary: "Summary") -> list[Mark]:
    spans = sentence_spans(source, summary.sentences) if summary.selected else []
    marks = [(*spans[n], CHOSEN) for n in summary.selected]
    marks += [(*span, n) for n, mentions in enumerate(summary.characters) for span in mentions]
    places = sorted({0, *(place for start, end, _ in marks for place in (start, end))})
    steps = (len(source[a:b].encode("utf-16-le", "surrogatepass")) // 2 for a, b in itertools.pairwise(places))
    units = dict(zip(places, itertools.accumulate(steps, initial=0), strict=True))
    return sorted(((units[start], units[end], n) for start, end, n in marks), key=lambda mark: (mark[0], -mark[1]))


def _name(mentions: list[str]) -> str:
    from summarizer.abstractive.clustering import PRONOUNS

    counts = Counter(re.sub(r"['’]s?$", "", each) for each in mentions if each.lower() not in PRONOUNS)
    return max(counts, key=lambda each: (each.istitle(), counts[each]), default=mentions[0])
