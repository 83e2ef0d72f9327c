"""Open the translator that was asked for, or the bundled one with the reason why."""

from collections.abc import Callable

from app.glossary.terms import Glossary
from app.translation.faults import is_broken
from app.translation.local import LocalModel
from app.translation.translator import Translator
from assets import catalogue, models
from assets.catalogue import BUILTIN
from assets.errors import YotenError
from assets.paths import BUNDLED
from assets.progress import Progress, quiet

_KNOWN_SENTENCES = {
    "I drink water every morning.": "水",
    "The teacher is reading a book.": "本",
    "This is a very difficult problem.": "問題",
}
Notify = Callable[[str], None]


def open_translator(
    name: str = "",
    glossary: Glossary | None = None,
    progress: Progress = quiet,
    notify: Notify = lambda message: None,
    workers: int = 1,
    deadline_s: float = 30.0,
) -> Translator:
    """`name` is BUILTIN, a hub id, a folder or an endpoint's URL; empty for the default."""
    if is_endpoint(name):
        from app.translation.endpoint import Endpoint

        endpoint = Endpoint(name, deadline_s, notify)
        local = "" if models.installed(catalogue.TRANSLATOR) else BUILTIN
        return Translator(open_model(local, progress, notify, workers), glossary, endpoint)
    return Translator(open_model(name, progress, notify, workers), glossary)


def is_endpoint(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def open_model(name: str, progress: Progress, notify: Notify, workers: int = 1) -> LocalModel:
    folder = models.ensure(name, "translator", progress) if name not in ("", BUILTIN) else None
    try:
        if name != BUILTIN:
            folder = folder or models.ensure_unless_refused(catalogue.TRANSLATOR, "translator", progress)
            return _checked(LocalModel(folder, name or catalogue.TRANSLATOR, workers))
    except YotenError as error:
        notify(f"{error} Using the built-in translator, which makes more mistakes.")
    return LocalModel(BUNDLED / "translator", BUILTIN, workers)


def _checked(model: LocalModel) -> LocalModel:
    for (english, word), (japanese, *_) in zip(
        _KNOWN_SENTENCES.items(), model.candidates([*_KNOWN_SENTENCES]), strict=True
    ):
        if word not in japanese or is_broken(english, japanese) or len(japanese) > len(english):
            raise YotenError(f'{model.name} failed its check: it turned "{english}" into "{japanese[:40]}".')
    return model
