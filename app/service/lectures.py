"""Calls on the library."""

from functools import cache
from pathlib import Path
from typing import Any

from app.exports import writing
from app.exports.selection import Languages
from app.library.store import Lecture, Library
from app.service.channel import Channel
from app.transcript import Transcript

_library = cache(Library)


def ask(channel: Channel, method: str, *arguments: Any) -> Any:
    library = _library()
    if library.notice:
        channel.notify(library.notice)
        library.notice = ""
    return getattr(library, method)(*arguments)


def change(channel: Channel, lecture_id: int, index: int, fields: dict[str, object]) -> None:
    _library().change(lecture_id, index, **fields)


def reopen(channel: Channel, lecture_id: int) -> tuple[Lecture, Transcript]:
    return _library().lecture(lecture_id), _library().transcript(lecture_id)


def export(
    channel: Channel, transcript: Transcript, path: Path, languages: Languages, everything: bool, overwrite: bool
) -> None:
    writing.export(transcript, path, languages, everything, overwrite)
