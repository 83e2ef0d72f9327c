"""Write a transcript to a file whole or not at all, and over another only when asked."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from app.exports import documents
from app.exports.selection import Languages, chosen
from app.transcript import Transcript
from assets.errors import YotenError

EXTENSIONS = (".srt", ".vtt", ".ass", ".txt", ".json", ".md")

_ADVICE: dict[int | None, str] = {
    errno.ENOSPC: "Free some disk space, or choose another drive.",
    errno.ENOENT: "Create its folder, or choose another.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
    errno.EACCES: "Close it in other programs, or choose a folder that you can write to.",
}


def render(transcript: Transcript, extension: str, languages: Languages = "ja", everything: bool = False) -> str:
    """The key points and bookmarks, or `everything`. JSON and the Markdown notes always hold both languages."""
    lines = chosen(transcript.lines, everything)
    match _known(extension):
        case ".txt":
            return documents.plain_text(lines, languages)
        case ".json":
            return documents.json_text(transcript.title, lines)
        case ".md":
            return documents.notes(transcript, everything)
        case subtitle_extension:
            from app.exports.subtitles import subtitles

            return subtitles(transcript.title, lines, languages, subtitle_extension.removeprefix("."))


def check_destination(path: Path, overwrite: bool = False) -> None:
    """Fail now as `export` would fail later. Leaves nothing behind."""
    _known(path.suffix)
    with _explained(path):
        if path.is_dir():
            raise YotenError(f"{path} is a folder. Choose a file name.")
        if path.exists() and not overwrite:
            raise FileExistsError
        if path.exists() and not os.access(path, os.W_OK):
            raise YotenError(f"{path} is read-only. Choose another name.")
        with _draft_beside(path.resolve()) as draft:
            draft.touch()


def export(
    transcript: Transcript, path: Path, languages: Languages = "ja", everything: bool = False, overwrite: bool = False
) -> None:
    check_destination(path, overwrite)
    # A title taken from a file name in a foreign encoding may not be valid Unicode.
    content = render(transcript, path.suffix, languages, everything).encode(errors="replace")
    target = path.resolve()
    with _explained(path), _draft_beside(target) as draft:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            with suppress(OSError):  # private notes stay private; some drives have no modes
                draft.chmod(target.stat().st_mode)
        else:
            target.touch(exist_ok=False)  # claims the name, which may have been taken since the check
        try:
            draft.replace(target)
        except OSError:
            if not overwrite:
                target.unlink()
            raise


def _known(extension: str) -> str:
    if extension.lower() not in EXTENSIONS:
        raise YotenError(f"Yoten cannot export as '{extension}'. End the name with one of {', '.join(EXTENSIONS)}.")
    return extension.lower()


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".yoten-{secrets.token_hex(6)}.part")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise YotenError(f"{path} already exists. Choose another name, or move that file away.") from None
    except OSError as error:
        advice = _ADVICE.get(error.errno, "Choose another name or folder.")
        raise YotenError(f"{path} cannot be written ({error.strerror}). {advice}") from error
