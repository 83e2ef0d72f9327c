"""Serve one window: calls arrive pickled on standard input, and are answered in turn on standard output."""

import importlib
import os
import pickle
import queue
import threading
from typing import Any

from app.log import log_failure, start_log
from app.service.channel import Channel
from assets.errors import Cancelled, YotenError

_GRACE_S = 10.0  # to finish the last sentence once the window has gone

answers = os.fdopen(os.dup(1), "wb")
requests = os.fdopen(os.dup(0), "rb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, loading NumPy waits behind a pending read of this one
os.dup2(2, 1)  # a library's stray print must not enter the stream
lock = threading.Lock()
calls = queue.SimpleQueue[tuple[int, str, tuple] | None]()
channels: dict[int, Channel] = {}


def send(number: int, kind: str, value: Any) -> None:
    message = pickle.dumps((number, kind, value))
    try:
        with lock:
            answers.write(message)
            answers.flush()
    except OSError:
        pass  # the window has gone, and `listen` is stopping us


def listen() -> None:
    try:
        while True:
            number, kind, name, arguments = pickle.load(requests)
            if kind == "call":
                channels[number] = Channel(number, send)
                calls.put((number, name, arguments))
            elif channel := channels.get(number):
                channel.command(name, *arguments)
                if name == "stop" and channel.unclaimed.acquire(blocking=False):  # it was still waiting its turn
                    send(number, "failed", "")
    except (EOFError, OSError, pickle.UnpicklingError):
        for channel in list(channels.values()):
            channel.command("stop")
        calls.put(None)
        threading.Event().wait(_GRACE_S)
        os._exit(1)


def serve(number: int, name: str, arguments: tuple) -> None:
    module, function = name.split(".")
    try:
        send(
            number,
            "done",
            getattr(importlib.import_module(f"app.service.{module}"), function)(channels[number], *arguments),
        )
    except Cancelled:
        send(number, "failed", "")
    except YotenError as error:
        send(number, "failed", str(error))
    except Exception as error:
        send(number, "failed", log_failure(error))


start_log()
threading.Thread(target=listen, daemon=True).start()
while call := calls.get():
    if channels[call[0]].unclaimed.acquire(blocking=False):
        serve(*call)
    del channels[call[0]]
os._exit(0)
