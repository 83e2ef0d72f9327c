"""The Recordings place: a queue of files, each shown as its sentences arrive."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem

from app.pipeline import events
from app.pipeline.options import SUBTITLE_EXTENSIONS, Options
from app.ui.context import Context
from app.ui.feedback import Feedback
from app.ui.lecture_view import LectureView
from app.ui.lines_model import LinesModel
from app.ui.widgets import STRETCH, DropTarget, button, column, label, padded, row
from app.ui.words import tr
from app.ui.worker import Call, Worker

_MEDIA = "*.wav *.mp3 *.m4a *.flac *.ogg *.opus *.mp4 *.mov *.mkv *.webm"


@dataclass(eq=False)
class _Recording:
    path: Path
    captions: Path | None
    lines: LinesModel
    item: QListWidgetItem
    call: Call | None = None  # while it waits or runs
    progress: events.Working | None = None
    message: str = ""
    finished: bool = False


class RecordingsPage(DropTarget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._worker = context, Worker(context, lasting=False)
        self.recordings: list[_Recording] = []
        self.files = QListWidget()
        self.files.hide()
        self.files.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.files.setFixedWidth(210)
        self.files.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.feedback = Feedback()
        invitation = (
            tr("Drop audio or video files here.")
            + "\n"
            + tr("Drop English subtitles (SRT or VTT) with them to skip recognition.")
        )
        self.lecture = LectureView(context, invitation)
        heading = row(label(tr("Recordings"), "title"), STRETCH, button(tr("Open files…"), self._browse, "primary"))
        shown = column(self.feedback, self.lecture, grow=self.lecture)
        body = row(self.files, shown, grow=shown)
        self.setLayout(padded(column(heading, body, grow=body)))
        context.options_changed.connect(self._follow_settings)
        self.files.currentRowChanged.connect(self._select)

    @property
    def busy(self) -> bool:
        return any(recording.call for recording in self.recordings)

    def open_files(self, paths: list[Path]) -> None:
        """A subtitle file that is named after a recording, or is alone with one, stands in for its recognition."""
        captions = [path for path in paths if path.suffix.lower() in SUBTITLE_EXTENSIONS]
        media = [path for path in paths if path not in captions]
        pairs: dict[Path, Path | None] = dict.fromkeys(media)
        for caption in reversed(captions):
            if owners := [path for path in media if len(paths) == 2 or caption.name.startswith(f"{path.stem}.")]:
                pairs[max(owners, key=lambda path: len(path.stem))] = caption  # week1.2.srt is not week1.mp4's
        pairs |= {path: None for path in captions if path not in pairs.values()}
        for n, (path, text) in enumerate(pairs.items()):
            recording = next((each for each in self.recordings if (each.path, each.captions) == (path, text)), None)
            if not recording:
                self.recordings.append(
                    recording := _Recording(path, text, LinesModel(self._context), QListWidgetItem(self.files))
                )
            if not recording.call and not recording.finished:
                self._start(recording)
            if n == 0:
                self.files.setCurrentItem(recording.item)
        self.files.setVisible(bool(self.recordings))

    def _follow_settings(self) -> None:
        for call in filter(None, (recording.call for recording in self.recordings)):
            call.command("change", self._options())

    def _options(self) -> Options:
        return replace(self._context.options(), ratio=None)  # the slider is Live's, and cannot be seen from here

    def _browse(self) -> None:
        kinds = f"{tr('Recordings')} ({_MEDIA} *.srt *.vtt);;{tr('All files')} (*)"
        self.open_files([Path(name) for name in QFileDialog.getOpenFileNames(self, tr("Open files…"), "", kinds)[0]])

    def _start(self, recording: _Recording) -> None:
        recording.lines.load()
        recording.message, recording.progress = "", events.Working(tr("Waiting"), None)
        recording.call = self._worker.call(
            "jobs.recording",
            *(recording.path, recording.captions, self._options()),
            event=partial(self._handle, recording),
            done=lambda _: self._end(recording, recording.message, finished=True),
            failed=partial(self._end, recording),
        )
        self._show(recording, tr("Waiting"))
        self._select()

    def _handle(self, recording: _Recording, event: events.Event) -> None:
        recording.lines.apply(event)
        if isinstance(event, events.Working):
            recording.progress = event
            self._show(recording, f"{event.share:.0%}" if event.share is not None else tr("Starting"))
        elif isinstance(event, events.Notice):
            recording.message = event.text
            self._show_message(recording)

    def _end(self, recording: _Recording, message: str, finished: bool = False) -> None:
        recording.call, recording.progress, recording.message, recording.finished = None, None, message, finished
        count = len(recording.lines.lines)
        self._show(recording, tr("{} sentences", count) if finished else tr("Failed") if message else tr("Stopped"))
        self._show_message(recording)

    def _is_current(self, recording: _Recording) -> bool:
        return self.files.currentItem() is recording.item

    def _show(self, recording: _Recording, state: str) -> None:
        recording.item.setText(f"{recording.path.name}\n{state}")
        if self._is_current(recording):
            self._show_progress(recording)

    def _show_progress(self, recording: _Recording) -> None:
        if recording.call and recording.progress:
            self.feedback.cancel_action = recording.call.cancel
            self.feedback.report(recording.progress)
        else:
            self.feedback.rest()

    def _show_message(self, recording: _Recording) -> None:
        if self._is_current(recording) and (recording.call or recording.finished):
            self.feedback.say(recording.message)
        elif self._is_current(recording):
            self.feedback.say(recording.message or tr("Stopped"), (tr("Continue"), lambda: self._start(recording)))

    def _select(self) -> None:
        if self.files.currentRow() >= 0:
            recording = self.recordings[self.files.currentRow()]
            playable = None if recording.path.suffix.lower() in SUBTITLE_EXTENSIONS else recording.path
            self.lecture.transcript.set_placeholder("")
            self.lecture.open(recording.lines, recording.path.stem, playable)
            if recording.finished:
                self.lecture.translate_missing()
            self._show_progress(recording)
            self._show_message(recording)
