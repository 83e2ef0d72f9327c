"""yoten models."""

from argparse import Namespace

from app.cli.terminal import terminal
from assets import catalogue
from assets import models as cache
from assets.errors import YotenError
from assets.paths import model_cache

_DEFAULTS = (catalogue.SPEECH, catalogue.LIGHT_SPEECH, catalogue.TRANSLATOR)


def models(arguments: Namespace) -> int:
    if arguments.action == "fetch":
        return max([_fetch(name, arguments.kind) for name in arguments.names or _DEFAULTS])
    if arguments.action == "import":
        if not arguments.folder.is_dir():
            raise YotenError(f"There is no folder at {arguments.folder}. Check the name.")
        name = catalogue.full_name(arguments.name)
        cache.install(name, _kind(name, arguments.kind), terminal.progress, arguments.folder)
        terminal.result(f"{name} is ready.")
    elif arguments.action == "remove":
        cache.remove(arguments.name)
        terminal.result(f"{arguments.name} was removed.")
    else:
        _list()
    return 0


def _list() -> None:
    rows = {name: (kind, "not downloaded") for name, kind in catalogue.KINDS.items()}
    for model in cache.all_installed():
        rows[model.name] = (model.kind, "damaged" if model.damaged else f"{model.size / 1e6:,.0f} MB")
    rows[catalogue.BUILTIN] = ("translator", "bundled")
    for name, (kind, state) in rows.items():
        terminal.result(f"{kind:<11} {state:<15} {name}")
    terminal.say(f"Downloads are kept in {model_cache()}")


def _fetch(name: str, kind: catalogue.Kind | None) -> int:
    try:
        cache.ensure(name, _kind(catalogue.full_name(name), kind), terminal.progress)
    except YotenError as error:
        terminal.say(f"yoten: {error}")
        return 1
    terminal.result(f"{name} is ready.")
    return 0


def _kind(name: str, given: catalogue.Kind | None) -> catalogue.Kind:
    if kind := given or catalogue.KINDS.get(name) or ("speech" if "whisper" in name.lower() else None):
        return kind
    raise YotenError(f"Say what {name} is for, with --kind speech, translator, encoder or summarizer.")
