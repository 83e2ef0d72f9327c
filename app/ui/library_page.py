"""The Library place: past lectures by course, and a search through them all."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QInputDialog, QLineEdit, QSplitter, QTreeWidget, QTreeWidgetItem, QWidget

from app.library.store import Hit, Lecture
from app.pipeline.options import SUBTITLE_EXTENSIONS
from app.transcript import Transcript, clock
from app.ui.context import Context
from app.ui.feedback import Feedback
from app.ui.lecture_view import LectureView
from app.ui.lines_model import LinesModel
from app.ui.widgets import STRETCH, button, column, confirmed, label, padded, panel, row
from app.ui.words import tr

_TARGET = Qt.ItemDataRole.UserRole  # an item's lecture and line


class LibraryPage(QWidget):
    resume_wanted = Signal(list)  # the recording, and any subtitle file that stood in for recognition

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.current: Lecture | None = None
        self._courses: list[str] = []
        self.search = QLineEdit(
            placeholderText=tr("Search in Japanese or English"), clearButtonEnabled=True, maxLength=200
        )
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(0)
        self.tree.setItemsExpandable(False)
        self.feedback, self.lecture = (
            Feedback(),
            LectureView(context, tr("Every lecture is saved here, on this computer only.")),
        )
        self.name = label(role="heading")
        self.name.setMinimumWidth(1)
        self.rename, self.file_away = button(tr("Rename…"), self._rename), button(tr("Course…"), self._file_away)
        self.delete = button(tr("Delete…"), self._delete)
        self._actions = (self.rename, self.file_away, self.delete)
        split = QSplitter(childrenCollapsible=False, handleWidth=10)
        split.addWidget(panel(column(self.search, self.tree)))
        split.addWidget(panel(column(row(self.name, *self._actions, grow=self.name), self.lecture, grow=self.lecture)))
        split.setSizes([270, 620])
        self.setLayout(padded(column(row(label(tr("Library"), "title"), STRETCH), self.feedback, split, grow=split)))
        typing = QTimer(self, singleShot=True, interval=120)
        typing.timeout.connect(self.refresh)
        self.search.textChanged.connect(lambda: typing.start())
        self.tree.currentItemChanged.connect(self._choose)
        self._show(None)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if query := self.search.text().strip():
            self._ask("search", query, done=self._list_hits)
        else:
            self._ask("lectures", done=self._list_lectures)

    def _ask(self, method: str, *arguments: Any, done: Callable[[Any], object]) -> None:
        self._context.library.call(
            "lectures.ask", method, *arguments, event=self.feedback.report, done=done, failed=self.feedback.say
        )

    def _list_lectures(self, lectures: list[Lecture]) -> None:
        self._courses = sorted({each.course for each in lectures} | set(self._context.settings["glossaries"]) | {""})
        entries = [
            (
                each.course,
                each.course or tr("No course"),
                f"{each.title}\n{each.created:%Y-%m-%d} · {clock(each.seconds)}",
                each.id,
                -1,
            )
            for each in lectures
        ]
        self._list(entries, tr("No lectures yet"))

    def _list_hits(self, hits: list[Hit]) -> None:
        entries = [
            (h.lecture_id, h.title, f"{h.line.japanese}\n{h.line.text}".strip(), h.lecture_id, h.line.index)
            for h in hits
        ]
        self._list(entries, tr("Nothing found"))

    def _list(self, entries: list[tuple[Any, str, str, int, int]], empty: str) -> None:
        self.tree.clear()
        groups: dict[Any, QTreeWidgetItem] = {}
        for key, heading, text, lecture_id, line in entries:
            groups[key] = groups.get(key) or self._heading(heading)
            item = QTreeWidgetItem(groups[key], [text])
            item.setData(0, _TARGET, (lecture_id, line))
            if line < 0 and self.current and lecture_id == self.current.id:
                self.tree.setCurrentItem(item)
        if not entries:
            self._heading(empty)
        self.tree.expandAll()

    def _heading(self, text: str) -> QTreeWidgetItem:
        item, font = QTreeWidgetItem(self.tree, [text]), self.font()
        font.setBold(True)
        item.setFont(0, font)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        return item

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if target := item and item.data(0, _TARGET):
            self._open(*target)

    def _open(self, lecture_id: int, line: int = -1) -> None:
        self._context.library.call(
            "lectures.reopen", lecture_id, done=lambda found: self._show(found, line), failed=self.feedback.say
        )

    def _show(self, found: tuple[Lecture, Transcript] | None, line: int = -1) -> None:
        if found and line < 0 and self.current and _same_lecture(self.current, found[0]):  # keep the student's place
            self.current, self.lecture.title = found[0], found[0].title
            self.name.setText(found[0].title)
            return
        self.current, lines = found[0] if found else None, LinesModel(self._context)
        media = Path(name) if found and (name := found[0].audio or found[0].source) else None
        if found:
            lines.load(found[1].lines, found[0].id)
        self.name.setText(found[0].title if found else "")
        self.lecture.open(
            lines, self.name.text(), media if media and media.suffix.lower() not in SUBTITLE_EXTENSIONS else None
        )
        for action in self._actions:
            action.setEnabled(found is not None)
        if 0 <= line < len(lines.lines):
            self.lecture.player.seek(lines.lines[line].start)
            self.lecture.transcript.reveal(line)
        if found and found[0].source and not found[0].finished:
            files = [Path(name) for name in (found[0].audio, found[0].source) if name]
            self.lecture.feedback.say(
                tr("This recording is not finished."), (tr("Continue"), lambda: self.resume_wanted.emit(files))
            )
        else:
            self.lecture.feedback.say()
            self.lecture.translate_missing()

    def _change(self, method: str, value: str) -> None:
        assert self.current
        self._ask(method, self.current.id, value, done=lambda _: self.refresh())
        if self.search.text().strip():  # a list of hits does not choose the lecture again
            self._open(self.current.id)

    def _rename(self) -> None:
        title, given = QInputDialog.getText(self, tr("Rename…"), tr("Title"), text=self.name.text())
        if given and title.strip():
            self._change("rename", title.strip())

    def _file_away(self) -> None:
        now = self._courses.index(self.current.course) if self.current and self.current.course in self._courses else 0
        course, given = QInputDialog.getItem(self, tr("Course…"), tr("Course name"), self._courses, now)
        if given:
            self._change("set_course", course.strip())

    def _delete(self) -> None:
        lecture = self.current
        if lecture and confirmed(
            self, tr("Delete “{}” from the Library? This cannot be undone.", lecture.title), tr("Delete")
        ):
            self._show(None)
            self._ask("delete", lecture.id, done=lambda _: self.refresh())


def _same_lecture(old: Lecture, new: Lecture) -> bool:
    return replace(old, title=new.title, course=new.course) == new
