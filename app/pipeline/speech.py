"""Choose the Whisper that this machine can keep up with, and have a smaller one ready."""

import time
from collections.abc import Callable
from pathlib import Path

from app.glossary.terms import Glossary
from asr.units import silence
from asr.whisper import Whisper
from assets import catalogue, models
from assets.errors import YotenError, damaged_model
from assets.progress import Progress

SLOWEST_ENCODING_S = 1.0  # live recognition encodes about once every 1.6 s, and has to decode too


def hints(glossary: Glossary) -> tuple[str, ...]:
    return tuple(term.english for term in glossary.terms)


class Speech:
    def __init__(self, wanted: str, threads: int, progress: Progress) -> None:
        self._threads = threads
        self._load(catalogue.full_name(wanted or catalogue.SPEECH), progress)

    def _load(self, name: str, progress: Progress) -> None:
        self._folder = models.ensure(name, "speech", progress)
        try:
            self.model = Whisper(self._folder, self._threads)
        except Exception as error:  # ONNX Runtime and tokenizers have no common class of error
            raise damaged_model(name) from error
        self.name = name

    def fit_machine(self, progress: Progress, notify: Callable[[str], None]) -> None:
        """Fetch the smaller model now, as the hall may have no network, and take it at once on a slow machine."""
        try:
            models.ensure_unless_refused(catalogue.LIGHT_SPEECH, "speech", progress)
        except YotenError as error:
            notify(str(error))
        if all(self._encoding_s() > SLOWEST_ENCODING_S for _ in range(2)):
            self.step_down(progress, notify)

    def step_down(self, progress: Progress, notify: Callable[[str], None]) -> bool:
        light = models.installed(catalogue.LIGHT_SPEECH)
        if not light or _size(light.folder) >= _size(self._folder):
            return False
        notify(f"This computer cannot keep up with {self.name}. Using {light.name}, which makes more mistakes.")
        self._load(light.name, progress)
        return True

    def _encoding_s(self) -> float:
        started = time.monotonic()
        self.model.encode(silence(1))
        return time.monotonic() - started


def _size(folder: Path) -> int:
    return (folder / "encoder.weights").stat().st_size
