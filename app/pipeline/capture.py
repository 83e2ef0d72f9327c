"""Read a source on a thread of its own, keep its place in time, and reconnect when its device is lost."""

import contextlib
import math
import queue
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from app.pipeline.events import Emit, Level, Notice
from asr.sources import DeviceLost, Source
from asr.units import SAMPLE_RATE, Audio
from assets.errors import YotenError

_RETRY_S = 1.0
_LEAST_GAP_S = 2.0
_MUTE_S = 5.0


@dataclass(frozen=True)
class Skip:
    seconds: float
    lost: bool  # as against paused


def _now() -> float:
    """Counts the time that the machine sleeps, and does not jump when the date is set."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))  # macOS needs only the second


class Capture:
    def __init__(
        self, source: Source, stop: threading.Event, paused: threading.Event, emit: Emit, speaking: Callable[[], bool]
    ) -> None:
        self._paused = paused
        self.failure: BaseException | None = None  # why the stream ended, if not by itself
        self.first_sample = math.nan  # on the monotonic clock
        self._source, self._stop, self._emit, self._speaking = source, stop, emit, speaking
        self._arrived = queue.SimpleQueue[Audio | Skip | None]()
        self._mute_s, self._lost = 0.0, False
        self._last_block: float | None = None
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)
        self._thread.start()

    def take(self) -> list[Audio | Skip | None]:
        """Waits for something, then gives all that has arrived. None ends the stream."""
        items: list[Audio | Skip | None] = []
        while not (items and self._arrived.empty()):
            with contextlib.suppress(queue.Empty):
                items.append(self._arrived.get(timeout=0.5))  # on Windows, Ctrl-C cannot end an endless wait
        return items

    def join(self) -> None:
        self._thread.join()

    def _run(self) -> None:
        try:
            self._read_until_done()
        except BaseException as error:
            self.failure = error
        if self._lost:
            self._mark_gap(until=_now())
        self._arrived.put(None)

    def _read_until_done(self) -> None:
        while True:
            try:
                for block in self._source.blocks(self._stop):
                    self._accept(block)
                return
            except DeviceLost:
                self._emit(Notice("The sound has stopped. Check the device: Yoten will reconnect when it is back."))
                self._arrived.put(Skip(0.0, lost=False))  # finishes the sentence in progress
                self._lost = True
            except YotenError:
                if not self._lost:
                    raise
            if self._stop.wait(_RETRY_S):
                return

    def _mark_gap(self, until: float) -> None:
        self._arrived.put(Skip(max(until - (self._last_block or until), 0.0), lost=not self._paused.is_set()))

    def _accept(self, block: Audio) -> None:
        seconds, now = len(block) / SAMPLE_RATE, _now()
        paused = self._paused.is_set()
        if self._last_block is None:
            self.first_sample = time.monotonic() - seconds
        elif self._lost or now - self._last_block > _LEAST_GAP_S:
            self._mark_gap(until=now - seconds)
        if self._lost:
            self._emit(Notice("The sound is back."))
        self._last_block, self._lost = now, False
        self._arrived.put(Skip(seconds, lost=False) if paused else block)
        power = float(np.square(block).mean())
        self._emit(Level(min(max(1 + math.log10(power + 1e-12) / 6, 0), 1), not paused and self._speaking()))
        was_mute, self._mute_s = self._mute_s >= _MUTE_S, 0.0 if power else self._mute_s + seconds
        if self._mute_s >= _MUTE_S and not was_mute and self._source.if_mute:
            self._emit(Notice(self._source.if_mute))
