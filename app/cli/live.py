"""yoten, yoten demo and yoten live."""

import os
import signal
import sys
from argparse import Namespace
from dataclasses import replace

from app.cli.shared import options_of
from app.cli.terminal import terminal
from app.pipeline import events
from app.pipeline.options import DEMO, Input, Options
from app.signals import on_stop
from app.system import missing_for_window
from app.transcript import clock
from assets.errors import YotenError


def window(arguments: Namespace) -> int:
    if not _has_display():
        raise YotenError("There is no display for the window. `yoten demo` and `yoten live` also run in a terminal.")
    from app.ui.application import run_window

    return run_window()


def demo(arguments: Namespace) -> None:
    terminal.say("Demo: a short lecture written for Yoten and spoken by a synthetic voice.")
    _run(DEMO, replace(options_of(arguments), store=False), arguments)


def live(arguments: Namespace) -> None:
    if arguments.play and (arguments.system or arguments.device):
        raise YotenError("--play is an input by itself. Leave out --device and --system.")
    named = arguments.device is not None
    device = Input(("both" if named else "system") if arguments.system else "microphone", arguments.device or "")
    chosen = Input("file", str(arguments.play)) if arguments.play else device
    _run(chosen, replace(options_of(arguments), keep_audio=arguments.keep_audio), arguments)


def _has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, names)):
        return False
    if advice := missing_for_window():
        raise YotenError(advice)
    return True


def _run(chosen: Input, options: Options, arguments: Namespace) -> None:
    overlay = not arguments.no_overlay and _has_display()
    options = replace(options, provisional=overlay if arguments.provisional is None else arguments.provisional)

    def report(event: events.Event) -> None:
        if isinstance(event, events.Listening):
            terminal.say(f"Listening to {event.source}. Ctrl-C stops.")
        elif isinstance(event, events.Models):
            terminal.say(f"Speech: {event.speech}. Translator: {event.translator}.")
        (terminal.report_as_json if arguments.jsonl else _report_as_text)(event)

    if overlay:
        from app.ui.application import run_overlay

        run_overlay(chosen, options, report)
        return
    from app.pipeline.live import LiveJob, open_source

    job = LiveJob(open_source(chosen), options, report)

    def stop() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C does not wait for the last sentence
        job.stop()

    on_stop(stop)
    job.run()


def _report_as_text(event: events.Event) -> None:
    terminal.report(event)
    if isinstance(event, events.Translated) and event.line.important:
        lead_in = f"（{event.lead_in.japanese}）" if event.lead_in else ""
        terminal.result(f"[{clock(event.line.start):0>5}] {lead_in}{event.line.japanese}\n        {event.line.text}")
