"""One lecture's lines as a Qt model. The user's changes go to the library, and to any other view of the lecture."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from app.pipeline import events
from app.transcript import Line
from app.ui.context import Context

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class LinesModel(QAbstractListModel):
    failed = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.lecture_id: int | None = None
        self.unsaved = False
        self._context = context
        context.line_changed.connect(self._follow)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        line = self.lines[index.row()]
        return f"{line.japanese}\n{line.text}" if role == Qt.ItemDataRole.AccessibleTextRole else None

    def load(self, lines: Sequence[Line] = (), lecture_id: int | None = None) -> None:
        self.beginResetModel()
        self.lines, self.lecture_id, self.unsaved = list(lines), lecture_id, False
        self.endResetModel()

    def apply(self, event: events.Event) -> None:
        match event:
            case events.Stored(lecture_id, whole):
                self.lecture_id, self.unsaved = lecture_id, not whole
            case events.Heard(line) | events.Gap(line):
                self.beginInsertRows(_ROOT, len(self.lines), len(self.lines))
                self.lines.append(line)
                self.endInsertRows()
            case events.Translated(line) if not self.lines[line.index].japanese:  # what is shown never changes
                if self.lines[line.index].text == line.text:  # else corrected meanwhile
                    self._set(line.index, {"japanese": line.japanese})

    def change(self, row: int, **fields: object) -> None:
        self._set(row, fields)
        if self.lecture_id:
            self._context.library.call("lectures.change", self.lecture_id, row, fields, failed=self.failed.emit)
            self._context.line_changed.emit(self.lecture_id, row, fields)

    def _follow(self, lecture_id: int, row: int, fields: dict[str, Any]) -> None:
        if lecture_id == self.lecture_id and row < len(self.lines):
            self._set(row, fields)

    def _set(self, row: int, fields: dict[str, Any]) -> None:
        self.lines[row] = replace(self.lines[row], **fields)
        self.dataChanged.emit(self.index(row), self.index(row))
