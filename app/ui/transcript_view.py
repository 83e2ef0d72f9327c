"""A bilingual transcript. Only the rows in sight are measured, so a long one costs no more than a short one."""

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from app.transcript import Line, clock
from app.ui.lines_model import Index, LinesModel
from app.ui.theme import colour

_GUTTER, _MARGIN = 74, 7
_WRAP = Qt.TextFlag.TextWordWrap


class TranscriptView(QTableView):
    def __init__(self, lines: LinesModel, placeholder: str = "") -> None:
        super().__init__(showGrid=False)
        self._placeholder = placeholder
        self._following = False
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit)
        self.setItemDelegate(_Row(self))
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(62)
        self.verticalHeader().hide()
        bar = self.verticalScrollBar()
        bar.valueChanged.connect(self._refit)
        bar.actionTriggered.connect(lambda: self.follow(bar.sliderPosition() >= bar.maximum() - 4))
        bar.rangeChanged.connect(lambda _, most: bar.setValue(most if self._following else bar.value()))
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))  # which hides its handle
        bar.setEnabled(False)
        self.show_lines(lines)

    def show_lines(self, lines: LinesModel) -> None:
        self.lines = lines
        self.setModel(lines)
        for signal in (lines.rowsInserted, lines.dataChanged, lines.modelReset):
            signal.connect(self._refit, Qt.ConnectionType.UniqueConnection)
        self._refit()

    def set_placeholder(self, text: str) -> None:
        self._placeholder = text
        self.viewport().update()

    def follow(self, wanted: bool) -> None:
        """Keep the newest line in sight, until the user scrolls away."""
        self._following = wanted

    def reveal(self, row: int) -> None:
        self.follow(False)
        self.selectRow(row)
        for _ in range(2):  # rows take their true heights only once they are in sight
            self.scrollTo(self.lines.index(row), self.ScrollHint.PositionAtCenter)
            self._fit()

    def _refit(self) -> None:
        self._fitting.start()

    def _fit(self) -> None:
        row, width = max(self.rowAt(0), 0), self.viewport().width()
        while row < len(self.lines.lines) and self.rowViewportPosition(row) < self.viewport().height():
            self.setRowHeight(
                row, sum(height for *_, height in _parts(self.lines.lines[row], self.font(), width)) + 2 * _MARGIN
            )
            row += 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            chosen = [self.lines.lines[row] for row in sorted(index.row() for index in self.selectedIndexes())]
            QGuiApplication.clipboard().setText("\n".join(f"{line.japanese}\n{line.text}".strip() for line in chosen))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines.lines:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("faint"))
                area = self.viewport().rect().adjusted(40, 0, -40, 0)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter | _WRAP, self._placeholder)


def _parts(line: Line, base: QFont, width: int) -> list[tuple[str, QFont, str, int]]:
    """Text, font, colour and height: the Japanese, then the English."""
    large = QFont(base)
    large.setPixelSize(16 if line.important else 14)
    small = QFont(base)
    small.setPixelSize(13)
    texts = [(line.japanese or "…", large, "text"), *[(line.text, small, "faint")] * (line.text != line.japanese)]
    room = QRect(0, 0, width - _GUTTER - _MARGIN, 0)
    return [
        (text, font, shade if line.important else "dimmed", QFontMetrics(font).boundingRect(room, _WRAP, text).height())
        for text, font, shade in texts
    ]


class _Row(QStyledItemDelegate):
    def __init__(self, view: TranscriptView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, area = self._view.lines.lines[index.row()], option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, colour("selected"))
        if line.important:
            painter.fillRect(
                area.x() + _GUTTER - 11, area.y() + _MARGIN + 2, 3, area.height() - 2 * _MARGIN - 2, colour("accent")
            )
        top = area.y() + _MARGIN
        painter.setFont(self._view.font())
        painter.setPen(colour("bookmark" if line.bookmarked else "dimmed"))
        stamp = clock(line.start) + "\n★" * line.bookmarked
        painter.drawText(QRect(area.x(), top, _GUTTER - 19, area.height()), Qt.AlignmentFlag.AlignRight, stamp)
        for text, font, shade, height in _parts(line, self._view.font(), area.width()):
            painter.setFont(font)
            painter.setPen(colour(shade))
            painter.drawText(QRect(area.x() + _GUTTER, top, area.width() - _GUTTER - _MARGIN, height), _WRAP, text)
            top += height
