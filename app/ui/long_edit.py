"""A text box that takes megabytes a piece at a time, so that the window and the overlay keep moving."""

import re
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

_PIECE = 50_000  # characters
_MOST_UNDONE = 500_000  # characters; removing more than this is quick only if Undo need not bring it back
_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z]{4}[.?!]) (?=[A-Z])")


class LongEdit(QPlainTextEdit):
    def __init__(self, editable: bool = False) -> None:
        super().__init__(readOnly=not editable, undoRedoEnabled=editable)
        self._editable = editable
        self._step: Callable[[], None] = lambda: None
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(lambda: self._step())

    def replace(self, text: str, then: Callable[[], object] = lambda: None) -> None:
        if self.document().characterCount() > _MOST_UNDONE:
            self.clear()
        (cursor := self.textCursor()).select(QTextCursor.SelectionType.Document)
        self.insert(cursor, text, then)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def insert(self, cursor: QTextCursor, text: str, then: Callable[[], object], start: int = 0) -> None:
        """One step for Undo. It takes the place of an insertion that is still under way."""
        piece, more = text[start : start + _PIECE], start + _PIECE < len(text)
        self.setReadOnly(more or not self._editable)
        cursor.joinPreviousEditBlock() if start else cursor.beginEditBlock()
        cursor.insertText(_with_a_break(piece) if more else piece)
        cursor.endEditBlock()
        if more:
            self._step = lambda: self.insert(cursor, text, then, start + _PIECE)
            self._next.start()
        else:
            self._next.stop()
            self._step = lambda: None
            then()


def _with_a_break(piece: str) -> str:
    """Qt lays out a whole paragraph at each key press. The length stays, so places in the text still hold."""
    return piece if "\n" in piece else _BETWEEN_SENTENCES.sub("\n", piece, count=1)
