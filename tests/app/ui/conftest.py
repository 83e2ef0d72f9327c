import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from app.ui.application import prepare
from app.ui.context import Context
from app.ui.settings import Settings
from app.ui.window import Window


@pytest.fixture
def settings(qapp, speech_model):
    settings = Settings()
    settings["language"], settings["speech_model"], settings["translator"] = "en", speech_model, "builtin"
    prepare(qapp, settings)
    return settings


@pytest.fixture
def window(qtbot, settings):
    window = Window(Context(settings))
    qtbot.addWidget(window)
    window.show()
    qtbot.waitUntil(window.windowHandle().isExposed)
    return window


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def answer():
    """Answers the next modal dialog: presses the button with this text, or types it in."""

    def arrange(text):
        def respond():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QMessageBox):
                next(button for button in dialog.buttons() if button.text() == text).click()
            else:
                dialog.setTextValue(text)
                dialog.accept()

        QTimer.singleShot(50, respond)

    return arrange
