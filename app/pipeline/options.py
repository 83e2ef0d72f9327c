"""The choices that a job starts with."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from app.glossary.terms import Glossary
from assets.paths import DEMO_LECTURE

SUBTITLE_EXTENSIONS = (".srt", ".vtt")  # of files that stand in for recognition


@dataclass(frozen=True)
class Input:
    mode: Literal["microphone", "system", "both", "file"] = "microphone"
    name: str = ""  # a microphone's, empty for the default; or the file's path


DEMO = Input("file", str(DEMO_LECTURE))


@dataclass(frozen=True)
class Options:
    speech_model: str = ""  # empty: small, or base on a slow machine
    translator: str = ""  # empty: the default
    importance_model: Path | None = None
    glossary: Glossary = Glossary()  # noqa: RUF009 - it is frozen
    ratio: float | None = None  # a fixed share of the words, in place of the reading speed; 1 shows everything
    reading_speed: float | None = None  # Japanese characters a second
    provisional: bool = False
    course: str = ""
    keep_audio: bool = False
    store: bool = True  # in the library
