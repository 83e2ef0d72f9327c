"""Choose what to export, and where."""

import re
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QDialog, QFileDialog, QFormLayout, QWidget

from app.transcript import Transcript
from app.ui.context import Context
from app.ui.feedback import Feedback
from app.ui.widgets import STRETCH, button, choices, column, confirmed, padded, row
from app.ui.words import tr


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, context: Context, transcript: Transcript) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export"))
        self.setMinimumWidth(420)
        self._context, self._transcript = context, transcript
        subtitles = {tr("Subtitles ({})", kind.upper()): f".{kind}" for kind in ("srt", "vtt", "ass")}
        self.format = choices(
            {tr("Lecture notes (Markdown)"): ".md", **subtitles, tr("Plain text"): ".txt", "JSON": ".json"}
        )
        self.languages = choices({tr("Japanese"): "ja", tr("English"): "en", tr("Both"): "both"})
        self.amount = choices({tr("Key points"): False, tr("Everything"): True})
        self.feedback = Feedback()
        form = QFormLayout()
        for name, control in (
            (tr("Format"), self.format),
            (tr("Language"), self.languages),
            (tr("Sentences"), self.amount),
        ):
            form.addRow(name, control)
        buttons = row(STRETCH, button(tr("Cancel"), self.reject), button(tr("Save…"), self._browse, "primary"))
        self.setLayout(padded(column(form, self.feedback, buttons)))
        self.rejected.connect(self.feedback.abandon)
        self.format.currentIndexChanged.connect(self._offer_languages)
        self._offer_languages()

    def save(self, path: Path) -> None:
        extension = self.format.currentData()
        path = path if path.suffix.lower() == extension else path.with_name(path.name + extension)
        replacing = path.exists()
        if replacing and not confirmed(self, tr("{} already exists. Replace it?", path.name), tr("Replace")):
            return
        arguments = (self._transcript, path, self.languages.currentData(), self.amount.currentData(), replacing)
        self.feedback.run(
            self._context.library, tr("Saving"), "lectures.export", *arguments, done=lambda _: self.accept()
        )

    def _offer_languages(self) -> None:
        bilingual = self.format.currentData() in (".md", ".json")
        self.languages.setEnabled(not bilingual)
        self.languages.setCurrentIndex(self.languages.findData("both" if bilingual else "ja"))

    def _browse(self) -> None:
        name = re.sub(r'[\\/:*?"<>|]', "-", self._transcript.title) + self.format.currentData()
        suggestion = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation), name)
        # `save` asks instead, as the name may still gain its extension.
        unasked = QFileDialog.Option.DontConfirmOverwrite
        if chosen := QFileDialog.getSaveFileName(self, tr("Export"), str(suggestion), options=unasked)[0]:
            self.save(Path(chosen))
