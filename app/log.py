"""A small rotating log. It holds where things failed, and never what was said: an error's text may quote a lecture."""

import contextlib
import logging
import traceback
from logging.handlers import RotatingFileHandler

from assets.paths import home


def start_log() -> None:
    with contextlib.suppress(OSError):
        handler = RotatingFileHandler(
            home() / "yoten.log", maxBytes=200_000, backupCount=1, encoding="utf-8", delay=True
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
        logging.getLogger("app").handlers = [handler]
        logging.raiseExceptions = False


def log_failure(error: BaseException) -> str:
    """Returns the message for the user."""
    logging.getLogger(__name__).error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return f"Something unexpected went wrong ({type(error).__name__}: {error}). `yoten doctor` checks the installation."
