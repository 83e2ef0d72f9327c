"""Calls that read and translate."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.glossary.terms import Glossary
from app.service.channel import Channel
from assets import catalogue, models
from assets.errors import YotenError

if TYPE_CHECKING:
    from app.translation.translator import Translator

_BATCH_S = 0.3  # a Cancel takes effect between batches
_translators: dict[str, "Translator"] = {}
_asker: Channel  # an endpoint outlives the call that opened it, and tells of its failures to the one in progress


def read(channel: Channel, path: Path) -> str:
    from app.documents.reading import read_text

    if not (text := read_text(path)):
        raise YotenError(f"{path.name} holds no text.")
    return text


def translate(channel: Channel, sentences: list[str], name: str, glossary: Glossary) -> list[str]:
    from app.translation.choice import open_translator
    from assets.runtime import cores

    global _asker
    _asker = channel
    if name not in _translators:
        _translators.clear()
        _translators[name] = open_translator(name, None, channel.progress, lambda text: _asker.notify(text), cores())
    _translators[name].use_glossary(glossary)
    batches = _translators[name].in_batches(sentences, channel.progress, _BATCH_S)
    return [line for batch in batches for line in batch]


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
