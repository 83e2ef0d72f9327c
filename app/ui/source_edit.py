"""The Text place's source, with its chosen sentences or its characters marked."""

from bisect import bisect_left
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Signal
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from app.service.summaries import CHOSEN, Mark
from app.ui.long_edit import LongEdit
from app.ui.theme import colour
from app.ui.words import tr

_GOLDEN_TURN = 0.381966  # each new hue falls in the widest gap left


def mark_colour(owner: int) -> QColor:
    if owner == CHOSEN:
        return colour("warm")
    hue, dark, deeper = (0.58 + owner * _GOLDEN_TURN) % 1, colour("base").lightnessF() < 0.5, owner // 5 % 2
    return QColor.fromHslF(hue, 0.5, 0.32 - 0.09 * deeper) if dark else QColor.fromHslF(hue, 0.8, 0.87 - 0.13 * deeper)


class SourceEdit(LongEdit):
    """Highlights only what is in sight: thousands at once would slow every repaint."""

    files_dropped = Signal(list)

    def __init__(self) -> None:
        super().__init__(editable=True)
        self.setPlaceholderText(tr("Paste English or Japanese text, or drop a file here."))
        self._marks: list[Mark] = []
        self._drawn: list[Mark] = []
        self.updateRequest.connect(self._draw)
        self.textChanged.connect(lambda: self.highlight([]))

    def highlight(self, marks: list[Mark]) -> None:
        self._marks = marks
        self._draw()

    def recolour(self) -> None:
        self._drawn = []
        self._draw()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]:
            self.files_dropped.emit(paths)
        elif text := source.text():
            self.insert(self.textCursor(), text.replace("\r\n", "\n"), self.ensureCursorVisible)

    def _draw(self) -> None:
        corners = (QPoint(0, 0), self.viewport().rect().bottomRight())
        first, last = (bisect_left(self._marks, (self.cursorForPosition(corner).position(),)) for corner in corners)
        if (visible := self._marks[max(first - 1, 0) : last + 1]) == self._drawn:
            return
        self._drawn, selections, marker = visible, [], QTextCharFormat()
        for start, end, owner in visible:
            marker.setBackground(mark_colour(owner))
            selection, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            selection.cursor, selection.format = cursor, marker
            selections.append(selection)
        self.setExtraSelections(selections)
