"""Subtitle a lecture as it happens."""

import contextlib
import itertools
import threading
import time
from pathlib import Path

import numpy as np

from app.pipeline.capture import Capture, Skip
from app.pipeline.events import Emit, Listening, Provisional
from app.pipeline.job import Job
from app.pipeline.kept_audio import KeptAudio
from app.pipeline.options import Input, Options
from app.pipeline.record import Record
from app.pipeline.speech import Speech, hints
from app.pipeline.subtitler import Subtitler, budget_of
from app.transcript import Transcript
from app.translation import choice
from asr.devices import Device
from asr.sources import Playback, Source
from asr.streaming import StreamingRecogniser
from asr.units import SAMPLE_RATE, Audio
from assets import catalogue, models
from assets.errors import Cancelled
from assets.runtime import cores

ENDPOINT_DEADLINE_S = 2.5
LONGEST_BACKLOG_S = 24.0  # older audio is skipped, and marked so
_BEHIND_S, _TIMES_BEHIND = 2.5, 3  # a smaller model takes over after this many such backlogs in a row
_SPARE_S = 0.6  # provisional text is refreshed only while a look takes less than this


def open_source(chosen: Input) -> Source:
    """A missing file or device is reported here, before any model is fetched."""
    if chosen.mode == "file":
        return Playback(Path(chosen.name))
    device = Device(chosen.mode, chosen.name)
    if not models.installed(catalogue.SPEECH):
        device.check()
    return device


class LiveJob(Job):
    def __init__(self, source: Source, options: Options, emit: Emit) -> None:
        super().__init__(options, emit)
        self._source = source
        self._paused = threading.Event()
        self._position = 0.0
        self._times_behind, self._busy_s, self._provisional = 0, 0.0, ""

    def pause(self, paused: bool) -> None:
        self._paused.set() if paused else self._paused.clear()

    def run(self) -> Transcript:
        title = f"{self._source.title} {time.strftime('%Y-%m-%d %H:%M')}".strip()
        with contextlib.ExitStack() as closing:
            self._record = record = Record(title, self.options, self._emit)
            closing.callback(record.close, finished=True)
            speech, subtitler = self._prepare(record)
            closing.callback(subtitler.close)
            self._recogniser = StreamingRecogniser(speech.model, hints(self.options.glossary))
            self._kept = closing.enter_context(KeptAudio(self.options.keep_audio, record, self._notify))
            capture = Capture(self._source, self._stop, self._paused, self._emit, lambda: self._recogniser.speaking)
            closing.callback(capture.join)
            closing.callback(self.stop)
            self._listen(capture, speech, subtitler)
            if capture.failure:
                raise capture.failure
        return Transcript(title, tuple(subtitler.lines))

    def _prepare(self, record: Record) -> tuple[Speech, Subtitler]:
        # The lecture will not wait for a download, so the built-in translator serves until the default arrives.
        fetch = not self.options.translator and models.is_untried(catalogue.TRANSLATOR)
        name = choice.BUILTIN if fetch else self.options.translator
        speech, translator = self._load(name, cores(), ENDPOINT_DEADLINE_S)
        if not self.options.speech_model:
            speech.fit_machine(self._progress, self._notify)
        self._announce(speech, translator)

        def upgrade() -> None:
            with contextlib.suppress(Cancelled):
                translator.model = choice.open_model("", self._progress, self._notify)
                self._announce(speech, translator)

        if fetch:
            threading.Thread(target=upgrade, name="download", daemon=True).start()
        return speech, self._subtitler(translator, record)

    def _listen(self, capture: Capture, speech: Speech, subtitler: Subtitler) -> None:
        applied, items = self.options, capture.take()
        if items[0] is not None:
            self._origin = capture.first_sample
            self._emit(Listening(self._source.name, self._origin))
        while True:
            if (options := self.options) is not applied:
                self._apply(options, applied, subtitler)
                applied = options
            for kind, group in itertools.groupby(items, type):
                run = list(group)
                if kind is np.ndarray:
                    self._hear(
                        np.concatenate([item for item in run if isinstance(item, np.ndarray)]), speech, subtitler
                    )
                    continue
                for item in run:
                    self._skip(item if isinstance(item, Skip) else Skip(0.0, lost=False), subtitler)
            if self.options.provisional and (text := self._recogniser.provisional) != self._provisional:
                self._provisional = text
                self._emit(Provisional(text))
            if items[-1] is None:
                return
            items = capture.take()

    def _apply(self, options: Options, old: Options, subtitler: Subtitler) -> None:
        if (options.ratio, options.reading_speed) != (old.ratio, old.reading_speed):
            subtitler.selector.budget = budget_of(options)
        if not options.keep_audio:
            self._kept.close()
        elif not old.keep_audio and options.store:
            self._notify("The audio will be kept from the next start.")
        if options.course != old.course:
            self._record.file_under(options.course)
        subtitler.translator.use_glossary(options.glossary)
        self._recogniser.hints = hints(options.glossary)

    def _hear(self, audio: Audio, speech: Speech, subtitler: Subtitler) -> None:
        self._kept.write(audio)
        backlog = len(audio) / SAMPLE_RATE
        self._times_behind = self._times_behind + 1 if backlog > _BEHIND_S else 0
        behind = self._times_behind >= _TIMES_BEHIND or backlog > LONGEST_BACKLOG_S
        if behind and not self._stop.is_set() and speech.step_down(self._progress, self._notify):
            self._recogniser.model, self._times_behind = speech.model, 0
            self._announce(speech, subtitler.translator)
        if backlog > LONGEST_BACKLOG_S:
            audio = audio[-round(LONGEST_BACKLOG_S / 2 * SAMPLE_RATE) :]
            self._advance(backlog - len(audio) / SAMPLE_RATE, True, subtitler)
        self._busy_s = max(backlog, self._busy_s - 0.02 * backlog)
        self._position += len(audio) / SAMPLE_RATE
        for sentence in self._recogniser.feed(audio, eager=self.options.provisional and self._busy_s < _SPARE_S):
            subtitler.add(sentence)

    def _skip(self, skip: Skip, subtitler: Subtitler) -> None:
        self._kept.skip(skip.seconds)
        self._advance(skip.seconds, skip.lost, subtitler)

    def _advance(self, seconds: float, lost: bool, subtitler: Subtitler) -> None:
        self._position += seconds
        for sentence in self._recogniser.flush(resume_at=self._position):
            subtitler.add(sentence)
        if lost:
            self._notify(f"{max(seconds, 1):.0f} s of audio were not heard.")
            subtitler.mark_gap(self._position - seconds, self._position)
