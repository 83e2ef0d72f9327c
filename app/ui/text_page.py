"""The Text place: a source beside its summary."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QFileDialog, QVBoxLayout

from app.pipeline.events import Event
from app.service.summaries import Marked, Summarised
from app.ui.context import Context
from app.ui.feedback import Feedback
from app.ui.long_edit import LongEdit
from app.ui.source_edit import SourceEdit, mark_colour
from app.ui.widgets import STRETCH, DropTarget, button, choices, column, label, padded, panel, row
from app.ui.words import tr

_NAMES_SHOWN = 5


class TextPage(DropTarget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.source, self.feedback = SourceEdit(), Feedback()
        self.japanese, self.english = LongEdit(), LongEdit()
        methods = {tr("Key sentences (hybrid)"): "hybrid", tr("Importance classifier"): "classifier", "MMR": "mmr"}
        self.method, self.length = choices(methods | {tr("Plot summary (abstractive)"): "abstractive"}), choices({})
        self.length.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._offer_lengths()
        self.names = [label() for _ in range(_NAMES_SHOWN)]
        self.run = button(tr("Summarise"), self.summarise, "primary")
        self.run.setEnabled(False)
        self._english = panel(self._result(tr("English"), self.english))
        results = column(self._result(tr("Japanese"), self.japanese), self._english)
        results.setStretch(0, 1)
        results.setStretch(1, 1)
        source = column(
            row(label(tr("Source"), "heading"), STRETCH, button(tr("Open a file…"), self._browse)),
            self.source,
            row(*self.names, STRETCH),
        )
        body = row(source, results, grow=source)
        body.setStretch(1, 1)
        heading = row(label(tr("Text"), "title"), STRETCH, self.method, self.length, self.run)
        self.setLayout(padded(column(heading, self.feedback, body, grow=body)))
        self._name_characters([])
        self._colour()
        self.method.currentIndexChanged.connect(self._offer_lengths)
        self.source.files_dropped.connect(self.open_files)
        self.source.textChanged.connect(self._follow_source)

    def open_files(self, paths: list[Path]) -> None:
        def done(text: str) -> None:
            self.source.replace(text, self.summarise)

        self.feedback.run(self._context.texts, tr("Reading"), "texts.read", paths[0], done=done)

    def summarise(self) -> None:
        text, options = self.source.toPlainText(), self._context.options()
        request = {"method": self.method.currentData(), **self.length.currentData()}

        def hear(event: Event | Marked | Summarised) -> None:
            if isinstance(event, Summarised):
                self._show(event)
            elif not isinstance(event, Marked):
                self.feedback.report(event)
            elif self.source.toPlainText() == text:  # else the user has typed since, and the places no longer fit
                self._mark(event)

        self.feedback.run(
            self._context.texts,
            tr("Reading"),
            "summaries.summarise",
            *(text, request, options.translator, options.glossary),
            done=self._show,
            event=hear,
            abandoned=self._discard_draft,
        )

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # the theme
            self._colour()

    def _colour(self) -> None:
        self.source.recolour()
        for owner, chip in enumerate(self.names):
            chip.setStyleSheet(f"background: {mark_colour(owner).name()}; border-radius: 4px; padding: 2px 4px")

    def _show(self, result: Summarised) -> None:
        self.japanese.replace("\n\n".join(result.japanese))
        self.english.replace("\n\n".join(result.english))
        self._english.setVisible(bool(result.english) or not result.japanese)

    def _discard_draft(self) -> None:
        if self.japanese.document().isEmpty():
            self.english.replace("")

    def _follow_source(self) -> None:
        self._name_characters([])
        self.run.setEnabled(not (self.source.document().isEmpty() or self.source.isReadOnly()))

    def _offer_lengths(self) -> None:
        lengths: dict[str, dict]
        if self.method.currentData() == "abstractive":
            lengths, usual = {tr("Up to {} words", count): {"words": count} for count in (40, 150, 300)}, {}
            lengths = {tr("Usual length"): {}} | lengths
        else:
            lengths, usual = {tr("{} sentences", count): {"sentences": count} for count in (3, 5, 10)}, {"ratio": 0.3}
            lengths |= {tr("{}% of the text", share): {"ratio": share / 100} for share in (10, 30, 50)}
        if self.length.itemText(0) not in lengths:
            self.length.clear()
            for text, length in lengths.items():
                self.length.addItem(text, length)
            self.length.setCurrentIndex(list(lengths.values()).index(usual))

    def _result(self, title: str, box: LongEdit) -> QVBoxLayout:
        copy = button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(box.toPlainText()))
        return column(row(label(title, "heading"), STRETCH, copy), box)

    def _browse(self) -> None:
        kinds = f"{tr('Text')} (*.txt *.md *.srt *.vtt *.pdf *.docx *.pptx);;{tr('All files')} (*)"
        if name := QFileDialog.getOpenFileName(self, tr("Open a file…"), "", kinds)[0]:
            self.open_files([Path(name)])

    def _mark(self, marked: Marked) -> None:
        def highlight() -> None:
            self.source.highlight(marked.marks)
            self._name_characters(marked.names)

        self.source.replace(marked.source, highlight) if marked.source else highlight()

    def _name_characters(self, names: list[str]) -> None:
        for owner, chip in enumerate(self.names):
            chip.setVisible(owner < len(names))
            if owner < len(names):
                chip.setText(self.fontMetrics().elidedText(names[owner], Qt.TextElideMode.ElideRight, 64))
