"""Results to standard output and progress to standard error, from any thread."""

import json
import re
import shutil
import sys
import threading
import time
from typing import Any

from app.pipeline import events

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a file's text must not drive the terminal
_SPINNER = "|/-\\"


class Terminal:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._drawn = 0  # the width of the progress line on screen
        self._reported: dict[str, float] = {}

    def result(self, text: str) -> None:
        with self._lock:
            self.clear()
            print(_CONTROLS.sub("", text), flush=True)

    def json(self, **fields: Any) -> None:
        self.result(json.dumps(fields, ensure_ascii=False))

    def say(self, text: str) -> None:
        with self._lock:
            self.clear()
            print(_CONTROLS.sub("", text), file=sys.stderr, flush=True)

    def progress(self, activity: str, share: float | None) -> None:
        """Work that ends within a moment stays silent. A pipe gets a line every few seconds."""
        with self._lock:
            now, interactive = time.monotonic(), sys.stderr.isatty()
            interval = 0.1 if interactive else 5.0
            if now < self._reported.setdefault(activity, now + 0.5):
                return
            self._reported[activity] = now + interval
            mark = f"{share:.0%}" if share is not None else _SPINNER[int(now * 8) % 4] if interactive else "..."
            if not interactive:
                self.say(f"{activity} {mark}")
                return
            self.clear()
            line = f"{_CONTROLS.sub('', activity)[: shutil.get_terminal_size().columns - 8]} {mark}"
            print(line, end="", file=sys.stderr, flush=True)
            self._drawn = len(line.encode("cp932", "replace"))

    def clear(self) -> None:
        if self._drawn:
            print("\r" + " " * self._drawn, end="\r", file=sys.stderr, flush=True)
            self._drawn = 0

    def report(self, event: events.Event) -> None:
        """The part of an event that belongs on standard error."""
        match event:
            case events.Working(activity, share):
                self.progress(activity, share)
            case events.Notice(text):
                self.say(text)

    def report_as_json(self, event: events.Event, **more: str) -> None:
        self.report(event)
        match event:
            case events.Heard(line, at):
                times = {"start": round(line.start, 2), "end": round(line.end, 2), "emitted_at": round(at, 3)}
                choice = {"shown": line.important, "importance": round(line.importance, 3)}
                self.json(type="sentence", index=line.index, text=line.text, **times, **choice, **more)
            case events.Translated(line, at, lead_in):
                kind, extra = (
                    "subtitle" if line.important else "translation",
                    {"lead_in": lead_in.japanese} if lead_in else {},
                )
                self.json(
                    type=kind,
                    index=line.index,
                    text=line.text,
                    japanese=line.japanese,
                    emitted_at=round(at, 3),
                    **extra,
                    **more,
                )
            case events.Gap(line):
                self.json(type="gap", index=line.index, start=round(line.start, 2), end=round(line.end, 2))
            case events.Listening(source):
                self.json(type="listening", source=source)
            case events.Provisional() | events.Models() | events.Notice():
                self.json(type=type(event).__name__.lower(), **vars(event))


terminal = Terminal()
