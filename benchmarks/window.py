"""How soon the window appears, and its longest stall in each action on a 5,000-sentence lecture. Needs a display."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from assets.paths import DEMO_LECTURE
from benchmarks.measure import measure, report

_APPEAR = """
from app.ui import application, window
def painted(self, event):
    print(flush=True)
    application.QTimer.singleShot(0, self.close)
window.Window.paintEvent = painted
from app.cli.main import main
main([])
"""
os.environ["YOTEN_HOME"] = (home := tempfile.TemporaryDirectory()).name
report("window appears", {"seconds": sorted(measure([sys.executable, "-c", _APPEAR]).lines[0][0] for _ in range(5))[2]})


def stalls() -> None:
    from app.library.store import Library
    from app.transcript import Line
    from app.ui.application import start
    from app.ui.window import Window

    script = DEMO_LECTURE.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    japanese = "このようなモデルは、新しいデータではうまく機能しません。"
    lines = [
        Line(n, f"{script[n % len(script)]} {n}.", 2 * n, 2 * n + 2, japanese, n % 2 == 0, n % 10 / 10)
        for n in range(5000)
    ]
    Library().put_many(Library().create("Long", audio=DEMO_LECTURE), lines)
    application, context = start()
    context.settings["translator"] = "builtin"
    (window := Window(context)).show()
    pages: dict[str, Any] = window.pages

    def time_action(name: str, action: Callable[[], object], done: Callable[[], object] = lambda: True) -> None:
        started = last = time.perf_counter()
        longest, took = 0.0, 0.0
        action()
        while not took or last < started + took + 0.3:
            application.processEvents()
            longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
            took = took or (last - started if done() else 0.0)
            time.sleep(0.002)
        report(name, {"seconds": took, "longest_stall_ms": round(1e3 * longest)})

    time_action("first paint", lambda: None)
    time_action("visit the Library", lambda: window.visit("library"), lambda: pages["library"].tree.topLevelItemCount())
    library, view = pages["library"], pages["library"].lecture
    time_action(
        "open", lambda: library.tree.setCurrentItem(library.tree.topLevelItem(0).child(0)), lambda: library.current
    )
    time_action("jump to the end", lambda: view.transcript.reveal(4990))
    time_action("resize", lambda: window.resize(900, 640))
    time_action("bookmark", view.bookmark.click)
    time_action("correct", lambda: view.correct(4990, "I like cats."), lambda: view.lines.lines[4990].japanese)
    time_action("play", lambda: (view.player.seek(0), view.player.toggle()), lambda: view.player.playing)
    notes = Path(home.name, "notes.md")
    time_action("export", lambda: view.open_export().save(notes), notes.exists)
    time_action(
        "search", lambda: library.search.setText("データ"), lambda: library.tree.topLevelItem(0).childCount() > 1
    )
    (text := Path(home.name, "text.txt")).write_text("\n".join(line.text for line in lines), encoding="utf-8")
    time_action(
        "summarise",
        lambda: window.visit("text") and pages["text"].open_files([text]),
        lambda: pages["text"].english.blockCount() > 1,
    )
    time_action(
        "recording",
        lambda: window.visit("recordings") and pages["recordings"].open_files([DEMO_LECTURE]),
        lambda: not pages["recordings"].busy,
    )
    controls = pages["live"].controls
    controls.picker.setCurrentIndex(3)
    time_action(
        "live demo", lambda: window.visit("live") and controls.toggle(), lambda: window.session.overlay.subtitles
    )
    time_action("what did I miss", window.session.actions["m"].trigger, pages["live"].missed.text)
    time_action("settings", lambda: window.visit("settings"))
    window.close()


stalls()
