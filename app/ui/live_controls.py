"""Choose the input, then start, pause and stop. Alone, this is the small control window of `yoten live`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QProgressBar, QPushButton, QWidget

from app.pipeline import events
from app.pipeline.options import DEMO, Input, Options
from app.ui.context import Context
from app.ui.feedback import Feedback
from app.ui.live_session import LiveSession
from app.ui.widgets import button, column, row
from app.ui.words import tr
from assets import catalogue


class InputPicker(QComboBox):
    """Microphones are looked for whenever it opens, so one that was just plugged in appears."""

    def __init__(self, context: Context, chosen: Input) -> None:
        super().__init__(
            minimumContentsLength=18, sizeAdjustPolicy=self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.setAccessibleName(tr("Input"))
        self._context = context
        self._inputs = [chosen]
        self._list([], chosen)

    @property
    def chosen(self) -> Input:
        return self._inputs[self.currentIndex()]

    def showPopup(self) -> None:
        self._context.library.call("jobs.microphones", done=lambda names: self._list(names, self.chosen))
        super().showPopup()

    def _list(self, microphones: list[str], chosen: Input) -> None:
        named = {
            Input(): tr("Microphone"),
            Input("system"): tr("Computer audio (Zoom, video)"),
            Input("both"): tr("Computer audio and microphone"),
            DEMO: tr("Demo lecture (synthetic voice)"),
        } | {Input("microphone", name): name for name in microphones}
        named.setdefault(chosen, Path(chosen.name).name if chosen.mode == "file" else chosen.name)
        if list(named) != self._inputs:
            self._inputs = list(named)
            self.clear()
            self.addItems(list(named.values()))
            self.setCurrentIndex(self._inputs.index(chosen))
            if self.view().isVisible():
                super().showPopup()  # to fit the longer list


def action_button(session: LiveSession, key: str) -> QPushButton:
    action = session.actions[key]
    made = button(action.iconText(), action.trigger, tip=action.toolTip())
    made.setCheckable(action.isCheckable())
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    action.toggled.connect(made.setChecked)
    return made


class LiveControls(QWidget):
    def __init__(self, context: Context, session: LiveSession, chosen: Input, options: Callable[[], Options]) -> None:
        super().__init__()
        self._context, self._session, self._options = context, session, options
        self.picker, self.feedback = InputPicker(context, chosen), Feedback()
        self.start = button(tr("Start"), self.toggle, "primary")
        self.start.setMinimumWidth(110)
        self.meter = QProgressBar(textVisible=False, maximum=100, value=0)
        self.meter.setObjectName("meter")
        self.meter.setAccessibleName(tr("Input level"))
        self.meter.setMinimumWidth(90)
        controls = row(self.start, action_button(session, "p"), self.picker, self.meter, grow=self.meter)
        controls.setStretchFactor(self.picker, 2)
        self.setLayout(column(controls, self.feedback))
        session.state_changed.connect(self._show_state)
        session.happened.connect(self._show_event)
        session.ended.connect(self._show_end)
        session.lines.failed.connect(self.feedback.say)

    def toggle(self) -> None:
        if self._session.state != "stopped":
            self._session.stop()
            return
        self.feedback.say()
        self.feedback.cancel_action = self._session.stop
        chosen, options = self.picker.chosen, self._options()
        self._session.start(chosen, replace(options, store=False, keep_audio=False) if chosen == DEMO else options)

    def _show_state(self) -> None:
        state = self._session.state
        self.start.setText(tr("Start") if state == "stopped" else tr("Stop"))
        self.start.setEnabled(state != "stopping")
        self.picker.setEnabled(state == "stopped")
        self.meter.setValue(0)
        self.feedback.rest()
        self.feedback.cancel.setVisible(state != "listening")  # a download goes on beside the lecture

    def _show_event(self, event: events.Event) -> None:
        self.feedback.report(event)
        if isinstance(event, events.Level):
            self.meter.setValue(round(100 * event.loudness))
        elif isinstance(event, events.Models):
            self.feedback.rest()
        elif isinstance(event, events.Notice) and event.text.startswith(catalogue.TRANSLATOR):
            self.feedback.say(event.text, (tr("Try again"), self._fetch_translator))

    def _show_end(self, failure: str) -> None:
        if failure:
            self.feedback.say(failure)

    def _fetch_translator(self) -> None:
        def done(_: None) -> None:
            self.feedback.say(tr("The translator is ready. It will be used from the next start."))

        self.feedback.run(self._context.texts, tr("Starting"), "texts.fetch_translator", done=done)
