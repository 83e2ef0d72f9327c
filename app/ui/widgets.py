"""Short ways to make and arrange ordinary widgets. Text given to them is always shown as plain text."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from app.ui.words import tr

STRETCH = None
Part = QWidget | QLayout | None
Box = TypeVar("Box", bound=QBoxLayout)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def button(text: str, action: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    made.setToolTip(tip)
    made.clicked.connect(lambda: action())
    return made


def choices(options: Mapping[str, object], current: object = None) -> QComboBox:
    made = QComboBox()
    for text, value in options.items():
        made.addItem(text, value)
    made.setCurrentIndex(next((n for n, value in enumerate(options.values()) if value == current), 0))
    return made


def row(*parts: Part, grow: Part = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, grow)


def column(*parts: Part, grow: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, grow)


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def padded(layout: Box, margin: int = 20) -> Box:
    layout.setContentsMargins(margin, margin * 4 // 5, margin, margin * 4 // 5)
    return layout


def framed(name: str, layout: QBoxLayout) -> QFrame:
    """A rounded box, hidden at first, that the style sheet colours by its name."""
    made = QFrame()
    made.setObjectName(name)
    made.setLayout(padded(layout, 12))
    made.hide()
    return made


def confirmed(parent: QWidget, question: str, action: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Yoten", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    yes = box.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return box.clickedButton() is yes


class DropTarget(QWidget):
    """A page that takes dropped files."""

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)

    def open_files(self, paths: list[Path]) -> None:
        raise NotImplementedError

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])


def _filled(layout: Box, parts: tuple[Part, ...], grow: Part) -> Box:
    layout.setSpacing(10)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout
