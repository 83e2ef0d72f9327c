"""A strip that shows a message, and a job's progress with Cancel. It takes no room when there is neither."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from app.pipeline.events import Event, Notice, Working
from app.ui.widgets import button, column, framed, label, panel, row
from app.ui.words import tr, tr_message
from app.ui.worker import Worker
from assets import catalogue

_repeated: set[str] = set()  # every job says why it has the built-in translator, and once is enough


class Feedback(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.message, self.activity = label(wrap=True), label(role="faint")
        self._remedy: Callable[[], object] = lambda: None
        self.cancel_action: Callable[[], object] = lambda: None
        self._abandon: Callable[[], None] | None = None  # while a call of `run` is unanswered
        self.remedy = button("", lambda: self._remedy())
        self.cancel = button(tr("Cancel"), lambda: self.cancel_action())
        self._bar = QProgressBar(textVisible=False)
        self._banner = framed(
            "banner", row(self.message, self.remedy, button(tr("Close"), self.say), grow=self.message)
        )
        self._working = panel(row(self.activity, self._bar, self.cancel, grow=self._bar))
        self.setLayout(column(self._banner, self._working))
        self.rest()

    def say(self, message: str = "", remedy: tuple[str, Callable[[], object]] | None = None) -> None:
        self.message.setText(tr_message(message))
        self.remedy.setVisible(remedy is not None)
        if remedy:
            self.remedy.setText(remedy[0])
            self._remedy = remedy[1]
        self._show(self._banner, bool(message))

    def report(self, event: Event) -> None:
        if isinstance(event, Notice):
            if event.text not in _repeated:
                self.say(event.text)
            if event.text.startswith(catalogue.TRANSLATOR):
                _repeated.add(event.text)
        elif isinstance(event, Working):
            self.activity.setText(
                self.fontMetrics().elidedText(tr_message(event.activity), Qt.TextElideMode.ElideMiddle, 360)
            )
            self._bar.setRange(0, 0 if event.share is None else 1000)
            self._bar.setValue(round(1000 * (event.share or 0)))
            self._show(self._working, True)

    def rest(self) -> None:
        self._show(self._working, False)

    def run(
        self,
        worker: Worker,
        activity: str,
        name: str,
        *arguments: Any,
        done: Callable[[Any], object],
        event: Callable[[Any], object] | None = None,
        abandoned: Callable[[], object] = lambda: None,
    ) -> None:
        """Make a call in place of the last, with its progress and any failure shown here."""

        def settle() -> None:
            self._abandon = None
            self.rest()

        def finished(result: object) -> None:
            settle()
            done(result)

        def failed(message: str) -> None:
            settle()
            self.say(message)
            abandoned()

        def abandon() -> None:
            worker.abandon(call)
            failed("")

        self.abandon()
        self.say()
        self.report(Working(activity, None))
        call = worker.call(name, *arguments, event=event or self.report, done=finished, failed=failed)
        self._abandon, self.cancel_action = abandon, self.abandon

    def abandon(self) -> None:
        """Cancel the call at once: an answer that is already on its way is ignored."""
        if self._abandon:
            self._abandon()

    def _show(self, part: QWidget, visible: bool) -> None:
        part.setVisible(visible)
        if self.parentWidget() or not visible:  # a widget with no parent would open as a window
            self.setVisible(not (self._banner.isHidden() and self._working.isHidden()))
