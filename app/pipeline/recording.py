"""Subtitle a recording as fast as possible, or an English subtitle file in place of recognition."""

import time
from collections.abc import Iterator
from pathlib import Path

from app.documents.cues import read_sentences
from app.pipeline.events import Emit
from app.pipeline.job import Job
from app.pipeline.options import SUBTITLE_EXTENSIONS, Options
from app.pipeline.record import Record
from app.pipeline.speech import Speech, hints
from app.transcript import Transcript
from app.translation.translator import Translator
from asr.batch import recognise
from asr.media import MediaFile
from asr.units import Audio, Sentence
from assets.runtime import cores

_ENDPOINT_DEADLINE_S = 30.0


class RecordingJob(Job):
    """One job can run several files in turn, and loads the models once."""

    _translation_workers, _translation_batch = cores(), 64

    def __init__(self, options: Options, emit: Emit, previous: "RecordingJob | None" = None) -> None:
        """`previous` lends its Whisper, if that is still the one wanted."""
        super().__init__(options, emit)
        self._wanted_speech = options.speech_model
        same = previous and previous._wanted_speech == options.speech_model
        self._speech: Speech | None = previous._speech if previous and same else None

    def run(self, path: Path, captions: Path | None = None) -> Transcript:
        """Raises Cancelled if stopped. The same call later continues from the last stored sentence."""
        captions = captions or (path if path.suffix.lower() in SUBTITLE_EXTENSIONS else None)
        written = read_sentences(captions) if captions else []
        media = None if captions else MediaFile(path)
        translator = self._models(speech=media is not None)
        self._origin = time.monotonic()
        record, finished = Record(path.stem, self.options, self._emit, captions or path), False
        record.audio = path if captions not in (None, path) else None
        try:
            subtitler = self._subtitler(translator, record, record.resume())
            try:
                done = subtitler.lines[-1].end if subtitler.lines else 0.0
                sentences = (Sentence(line.text, line.start, line.end) for line in written if line.end > done)
                for sentence in self._recognised(media, done) if media else sentences:
                    subtitler.add(sentence)
                    if written:
                        self._progress(f"Subtitling {path.name}", sentence.end / (written[-1].end or 1))
                    while subtitler.untranslated > self._translation_batch and not self._stop.wait(0.01):
                        pass
                finished = True
            finally:
                subtitler.close(translate_rest=finished)
        finally:
            record.close(finished)
        if media and media.damaged:
            self._notify(f"Part of {path.name} is damaged. What could be read was subtitled.")
        if not subtitler.lines:
            self._notify(f"No speech was found in {path.name}.")
        return Transcript(path.stem, tuple(subtitler.lines))

    def _models(self, speech: bool) -> Translator:
        if speech and not self._speech:
            self._speech, self._translator = self._load(self.options.translator, 1, _ENDPOINT_DEADLINE_S)
        self._translator = self._translator or self._open_translator(self.options.translator, _ENDPOINT_DEADLINE_S)
        self._announce(self._speech, self._translator)
        return self._translator

    def _recognised(self, media: MediaFile, start: float) -> Iterator[Sentence]:
        def blocks() -> Iterator[Audio]:
            for position, block in media.timed(start):
                self._progress(
                    f"Subtitling {media.path.name}", min(position / media.seconds, 1) if media.seconds else None
                )
                yield block

        assert self._speech
        return recognise(self._speech.model, blocks(), cores(), hints(self.options.glossary), start)
