"""How soon the window appears, and each action's time and longest stall at two sizes. Needs a display.

Size 1 is a lecture of 700 sentences, a text of 10,000 words, a library of 50 lectures and a glossary of 100 terms.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

from app.exports.writing import export
from app.library.store import Library
from app.pipeline import events
from app.transcript import Line, Transcript
from app.ui.application import start
from app.ui.context import Context
from app.ui.settings import Settings
from app.ui.window import Window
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
_SCRIPT = DEMO_LECTURE.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
_JAPANESE = "このようなモデルは、新しいデータではうまく機能しません。"


class Trial:
    """A window of its own, with inputs of one size. Each place's actions are a method."""

    def __init__(self, size: int, home: Path) -> None:
        os.environ["YOTEN_HOME"] = str(home)
        self.size, self.home = size, home
        self.lines = [
            Line(n, f"{text[:-1]} {n}.", 4 * n, 4 * n + 3, f"{n}{_JAPANESE}", n % 2 == 0, n % 10 / 10)
            for n, text in enumerate(islice(cycle(_SCRIPT), 700 * size))
        ]
        (settings := Settings())["translator"] = "builtin"
        self.window = Window(Context(settings))
        self.time("first paint", self.window.show)

    def time(self, name: str, action: Callable[[], object], done: Callable[[], object] = lambda: True) -> None:
        """The stall in CPU time is the one to trust on a busy machine."""
        started, took, stall, cpu_stall, step = time.perf_counter(), 0.0, 0.0, 0.0, action
        while not took or time.perf_counter() < started + took + 0.3:
            wall, cpu = time.perf_counter(), time.thread_time()
            step()
            stall, cpu_stall = max(stall, time.perf_counter() - wall), max(cpu_stall, time.thread_time() - cpu)
            if step is not action:
                took = took or (time.perf_counter() - started if done() else 0.0)
                time.sleep(0.002)
            step = QApplication.processEvents
        figures = {"seconds": took, "longest_stall_ms": round(1e3 * stall), "in_cpu_ms": round(1e3 * cpu_stall)}
        report(f"size {self.size}, {name}", figures)

    def visit(self, place: str) -> Any:
        self.time(f"visit {place}", lambda: self.window.visit(place))
        return self.window.pages[place]

    def library(self) -> None:
        store, count, last = Library(), 50 * self.size, len(self.lines) - 1
        for n in range(count - 1):
            store.put_many(store.create(f"Week {n}"), self.lines[:20])
        store.put_many(store.create("Long", audio=DEMO_LECTURE), self.lines)
        page = self.visit("library")
        view, notes, group = page.lecture, self.home / "notes.md", lambda: page.tree.topLevelItem(0)
        self.time("list", page.refresh, group)
        self.time("open", lambda: page.tree.setCurrentItem(group().child(0)), lambda: page.current)
        self.time("jump to the end", lambda: view.transcript.reveal(last))
        self.time("resize", lambda: self.window.resize(900, 640))
        self.time("bookmark", view.bookmark.click)
        self.time("correct", lambda: view.correct(last, "I like cats."), lambda: view.lines.lines[last].japanese)
        self.time("select all", view.transcript.selectAll)
        self.time("play", lambda: (view.player.seek(0), view.player.toggle()), lambda: view.player.playing)
        view.player.pause()
        self.time("export", lambda: view.open_export().save(notes), notes.exists)
        self.time("search", lambda: page.search.setText("データ"), lambda: group().text(0) == "Long")
        self.time("end the search", page.search.clear, lambda: group().childCount() == count)
        self.time("rename", lambda: page._change("rename", "New"), lambda: page.name.text() == "New")
        delete = partial(page._ask, "delete", page.current.id, done=lambda _: page.refresh())
        self.time("delete", delete, lambda: group().childCount() < count)

    def glossary(self) -> None:
        terms = "".join(f"term number {n} = 用語{n}\n" for n in range(100 * self.size))
        (path := self.home / "terms.txt").write_text(terms, encoding="utf-8")
        page, context = self.visit("live"), self.window.context
        dialog = page.edit_glossary()
        self.time("add terms", lambda: dialog.add_file(path), lambda: dialog.terms.blockCount() > 1)
        self.time("save terms", dialog.save.click, lambda: context.glossary.terms)
        self.time("edit terms", lambda: page.edit_glossary().reject())

    def text(self) -> None:
        page, path = self.visit("text"), self.home / "text.txt"
        words = " ".join(line.text for line in self.lines * 2).split()[: 10_000 * self.size]
        path.write_text(text := " ".join(words), encoding="utf-8")  # one paragraph, as transcripts often are
        QApplication.clipboard().setText(text)
        self.time("paste", page.source.paste, page.run.isEnabled)
        self.time("type", lambda: page.source.insertPlainText("x"))
        self.time("open and summarise", lambda: page.open_files([path]), lambda: page.japanese.blockCount() > 1)
        self.time("scroll", lambda: page.source.verticalScrollBar().setValue(10**9))
        self.time("resize the text", lambda: self.window.resize(1000, 700))
        self.time("summarise again", page.run.click, lambda: "Translating" in page.feedback.activity.text())
        self.time("cancel", page.feedback.cancel.click, lambda: not self.window.context.texts._calls)

    def recordings(self) -> None:
        page, store, path = self.visit("recordings"), Library(), self.home / "talk.srt"
        export(Transcript("talk", tuple(self.lines)), path, "en", True, False)
        store.put_many(store.create("talk", source=path), self.lines[:-5])
        self.time("resume", lambda: page.open_files([path]), lambda: not page.busy)
        self.time("recording", lambda: page.open_files([DEMO_LECTURE]), lambda: not page.busy)

    def live(self) -> None:
        page, session = self.visit("live"), self.window.session
        page.controls.picker.setCurrentIndex(3)
        self.time("live demo", page.controls.toggle, lambda: session.overlay.subtitles)
        self.time("stop", page.controls.toggle, lambda: session.state == "stopped")
        session.lines.load(self.lines[:-1])
        self.time("follow", page.transcript.scrollToBottom)
        last = replace(self.lines[-1], important=True)
        for event in (events.Level(0.5, True), events.Heard(last, 0), events.Translated(last, 0)):
            self.time(f"event {type(event).__name__}", partial(session._handle, event))
        self.time("what did I miss", session.actions["m"].trigger, page.missed.text)
        self.time("settings", lambda: self.window.visit("settings"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--only", nargs="+", default=["appear", "library", "glossary", "text", "recordings", "live"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YOTEN_HOME"] = folder
        if "appear" in arguments.only:
            times = sorted(measure([sys.executable, "-c", _APPEAR]).lines[0][0] for _ in range(5))
            report("window appears", {"seconds": times[2]})
        start()
        for size in arguments.sizes:
            trial = Trial(size, Path(folder, str(size)))
            for place in arguments.only:
                getattr(trial, place, lambda: None)()
            trial.window.close()


if __name__ == "__main__":
    main()
