"""yoten devices and yoten doctor."""

import shutil
import time
from argparse import Namespace
from collections.abc import Callable

from app import system
from app.cli.terminal import terminal
from asr.devices import Device, microphone_names
from assets import catalogue, models
from assets.errors import YotenError, damaged_model
from assets.paths import DEMO_LECTURE, home


class _Optional(YotenError):
    """Yoten works without it."""


def devices(arguments: Namespace) -> None:
    names = microphone_names()
    for n, name in enumerate(names):
        terminal.result(f'--device "{name}"' + ("  (default)" if n == 0 else ""))
    terminal.result("--system  (what the computer plays: a call, a video)")
    if not names:
        terminal.say("No microphone was found. Connect one, or choose system audio.")


def doctor(arguments: Namespace) -> int:
    checks: dict[str, Callable[[], str]] = {
        "System": _system,
        "Microphone": lambda: _input(Device("microphone")),
        "System audio": lambda: _input(Device("system")),
        "Models": _models,
        "Recognition": _recognition,
        "Selection": _selection,
        "Translation": _translation,
        "Library": _library,
    }
    failed = False
    for name, check in checks.items():
        try:
            verdict, detail = "ok", check()
        except _Optional as error:
            verdict, detail = "note", str(error)
        except Exception as error:  # the point is to find what is broken
            verdict, detail, failed = "FAIL", str(error), True
        terminal.result(f"{verdict:<5}{name}: {detail}")
    return int(failed)


def _system() -> str:
    if missing := system.missing_packages():
        raise YotenError(system.advice(missing))
    return "libraries and fonts are present"


def _input(device: Device) -> str:
    try:
        device.check()
    except YotenError as error:
        raise _Optional(error) from error
    return "sound arrives"


def _models() -> str:
    found = models.all_installed(thorough=True)
    if damaged := [model.name for model in found if model.damaged]:
        raise YotenError(" ".join(str(damaged_model(name)) for name in damaged))
    unchecked = sum(model.damaged is None for model in found)
    older = f"; {unchecked} installed without checksums have the right sizes" if unchecked else ""
    return f"{len(found) - unchecked} match their checksums{older}"


def _recognition() -> str:
    from app.pipeline.speech import Speech
    from asr.batch import sections
    from asr.media import MediaFile
    from assets.runtime import cores

    if not models.installed(catalogue.SPEECH):
        raise _Optional(f"{catalogue.SPEECH} is downloaded at first use, or now by `yoten models fetch`.")
    model, audio = Speech("", cores(), terminal.progress).model, next(sections(MediaFile(DEMO_LECTURE))).audio()
    started = time.monotonic()
    window = model.encode(audio)
    if "morning" not in "".join(word.text for word in model.decode(window)).lower():
        raise YotenError(f"the demo was misheard. Run `yoten models remove {catalogue.SPEECH}`, and fetch it again.")
    return f"{catalogue.SPEECH} runs at {window.seconds / (time.monotonic() - started):.0f} times real time"


def _selection() -> str:
    from summarizer.extractive import Request, summarize

    if summarize(["Okay.", "Entropy is a measure of uncertainty.", "Right."], Request(sentences=1)).selected != (1,):
        raise YotenError("the bundled model chose filler. Install Yoten again.")
    return "the bundled model runs"


def _translation() -> str:
    from app.translation.choice import BUILTIN, open_translator

    notices: list[str] = []
    translator = open_translator("" if models.installed(catalogue.TRANSLATOR) else BUILTIN, notify=notices.append)
    sample = f"{translator.name} gives {translator.translate('The exam is next week.')}"
    if translator.name == BUILTIN:
        raise _Optional(" ".join([sample, *(notices or [f"`yoten models fetch` gets {catalogue.TRANSLATOR}."])]))
    return sample


def _library() -> str:
    from app.library.store import Library

    library = Library()
    count = len(library.lectures())
    library.close()
    return library.notice or f"{count} lectures in {home()}, {shutil.disk_usage(home()).free / 1e9:.0f} GB free"
