"""The live pipeline on a simulated clock, which runs while this process computes and jumps while it would wait."""

import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np

from app.pipeline import events
from app.pipeline.live import LiveJob
from app.pipeline.options import Options
from app.pipeline.speech import Speech
from app.pipeline.subtitler import Subtitler
from asr.media import MediaFile
from asr.units import BLOCK_S, SAMPLE_RATE, Audio, silence

_BLOCK = round(BLOCK_S * SAMPLE_RATE)


class _Simulated(LiveJob):
    """Its own source, too: it hands over the audio that is due once the last has been heard and translated."""

    name = title = if_mute = ""

    def __init__(self, path: Path, each_step: Callable[[float], None]) -> None:
        super().__init__(self, Options(speech_model="small", translator="builtin"), self._note)
        self.lines: list[dict[str, Any]] = []
        self._path, self._each_step, self._offset = path, each_step, 0.0
        self._done, self._untranslated = threading.Semaphore(0), 0

    def blocks(self, stop: threading.Event) -> Iterator[Audio]:
        self._offset, waiting, given = -time.process_time(), silence(), 0
        for audio in MediaFile(self._path):
            waiting = np.concatenate([waiting, audio])
            while len(waiting) >= (size := max(1, int(self._clock() * SAMPLE_RATE - given) // _BLOCK) * _BLOCK):
                given += size
                self._offset += max(0.0, given / SAMPLE_RATE - self._clock())
                yield waiting[:size]
                waiting = waiting[size:]
                while not self._done.acquire(timeout=1):
                    if stop.is_set():
                        return
                while self._untranslated and not stop.wait(0.002):
                    pass
                self._each_step(given / SAMPLE_RATE)
        if len(waiting):
            yield waiting

    def _clock(self) -> float:
        return time.process_time() + self._offset

    def _hear(self, audio: Audio, speech: Speech, subtitler: Subtitler) -> None:
        super()._hear(audio, speech, subtitler)
        self._done.release()

    def _note(self, event: events.Event) -> None:
        if isinstance(event, events.Heard | events.Translated):
            heard = isinstance(event, events.Heard)
            self._untranslated += 1 if heard else -1
            if heard or event.line.important:
                fields = {name: getattr(event.line, name) for name in ("index", "text", "start", "end")}
                self.lines.append({"type": "sentence" if heard else "subtitle", "emitted_at": event.at} | fields)
        elif isinstance(event, events.Notice):
            self.lines.append({"type": "notice", "text": event.text})


def simulate(path: Path, each_step: Callable[[float], None] = lambda _: None) -> list[dict[str, Any]]:
    """What `yoten live --play PATH --jsonl` would print on one core. `each_step` gets the time in the recording."""
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict(os.environ, YOTEN_HOME=home),
        mock.patch("app.pipeline.live.cores", lambda: 1),
        mock.patch("app.pipeline.capture._LEAST_GAP_S", np.inf),  # a wait for a busy core is no lost audio
    ):
        (job := _Simulated(path, each_step)).run()
    return job.lines
