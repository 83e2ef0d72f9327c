"""What every page shares: the settings, the course's glossary, and the lasting child processes."""

from PySide6.QtCore import QObject, Signal

from app.glossary.terms import Glossary
from app.pipeline.options import Options
from app.ui.settings import Settings
from app.ui.worker import Worker

_AMOUNTS = (0.25, 0.4, None, 0.85, 1.0)  # shares of the words; None follows the reading speed


class Context(QObject):
    options_changed = Signal()
    line_changed = Signal(int, int, dict)  # lecture, line, fields

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.glossary = Glossary()
        self.library, self.texts = Worker(self), Worker(self)
        settings.changed.connect(self._follow)
        self._follow("course")

    @property
    def typed_glossary(self) -> str:
        return str(self.settings["glossaries"].get(self.settings["course"], ""))

    def options(self) -> Options:
        settings = self.settings
        return Options(
            speech_model=settings["speech_model"],
            translator=settings["translator"],
            glossary=self.glossary,
            ratio=_AMOUNTS[settings["amount"]],
            reading_speed=settings["reading_speed"],
            provisional=settings["provisional"],
            course=settings["course"],
            keep_audio=settings["keep_audio"],
        )

    def close(self) -> None:
        for worker in self.findChildren(Worker):
            worker.close()

    def _follow(self, name: str) -> None:
        if name in ("course", "glossaries") and (typed := self.typed_glossary):
            self.library.call("texts.glossary", typed, done=lambda parsed: self._use(*parsed))
        elif name in ("course", "glossaries"):
            self._use(Glossary(), "")
        elif name in ("amount", "reading_speed", "provisional", "translator", "keep_audio"):
            self.options_changed.emit()

    def _use(self, glossary: Glossary, typed: str) -> None:
        if typed == self.typed_glossary:  # else the course has changed since it was asked for
            self.glossary = glossary
            self.options_changed.emit()
