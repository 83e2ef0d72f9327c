"""What live and file jobs share: loading the models side by side, reporting, and stopping."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from app.pipeline.events import Emit, Models, Notice, Working
from app.pipeline.options import Options
from app.pipeline.record import Record
from app.pipeline.speech import Speech
from app.pipeline.subtitler import Subtitler
from app.transcript import Line
from app.translation.choice import open_translator
from app.translation.translator import Translator
from assets.errors import Cancelled


class Job:
    """`run` blocks. The other public methods may be called from any thread."""

    _translation_workers = _translation_batch = 1

    def __init__(self, options: Options, emit: Emit) -> None:
        self.options = options
        self._emit = emit
        self._translator: Translator | None = None
        self._stop = threading.Event()
        self._origin = time.monotonic()

    def stop(self) -> None:
        self._stop.set()

    def change(self, options: Options) -> None:
        """The models stay, but no more text goes to an endpoint that is no longer the user's choice."""
        withdrawn, self.options = options.translator != self.options.translator, options
        if withdrawn and self._translator:
            self._translator.drop_endpoint()

    def _clock(self) -> float:
        return time.monotonic() - self._origin

    def _progress(self, activity: str, share: float | None) -> None:
        if self._stop.is_set():
            raise Cancelled
        self._emit(Working(activity, share))

    def _notify(self, text: str) -> None:
        self._emit(Notice(text))

    def _open_translator(self, name: str, deadline_s: float) -> Translator:
        self._translator = open_translator(
            name, self.options.glossary, self._progress, self._notify, self._translation_workers, deadline_s
        )
        if name != self.options.translator:
            self._translator.drop_endpoint()
        return self._translator

    def _load(self, translator: str, threads: int, deadline_s: float) -> tuple[Speech, Translator]:
        self._progress("Loading the models", None)
        with ThreadPoolExecutor(1) as pool:
            opening = pool.submit(self._open_translator, translator, deadline_s)
            try:
                return Speech(self.options.speech_model, threads, self._progress), opening.result()
            except BaseException:
                self.stop()
                raise

    def _subtitler(self, translator: Translator, record: Record, earlier: Sequence[Line] = ()) -> Subtitler:
        return Subtitler(self.options, translator, record, self._emit, self._clock, earlier, self._translation_batch)

    def _announce(self, speech: Speech | None, translator: Translator) -> None:
        self._emit(Models(speech.name if speech else "", translator.name))
