"""Run one of Yoten's modules in a process of its own, which can be cancelled and gives its memory back."""

import contextlib
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from assets.errors import YotenError
from assets.progress import Progress


class Child:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.process = process
        self._last_line = deque([b""], maxlen=1)
        errors, process.stderr = process.stderr, None  # or `communicate` would read it too

        def listen() -> None:
            assert errors
            with errors:
                self._last_line.extend(filter(bytes.strip, errors))

        self._listener = threading.Thread(target=listen, daemon=True)
        self._listener.start()

    def last_words(self) -> str:
        """Why it failed."""
        if not 0 <= self.process.wait() < 256:  # a signal, or on Windows the status of a crash
            return "it was killed, perhaps for lack of memory"
        self._listener.join(1)
        return self._last_line[0].decode(errors="replace").strip()


@contextlib.contextmanager
def child_process(module: str, arguments: Sequence[str | Path] = (), feed: int = subprocess.DEVNULL) -> Iterator[Child]:
    # Under pythonw, moving a standard stream with dup2 would leave Windows' own handle for it dangling.
    python = sys.executable.replace("pythonw.exe", "python.exe")
    # -P, because a folder called `assets` or `app` where the user stands would shadow ours.
    command = [python, "-P", "-m", module, *arguments]
    settings = {"PYTHONUTF8": "1", "PYTHONPATH": str(Path(__file__).parents[1])}
    with subprocess.Popen(
        command,
        stdin=feed,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | settings,
        process_group=None if os.name == "nt" else 0,  # Ctrl-C is for the parent, which then ends the child
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        try:
            yield Child(process)
        finally:
            process.kill()


def run_child(
    module: str, arguments: Sequence[str | Path], activity: str, progress: Progress, feed: bytes = b""
) -> bytes:
    """Gives its standard output."""
    with child_process(module, arguments, subprocess.PIPE) as child, ThreadPoolExecutor(1) as pool:
        exchange = pool.submit(child.process.communicate, feed)
        try:
            while not exchange.done():
                progress(activity, None)
                wait([exchange], 0.1)
        finally:
            child.process.kill()
        if child.process.returncode:
            raise YotenError(f"{activity} failed: {child.last_words()}")
        return exchange.result()[0]
