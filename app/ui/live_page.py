"""The Live place: the controls, how much to show, the course, and the running transcript."""

import time
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFrame, QSlider

from app.pipeline import events
from app.pipeline.options import Input
from app.transcript import Line, Transcript, clock
from app.ui.context import Context
from app.ui.export_dialog import ExportDialog
from app.ui.glossary_dialog import GlossaryDialog
from app.ui.live_controls import LiveControls, action_button
from app.ui.live_session import LiveSession
from app.ui.settings import RANGES
from app.ui.transcript_view import TranscriptView
from app.ui.widgets import STRETCH, DropTarget, button, column, framed, label, padded, row
from app.ui.words import tr
from assets.catalogue import BUILTIN

_LINGER_MS = 8000


class LivePage(DropTarget):
    def __init__(self, context: Context, session: LiveSession) -> None:
        super().__init__()
        self._context, self._session, settings = context, session, context.settings
        self._delay: float | None = None
        self._state, self._linger = session.state, QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(session.overlay.put_away)
        remembered = settings["input"]
        known = len(remembered) == 2 and remembered[0] in ("microphone", "system", "both")
        self.controls = LiveControls(context, session, Input(*remembered) if known else Input(), context.options)
        self.amount = QSlider(Qt.Orientation.Horizontal)
        self.amount.setRange(*RANGES["amount"])
        self.amount.setPageStep(1)
        self.amount.setValue(settings["amount"])
        self.amount.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.amount.setFixedWidth(150)
        self.amount.setToolTip(tr("The middle follows your reading speed."))
        self.amount.valueChanged.connect(lambda value: settings.__setitem__("amount", value))
        self.course = QComboBox(minimumContentsLength=12)
        self.course.activated.connect(self._choose_course)
        self.transcript = TranscriptView(session.lines)
        self.missed = label(wrap=True)
        heading = row(label(tr("What did I miss?"), "heading"), STRETCH, button(tr("Close"), lambda: self._card.hide()))
        self._card: QFrame = framed("card", column(heading, self.missed))
        self.provisional, self.status = label(role="faint"), label(role="faint")
        self.provisional.setMinimumWidth(1)
        self.status.setMinimumWidth(1)
        amount = [label(tr("Key points"), "faint"), self.amount, label(tr("Everything"), "faint")]
        choosing = row(*amount, STRETCH, self.course, button(tr("Glossary…"), self.edit_glossary))
        self.export = button(tr("Export…"), self._export)
        actions = row(*(action_button(session, key) for key in "mbu"), STRETCH, self.export)
        parts = (self.controls, choosing, self.transcript, self.provisional, self._card, actions, self.status)
        self.setLayout(padded(column(label(tr("Live"), "title"), *parts, grow=self.transcript)))
        self._list_courses()
        self._show_state()
        settings.changed.connect(self._list_courses)
        context.options_changed.connect(session.follow_settings)
        session.happened.connect(self._show_event)
        session.caught_up.connect(self._show_missed)
        session.state_changed.connect(self._show_state)

    def edit_glossary(self, new: bool = False) -> GlossaryDialog:
        dialog = GlossaryDialog(self, self._context, new)
        dialog.finished.connect(self._list_courses)
        dialog.open()
        return dialog

    def open_files(self, paths: list[Path]) -> None:
        self.edit_glossary().add_file(paths[0])

    def _export(self) -> None:
        title = time.strftime("%Y-%m-%d %H:%M")
        ExportDialog(self, self._context, Transcript(title, tuple(self._session.lines.lines))).open()

    def _list_courses(self) -> None:
        settings = self._context.settings
        self.course.clear()
        for name in sorted({"", settings["course"], *settings["glossaries"]}):
            self.course.addItem(name or tr("No course"), name)
        self.course.addItem(tr("New course…"))
        self.course.setCurrentIndex(self.course.findData(settings["course"]))

    def _choose_course(self) -> None:
        if (name := self.course.currentData()) is None:
            self.edit_glossary(new=True)
        else:
            self._context.settings["course"] = name

    def _show_state(self) -> None:
        state, chosen = self._session.state, self.controls.picker.chosen
        if state == "starting":
            self._linger.stop()
            self._card.hide()
            self._delay = None
            self.transcript.follow(True)
            if chosen.mode != "file":
                self._context.settings["input"] = [chosen.mode, chosen.name]
        elif state == "stopped":
            # When it ends unasked, the overlay may be all that the student can see of Yoten.
            self._linger.start() if self._state == "listening" else self._session.overlay.put_away()
            self.provisional.clear()
        invitation = (
            tr("Press Start, and the key points appear in Japanese over your other windows."),
            tr("To try it now, choose the demo lecture as the input."),
        )
        waiting = {"starting": tr("Starting"), "listening": tr("Listening"), "stopped": "\n".join(invitation)}
        self.transcript.set_placeholder(waiting.get(state, ""))
        self._state = state
        self._show_status()

    def _show_event(self, event: events.Event) -> None:
        if isinstance(event, events.Provisional):
            self.provisional.setText(
                self.fontMetrics().elidedText(event.text, Qt.TextElideMode.ElideLeft, self.provisional.width())
            )
        elif isinstance(event, events.Translated) and event.line.important:
            self._delay = max(event.at - event.line.end, 0)
        if isinstance(event, events.Translated | events.Models):
            self._show_status()

    def _show_status(self) -> None:
        session = self._session
        self.export.setEnabled(bool(session.lines.lines))
        if session.state != "listening":
            saved = tr("Saved in the Library.") if session.lines.lecture_id else ""
            self.status.setText(tr("This lecture was not saved. Export it now.") if session.lines.unsaved else saved)
            return
        translator = tr("built-in") if session.models.translator == BUILTIN else session.models.translator
        delay = [tr("Delay {} s", f"{self._delay:.1f}")] if self._delay is not None else []
        self.status.setText(
            "  ·  ".join([*delay, tr("Speech: {}", session.models.speech), tr("Translator: {}", translator)])
        )

    def _show_missed(self, lines: list[Line]) -> None:
        self.missed.setText("\n".join(f"{clock(line.start)}　{line.japanese}" for line in lines) or tr("Nothing yet"))
        self._card.show()
