"""The signals that ask Yoten to stop."""

import signal
from collections.abc import Callable


def on_stop(action: Callable[[], object]) -> None:
    """At Ctrl-C, a request to end, or the closing of the terminal (unless under nohup)."""
    hang_up = getattr(signal, "SIGHUP", signal.SIGTERM)
    for number in (signal.SIGINT, signal.SIGTERM, *([] if signal.getsignal(hang_up) == signal.SIG_IGN else [hang_up])):
        signal.signal(number, lambda *_: action())
