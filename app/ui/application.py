"""Start Qt, with the main window or with just the overlay and its small control window."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QLibraryInfo, QLocale, QTimer, QTranslator
from PySide6.QtWidgets import QApplication

from app.log import log_failure
from app.pipeline import events
from app.pipeline.options import DEMO, Input, Options
from app.signals import on_stop
from app.ui.context import Context
from app.ui.live_controls import LiveControls
from app.ui.live_session import LiveSession
from app.ui.settings import Settings
from app.ui.theme import apply_theme, icon
from app.ui.tray import add_menu
from app.ui.widgets import column, padded, panel
from app.ui.words import use_language
from assets.errors import YotenError

_LAST_WORDS_MS = 4000  # the demo's last subtitle stays this long


def prepare(application: QApplication, settings: Settings) -> None:
    language = settings["language"] or QLocale.system().uiLanguages()[0][:2]
    use_language(language)
    standard_dialogs = QTranslator(application)
    if language == "ja" and standard_dialogs.load(
        "qtbase_ja", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        application.installTranslator(standard_dialogs)
    application.setStyle("Fusion")
    application.setWindowIcon(icon("yoten"))
    apply_theme(application, settings["theme"])


def run_window() -> int:
    from app.ui.window import Window

    application, context = start()
    window = Window(context)
    window.show()
    _on_interrupt(application, window.close)
    return application.exec()


def run_overlay(chosen: Input, options: Options, report: events.Emit) -> None:
    """Returns when a file ends or the control window closes. A failure before any audio is raised."""
    application, context = start()
    options = replace(options, reading_speed=options.reading_speed or context.settings["reading_speed"])
    session, failure, first_sample = LiveSession(context), "", 0.0
    controls = LiveControls(context, session, chosen, lambda: options)
    window = panel(padded(column(controls), 12))
    window.setWindowTitle("Yoten")
    window.resize(560, 0)
    add_menu(window, session)

    def pass_on(event: events.Event) -> None:
        nonlocal first_sample
        if isinstance(event, events.Listening):
            first_sample = event.first_sample
        elif isinstance(event, events.Translated):  # the time at which it was drawn
            event = replace(event, at=time.monotonic() - first_sample)
        try:
            report(event)
        except BrokenPipeError:
            finish()

    def ended(message: str) -> None:
        nonlocal failure
        failure = message
        if not window.isVisible() or (failure and not first_sample):
            application.exit()
        elif controls.picker.chosen.mode == "file":
            QTimer.singleShot(_LAST_WORDS_MS if chosen == DEMO else 0, application.exit)
        else:
            session.overlay.put_away()

    def finish() -> None:
        window.hide()
        application.exit() if session.state == "stopped" else session.stop()

    session.happened.connect(pass_on)
    session.ended.connect(ended)
    application.setQuitOnLastWindowClosed(False)
    application.lastWindowClosed.connect(finish)
    _on_interrupt(application, finish)
    controls.toggle()
    window.show()
    application.exec()
    session.close()
    context.close()
    if failure:
        raise YotenError(failure)


def start() -> tuple[QApplication, Context]:
    if sys.platform == "linux" and os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "xcb")  # Wayland lets no window stay on top or place itself
    os.environ.setdefault("QT_LOGGING_RULES", "qt.multimedia*=false")
    application, settings = QApplication(["yoten"]), Settings()
    prepare(application, settings)
    settings.changed.connect(lambda name: apply_theme(application, settings["theme"]) if name == "theme" else None)
    application.styleHints().colorSchemeChanged.connect(lambda: apply_theme(application, settings["theme"]))
    sys.excepthook = lambda _, error, __: print(log_failure(error), file=sys.stderr)
    context = Context(settings)
    application.aboutToQuit.connect(context.close)
    return application, context


def _on_interrupt(application: QApplication, action: Callable[[], object]) -> None:
    on_stop(lambda: QTimer.singleShot(0, action))
    heartbeat = QTimer(application, interval=200)  # Python handles signals only while Python code runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
