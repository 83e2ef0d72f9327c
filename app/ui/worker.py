"""Run `app.service` calls in a child process, one at a time, and deliver their answers on the window's thread."""

import contextlib
import itertools
import pickle
import queue
import subprocess
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any

from PySide6.QtCore import QObject, Signal

from assets.child import child_process

_CRASHED = "A part of Yoten stopped unexpectedly. Everything finished so far was saved. Please try again."


def _ignore(value: Any) -> None:
    pass


@dataclass(frozen=True, eq=False)
class Call:
    number: int
    outbox: "queue.SimpleQueue[tuple | None]"
    event: Callable[[Any], object]
    done: Callable[[Any], object]
    failed: Callable[[str], object]  # the message is empty when the call was cancelled

    def command(self, name: str, *arguments: Any) -> None:
        self.outbox.put((self.number, "command", name, arguments))

    def cancel(self) -> None:
        self.command("stop")


class Worker(QObject):
    _answered = Signal(int, str, object)
    _ended = Signal(object)

    def __init__(self, parent: QObject, lasting: bool = True) -> None:
        """Unless `lasting`, the process ends whenever it has nothing to do, which frees its memory."""
        super().__init__(parent)
        self._lasting = lasting
        self._numbers = itertools.count()
        self._calls: dict[int, Call] = {}
        self._outbox: queue.SimpleQueue[tuple | None] | None = None
        self._answered.connect(self._deliver)
        self._ended.connect(self._fail_unanswered)

    def call(
        self,
        name: str,
        *arguments: Any,
        event: Callable[[Any], object] = _ignore,
        done: Callable[[Any], object] = _ignore,
        failed: Callable[[str], object] = _ignore,
    ) -> Call:
        if not self._outbox:
            self._outbox = queue.SimpleQueue()
            threading.Thread(target=self._receive, args=(self._outbox,), name="service").start()
        call = Call(next(self._numbers), self._outbox, event, done, failed)
        self._calls[call.number] = call
        self._outbox.put((call.number, "call", name, arguments))
        return call

    def abandon(self, call: Call) -> None:
        """Cancel it, and deliver nothing more of it."""
        call.cancel()
        self._calls[call.number] = Call(call.number, call.outbox, _ignore, _ignore, _ignore)

    def close(self) -> None:
        """Jobs are stopped, and what was asked of the library is still done."""
        if self._outbox:
            self._outbox.put(None)
            self._outbox = None

    def _receive(self, outbox: "queue.SimpleQueue[tuple | None]") -> None:
        with contextlib.suppress(OSError), child_process("app.service", feed=subprocess.PIPE) as child:
            threading.Thread(target=_send, args=(outbox, child.process.stdin), daemon=True).start()
            assert child.process.stdout
            with contextlib.suppress(EOFError, pickle.UnpicklingError):
                while True:
                    answer = pickle.load(child.process.stdout)
                    with contextlib.suppress(RuntimeError):  # the window is gone; the child is finishing up
                        self._answered.emit(*answer)
        with contextlib.suppress(RuntimeError):
            self._ended.emit(outbox)

    def _deliver(self, number: int, kind: str, value: object) -> None:
        if call := self._calls.get(number) if kind == "event" else self._calls.pop(number, None):
            getattr(call, kind)(value)
        if not self._calls and not self._lasting:
            self.close()

    def _fail_unanswered(self, outbox: "queue.SimpleQueue[tuple | None]") -> None:
        if outbox is self._outbox:
            self.close()
        for call in [call for call in self._calls.values() if call.outbox is outbox]:
            self._deliver(call.number, "failed", _CRASHED)


def _send(outbox: "queue.SimpleQueue[tuple | None]", pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError, ValueError), pipe:
        while message := outbox.get():
            pipe.write(pickle.dumps(message))
            pipe.flush()
