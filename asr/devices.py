"""Microphones and system audio as sources."""

import json
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from typing import IO, Literal

import numpy as np

from asr.sources import DeviceLost
from asr.units import BLOCK_S, SAMPLE_RATE, Audio
from assets.child import child_process
from assets.errors import YotenError

_OPENING_S = 10.0
_WATCHDOG_S = 3.0
_BLOCK_BYTES = 4 * round(BLOCK_S * SAMPLE_RATE)
_BLACKHOLE_IS_MUTE = (
    "BlackHole is silent. If something is playing, choose the Multi-Output Device as the output, "
    "and let Yoten use the microphone (Privacy & Security, Microphone): macOS counts BlackHole as one."
)


def microphone_names() -> list[str]:
    """Those connected now, the default first."""
    with child_process("asr.recorder", ["list"]) as child:
        try:
            listing, _ = child.process.communicate(timeout=_OPENING_S)
        except subprocess.TimeoutExpired as error:
            raise YotenError("The sound system does not answer. Restart it, or the computer.") from error
        if child.process.returncode:
            raise YotenError(child.last_words())
    return list(json.loads(listing))


@dataclass(frozen=True)
class Device:
    mode: Literal["microphone", "system", "both"] = "microphone"
    microphone: str = ""  # all or part of its name; empty for the default

    title = ""

    @property
    def if_mute(self) -> str:
        """A real microphone always has some noise. macOS sends pure zeros when permission is denied."""
        if self.mode != "system":
            return (
                "The microphone is completely silent. Check that it is not muted, and that the system's "
                "privacy settings let Yoten use it (on macOS: Privacy & Security, Microphone)."
            )
        return _BLACKHOLE_IS_MUTE if sys.platform == "darwin" else ""

    @property
    def name(self) -> str:
        return "system audio" if self.mode == "system" else self.microphone or "the microphone"

    def check(self) -> None:
        """Raises if it cannot be opened."""
        with closing(self.blocks(threading.Event())) as blocks:
            next(blocks)

    def blocks(self, stop: threading.Event) -> Generator[Audio, None, None]:
        with child_process("asr.recorder", [self.mode, self.microphone]) as child:
            arrived = queue.SimpleQueue[bytes]()
            threading.Thread(target=_pump, args=(child.process.stdout, arrived), daemon=True).start()
            deadline, working = time.monotonic() + _OPENING_S, False
            while not stop.is_set() and time.monotonic() < deadline:
                try:
                    data = arrived.get(timeout=0.1)
                except queue.Empty:
                    continue
                if not data:
                    raise DeviceLost if working else YotenError(child.last_words())
                yield np.frombuffer(data, np.float32)
                deadline, working = time.monotonic() + _WATCHDOG_S, True
        if not stop.is_set():
            raise DeviceLost if working else YotenError(f"No sound comes from {self.name}. Choose another input.")


def _pump(pipe: IO[bytes], arrived: queue.SimpleQueue[bytes]) -> None:
    try:
        while len(data := pipe.read(_BLOCK_BYTES)) == _BLOCK_BYTES:
            arrived.put(data)
    except ValueError:  # closed on stopping
        pass
    arrived.put(b"")
