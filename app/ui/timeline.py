"""Importance along a lecture, with the playing position. Click or drag to move."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.transcript import Line
from app.ui.theme import colour

_BAR = 3  # pixels


class Timeline(QWidget):
    moved = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(42)
        self.lines: list[Line] = []
        self.position = self.duration = 0.0

    @property
    def _length(self) -> float:
        return max(self.duration, self.lines[-1].end if self.lines else 0, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, height = self.width() / self._length, self.height() - 6
        bars: dict[int, Line] = {}
        for line in self.lines:
            for bar in range(int(line.start * scale / _BAR), int(line.end * scale / _BAR) + 1):
                if bar not in bars or line.importance > bars[bar].importance:
                    bars[bar] = line
        shades = {True: colour("accent"), False: colour("disabled")}
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, colour("line"))
            for bar, line in bars.items():
                tall = 3 + (height - 3) * line.importance
                painter.fillRect(QRectF(bar * _BAR, self.height() - tall, _BAR - 1, tall), shades[line.important])
            for line in (line for line in self.lines if line.bookmarked):
                painter.fillRect(QRectF(line.start * scale, 0, 5, 5), colour("bookmark"))
            painter.fillRect(QRectF(self.position * scale, 0, 2, self.height()), colour("text"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.moved.emit(min(max(event.position().x() / self.width(), 0), 1) * self._length)

    mouseMoveEvent = mousePressEvent
