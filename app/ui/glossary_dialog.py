"""Edit a course's glossary: type terms, or take them from a spreadsheet or the slides."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from app.glossary.terms import Glossary
from app.ui.context import Context
from app.ui.feedback import Feedback
from app.ui.widgets import STRETCH, button, column, confirmed, label, padded, row
from app.ui.words import tr, tr_message

_MOST_PROBLEMS = 5


class GlossaryDialog(QDialog):
    def __init__(self, parent: QWidget, context: Context, new: bool = False) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Course glossary"))
        self.resize(580, 540)
        self._context, self._new = context, new
        self._warned_of = ""
        self.course = QLineEdit(
            "" if new else context.settings["course"], placeholderText=tr("Course name"), maxLength=80
        )
        self.terms = QPlainTextEdit("" if new else context.typed_glossary)
        self.terms.setPlaceholderText("gradient descent = 勾配降下法\nentropy = エントロピー\nKullback")
        self.feedback = Feedback()
        self.save = button(tr("Save"), self._check, "primary")
        self.delete = button(tr("Delete…"), self._delete)
        advice = label(
            tr("One term a line. Yoten listens for the English, and writes your Japanese for it."), "faint", wrap=True
        )
        buttons = row(
            button(tr("Add from slides or a spreadsheet…"), self._browse),
            STRETCH,
            button(tr("Cancel"), self.reject),
            self.save,
        )
        naming = row(self.course, self.delete, grow=self.course)
        self.setLayout(padded(column(naming, advice, self.terms, self.feedback, buttons, grow=self.terms)))
        self.delete.setVisible(bool(self.course.text()))
        self.rejected.connect(self.feedback.abandon)

    def add_file(self, path: Path) -> None:
        def done(result: tuple[Glossary, str]) -> None:
            self.terms.setPlainText(result[1])
            self._report(result[0])

        self.feedback.run(
            self._context.texts, tr("Reading"), "texts.glossary", self.terms.toPlainText(), path, done=done
        )

    def _browse(self) -> None:
        kinds = tr("Slides and glossaries") + " (*.pdf *.pptx *.csv *.tsv *.txt *.xlsx)"
        if name := QFileDialog.getOpenFileName(self, tr("Course glossary"), "", kinds)[0]:
            self.add_file(Path(name))

    def _delete(self) -> None:
        settings = self._context.settings
        question = tr("Delete the course “{}” and its glossary? Its lectures stay in the Library.", settings["course"])
        if confirmed(self, question, tr("Delete")):
            settings.put("glossaries", settings["course"], None)
            settings["course"] = ""
            self.reject()

    def _report(self, glossary: Glossary) -> None:
        self.feedback.say("\n".join(map(tr_message, glossary.problems[:_MOST_PROBLEMS])))

    def _check(self) -> None:
        self.feedback.run(
            self._context.texts, tr("Reading"), "texts.glossary", self.terms.toPlainText(), done=self._keep
        )

    def _keep(self, result: tuple[Glossary, str]) -> None:
        """Faulty lines are pointed out once, and the other lines work."""
        (glossary, typed), settings, course = result, self._context.settings, self.course.text().strip()
        if glossary.problems and typed != self._warned_of:
            self._warned_of = typed
            self._report(glossary)
        elif (self._new or course != settings["course"]) and settings["glossaries"].get(course):
            self.feedback.say(tr("That course already has a glossary. Give this one another name."))
        else:
            settings.put("glossaries", course, typed)
            settings["course"] = course
            self._new = False
            if settings.saved:
                self.accept()
            else:
                self.feedback.say(tr("The glossary is in use, but could not be saved. Free some disk space."))
