"""Calls that read, summarise and translate."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.glossary.terms import Glossary
from app.service.channel import Channel
from assets import catalogue, models
from assets.errors import YotenError

if TYPE_CHECKING:
    from app.translation.translator import Translator

_SENTENCES_A_BATCH = 32
_translators: dict[str, "Translator"] = {}


@dataclass(frozen=True)
class Summarised:
    source: str  # with its hard wraps undone
    spans: list[tuple[int, int]]  # of the chosen sentences, in UTF-16 units as Qt counts
    english: list[str]
    japanese: list[str]


def read(channel: Channel, path: Path) -> str:
    from app.documents.reading import read_text

    if not (text := read_text(path)):
        raise YotenError(f"{path.name} holds no text.")
    return text


def summarise(channel: Channel, text: str, request: dict[str, Any], translator: str, glossary: Glossary) -> Summarised:
    from app.documents.reading import unwrap
    from summarizer.extractive import Request, summarize

    summary = summarize(source := unwrap(text), Request(**request), channel.progress)
    if not summary.selected:
        raise YotenError("There is no text to summarise. Paste some, or open a file.")
    spans, position, units, selected = [], 0, 0, set(summary.selected)
    for n, sentence in enumerate(summary.sentences):
        start = source.index(sentence, position)
        first = units + _units(source[position:start])
        position, units = start + len(sentence), first + _units(sentence)
        spans += [(first, units)] * (n in selected)
    if summary.japanese:
        return Summarised(source, spans, [], summary.chosen)
    return Summarised(source, spans, summary.chosen, translate(channel, summary.chosen, translator, glossary))


def translate(channel: Channel, sentences: list[str], name: str, glossary: Glossary) -> list[str]:
    from app.translation.choice import open_translator
    from assets.runtime import cores

    if name not in _translators:
        _translators.clear()
        _translators[name] = open_translator(name, None, channel.progress, channel.notify, cores())
    _translators[name].use_glossary(glossary)
    japanese: list[str] = []
    for first in range(0, len(sentences), _SENTENCES_A_BATCH):
        channel.progress("Translating", first / len(sentences))
        japanese += _translators[name].translate_all(sentences[first : first + _SENTENCES_A_BATCH])
    return japanese


def fetch_translator(channel: Channel) -> None:
    models.ensure(catalogue.TRANSLATOR, "translator", channel.progress)
    _translators.clear()


def check_translator(channel: Channel, name: str) -> None:
    """Before it is saved: an address with a key in it must not reach the settings file."""
    from app.translation.choice import is_endpoint
    from app.translation.endpoint import checked_address

    if is_endpoint(name):
        checked_address(name)
    else:
        translate(channel, [], name, Glossary())


def glossary(channel: Channel, typed: str, path: Path | None = None) -> tuple[Glossary, str]:
    """The typed terms and those that the file adds, and the same as text to edit."""
    from app.glossary.files import format_glossary, parse_glossary, read_glossary

    own = parse_glossary(typed)
    if not path:
        return own, typed
    found, have = read_glossary(path), {term.english.casefold() for term in own.terms}
    new = tuple(term for term in found.terms if term.english.casefold() not in have)
    text = "\n".join(filter(None, (typed.rstrip(), format_glossary(Glossary(new)))))
    return Glossary(own.terms + new, found.problems), text


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
