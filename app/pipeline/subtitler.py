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
        batch: int = 1,
    ) -> None:
        """Up to `batch` waiting lines are translated together: quicker in all, but the first waits for the rest."""
        self.lines = list(earlier)
        self.translator = translator
        self.selector = LiveSelector(ImportanceModel(options.importance_model), budget_of(options))
        self._record, self._emit, self._clock, self._batch = record, emit, clock, batch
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
        seconds = max(round(end - start), 1)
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
            while (jobs := self._take()) and not self._abandoned:
                self._translate({index - back for index, leans in jobs for back in range(1 + leans)})
                for index, leans in jobs:
                    self._emit(Translated(self.lines[index], self._clock(), self.lines[index - 1] if leans else None))
        except BaseException as error:  # the listener's own, such as a closed pipe: the job's thread raises it
            self._failure = error

    def _take(self) -> list[tuple[int, bool]]:
        """The most urgent lines, each with whether it has a lead-in. Empty at the end."""
        most = 1 if self.translator.is_remote else self._batch
        jobs: list[tuple[int, bool]] = []
        while len(jobs) < most and not (jobs and self._waiting.empty()):
            if (job := self._waiting.get())[0] == _END:
                self._waiting.put(job)
                break
            jobs.append(job[1:])
        return jobs

    def _translate(self, indices: set[int]) -> None:
        if not (lines := [self.lines[index] for index in sorted(indices) if not self.lines[index].japanese]):
            return
        answers, first = [line.text for line in lines], lines[0].index
        try:
            answers = self.translator.translate_all(answers, [x.text for x in self.lines[max(first - 3, 0) : first]])
        except RuntimeError as error:
            logging.getLogger(__name__).error("translation failed: %s", type(error).__name__)
            self._emit(Notice("A sentence could not be translated, so its English is shown."))
        for line, japanese in zip(lines, answers, strict=True):
            self.lines[line.index] = replace(line, japanese=japanese)
            self._record.add_japanese(self.lines[line.index])
