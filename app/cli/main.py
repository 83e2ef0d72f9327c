"""Run a subcommand, and turn its failure into one plain message."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from app.cli.arguments import parser
from app.cli.terminal import terminal
from app.log import log_failure, start_log
from app.signals import on_stop
from assets.errors import Cancelled, YotenError

_MODULES = {
    None: "live",
    "demo": "live",
    "live": "live",
    "subtitle": "subtitle",
    "summarize": "text",
    "translate": "text",
    "glossary": "text",
    "models": "models",
    "devices": "doctor",
    "doctor": "doctor",
    "shortcut": "shortcut",
}


def _interrupt() -> None:
    raise KeyboardInterrupt  # which unwinds, and so ends any child process


def main(argv: Sequence[str] | None = None) -> int:
    # NumPy's products here are tiny, and its idle threads would spin on a core that recognition needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = parser().parse_args(argv)
    if arguments.version:
        from importlib.metadata import version

        print("yoten", version("yoten"))
        return 0
    start_log()
    on_stop(_interrupt)
    try:
        module = importlib.import_module(f"app.cli.{_MODULES[arguments.command]}")
        return int(getattr(module, arguments.command or "window")(arguments) or 0)
    except YotenError as error:
        terminal.say(f"yoten: {error}")
    except (Cancelled, KeyboardInterrupt):
        terminal.say("yoten: stopped.")
        return 130
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        terminal.say(f"yoten: {log_failure(error)}")
    finally:
        terminal.clear()
    return 1
