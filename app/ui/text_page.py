"""The Text place: a source with the chosen sentences highlighted, beside its summary."""

from bisect import bisect_left
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Signal
from PySide6.QtGui import QGuiApplication, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QTextEdit, QVBoxLayout

from app.service.texts import Summarised
from app.ui.context import Context
from app.ui.feedback import Feedback
from app.ui.theme import colour
from app.ui.widgets import STRETCH, DropTarget, button, choices, column, label, padded, panel, row
from app.ui.words import tr


class SourceEdit(QPlainTextEdit):
    """Highlights only what is in sight: thousands at once would slow every repaint."""

    files_dropped = Signal(list)

    def __init__(self) -> None:
        super().__init__(placeholderText=tr("Paste English or Japanese text, or drop a file here."))
        self._spans: list[tuple[int, int]] = []
        self._drawn: list[tuple[int, int]] = []
        self.updateRequest.connect(self._draw)
        self.textChanged.connect(lambda: self.highlight([]))

    def highlight(self, spans: list[tuple[int, int]]) -> None:
        self._spans = spans
        self._draw()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]:
            self.files_dropped.emit(paths)
        else:
            super().insertFromMimeData(source)

    def _draw(self) -> None:
        corners = (QPoint(0, 0), self.viewport().rect().bottomRight())
        first, last = (bisect_left(self._spans, (self.cursorForPosition(corner).position(), 0)) for corner in corners)
        if (visible := self._spans[max(first - 1, 0) : last + 1]) == self._drawn:
            return
        self._drawn, selections, marker = visible, [], QTextCharFormat()
        marker.setBackground(colour("warm"))
        for start, end in visible:
            selection, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            selection.cursor, selection.format = cursor, marker
            selections.append(selection)
        self.setExtraSelections(selections)


class TextPage(DropTarget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.source, self.feedback = SourceEdit(), Feedback()
        self.japanese, self.english = QPlainTextEdit(readOnly=True), QPlainTextEdit(readOnly=True)
        self.method = choices({tr("Best (hybrid)"): "hybrid", tr("Importance classifier"): "classifier", "MMR": "mmr"})
        counts = {tr("{} sentences", count): {"sentences": count} for count in (3, 5, 10)}
        shares = {tr("{}% of the text", share): {"ratio": share / 100} for share in (10, 30, 50)}
        self.length = choices(counts | shares, {"ratio": 0.3})
        self.run = button(tr("Summarise"), self.summarise, "primary")
        self.run.setEnabled(False)
        self._english = panel(self._result(tr("English"), self.english))
        results = column(self._result(tr("Japanese"), self.japanese), self._english)
        results.setStretch(0, 1)
        results.setStretch(1, 1)
        source = column(
            row(label(tr("Source"), "heading"), STRETCH, button(tr("Open a file…"), self._browse)), self.source
        )
        body = row(source, results, grow=source)
        body.setStretch(1, 1)
        heading = row(label(tr("Text"), "title"), STRETCH, self.method, self.length, self.run)
        self.setLayout(padded(column(heading, self.feedback, body, grow=body)))
        self.source.files_dropped.connect(self.open_files)
        self.source.textChanged.connect(lambda: self.run.setEnabled(not self.source.document().isEmpty()))

    def open_files(self, paths: list[Path]) -> None:
        def done(text: str) -> None:
            self.source.setPlainText(text)
            self.summarise()

        self.feedback.run(self._context.texts, tr("Reading"), "texts.read", paths[0], done=done)

    def summarise(self) -> None:
        text, options = self.source.toPlainText(), self._context.options()
        request = {"method": self.method.currentData(), **self.length.currentData()}
        arguments = (text, request, options.translator, options.glossary)
        self.feedback.run(
            self._context.texts,
            tr("Reading"),
            "texts.summarise",
            *arguments,
            done=lambda result: self._show(text, result),
        )

    def _result(self, title: str, box: QPlainTextEdit) -> QVBoxLayout:
        copy = button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(box.toPlainText()))
        return column(row(label(title, "heading"), STRETCH, copy), box)

    def _browse(self) -> None:
        kinds = f"{tr('Text')} (*.txt *.md *.srt *.vtt *.pdf *.docx *.pptx);;{tr('All files')} (*)"
        if name := QFileDialog.getOpenFileName(self, tr("Open a file…"), "", kinds)[0]:
            self.open_files([Path(name)])

    def _show(self, asked: str, result: Summarised) -> None:
        if self.source.toPlainText() == asked:  # else the user has typed since, and the places no longer fit
            if result.source != asked:
                self.source.selectAll()
                self.source.textCursor().insertText(result.source)  # so that Undo brings the original back
                self.source.moveCursor(QTextCursor.MoveOperation.Start)
            self.source.highlight(result.spans)
        self.japanese.setPlainText("\n\n".join(result.japanese))
        self.english.setPlainText("\n\n".join(result.english))
        self._english.setVisible(bool(result.english))
