"""From sentences to subtitles: select, store, and translate on a thread that never holds recognition up."""

import logging
import queue
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from app.pipeline.events import Emit, Gap, Heard, Notice, Translated
from app.pipeline.options import Options
from app.pipeline.record import Record
from app.transcript import Line
from app.translation.translator import Translator
from asr.units import Sentence
from summarizer.budgets import READING_SPEED, Budget, ReadingSpeed, Share
from summarizer.importance import CONTEXT_SENTENCES, ImportanceModel
from summarizer.live import Decision, LiveSelector

_SHOWN, _HIDDEN, _END = range(3)


def budget_of(options: Options) -> Budget:
    return Share(options.ratio) if options.ratio else ReadingSpeed(options.reading_speed or READING_SPEED)


class Subtitler:
    def __init__(
        self,
        options: Options,
        translator: Translator,
        record: Record,
        emit: Emit,
        clock: Callable[[], float],
        earlier: Sequence[Line] = (),
    ) -> None:
        self.lines = list(earlier)
        self.translator = translator
        self.selector = LiveSelector(ImportanceModel(options.importance_model), budget_of(options))
        self._record, self._emit, self._clock = record, emit, clock
        self._waiting = queue.PriorityQueue[tuple[int, int, bool]]()  # urgency, line, whether it has a lead-in
        self._abandoned = False
        self._failure: BaseException | None = None
        for line in self.lines[-CONTEXT_SENTENCES:]:
            self.selector.decide(line.text, line.end)
        for line in self.lines:
            emit(Heard(line, clock()))
            self._waiting.put((_SHOWN if line.important else _HIDDEN, line.index, False))
        self._thread = threading.Thread(target=self._work, name="translation", daemon=True)
        self._thread.start()

    @property
    def untranslated(self) -> int:
        return 0 if self._failure else self._waiting.qsize()

    def add(self, sentence: Sentence) -> None:
        if self._failure:
            raise self._failure
        aside = sentence.language == "ja"  # the model cannot judge it, and the student can read it
        decision = Decision(True, 0.5) if aside else self.selector.decide(sentence.text, sentence.end)
        line = Line(
            len(self.lines), sentence.text, sentence.start, sentence.end, "", decision.shown, decision.importance
        )
        self._keep(line)
        self._emit(Heard(line, self._clock()))
        self._waiting.put((_SHOWN if line.important else _HIDDEN, line.index, decision.lead_in))

    def mark_gap(self, start: float, end: float) -> None:
        seconds = round(end - start)
        text, japanese = f"[{seconds} s of audio were not heard]", f"［音声が{seconds}秒抜けています］"
        self._keep(line := Line(len(self.lines), text, start, end, japanese, important=False, importance=0.0))
        self._emit(Gap(line))

    def close(self, translate_rest: bool = True) -> None:
        self._abandoned = not translate_rest
        self._waiting.put((_END, 0, False))
        self._thread.join()
        if self._failure and translate_rest:
            raise self._failure

    def _keep(self, line: Line) -> None:
        self._record.add(line)
        self.lines.append(line)

    def _work(self) -> None:
        try:
            while (job := self._waiting.get())[0] != _END and not self._abandoned:
                _, index, leans = job
                line, lead_in = self._translated(index), self._translated(index - 1) if leans else None
                self._emit(Translated(line, self._clock(), lead_in))
        except BaseException as error:  # the listener's own, such as a closed pipe: the job's thread raises it
            self._failure = error

    def _translated(self, index: int) -> Line:
        line = self.lines[index]
        if not line.japanese:
            try:
                japanese = self.translator.translate(line.text, [x.text for x in self.lines[max(index - 3, 0) : index]])
            except RuntimeError as error:
                logging.getLogger(__name__).error("translation failed: %s", type(error).__name__)
                self._emit(Notice("A sentence could not be translated, so its English is shown."))
                japanese = line.text
            self.lines[index] = line = replace(line, japanese=japanese)
            self._record.add_japanese(line)
        return line
