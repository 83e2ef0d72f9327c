"""Open a user's file within the size limits, or say why it cannot be opened."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from assets.errors import YotenError

MB = 1_000_000
LARGEST_TEXT = 10 * MB  # a three-hour lecture is 0.2 MB
LARGEST_DOCUMENT = 500 * MB  # mostly pictures and video
LARGEST_XML = 50 * MB  # the text and formatting inside an Office file, unpacked
LONGEST_LINE = 500_000  # characters; one is translated in a single step, which shows no progress
LONGEST_WORD = 2000  # characters; room for any web address
_OVERLONG_WORD = re.compile(rf"(?<![!-~])[!-~]{{{LONGEST_WORD + 1}}}")
_OLDER_FORMATS = {
    ".docx": (".doc", ".rtf", ".odt", ".pages"),
    ".xlsx": (".xls", ".ods", ".numbers"),
    ".pptx": (".ppt", ".odp", ".key"),
}


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise YotenError(f"{name} is too large: the limit is {limit // MB} MB. Split it into smaller files.")


def check_translatable(lines: Iterable[str], name: str) -> None:
    """A pasted picture, or other data, would keep the translator busy for minutes on end."""
    for line in lines:
        if len(line) > LONGEST_LINE:
            raise YotenError(f"{name} has a line of over {LONGEST_LINE:,} characters. Break it into shorter ones.")
        if word := _OVERLONG_WORD.search(line):
            raise YotenError(
                f'{name} has over {LONGEST_WORD:,} characters without a space, from "{word[0][:20]}". Delete them.'
            )


@contextmanager
def open_file(path: Path, limit: int) -> Iterator[BinaryIO]:
    try:
        if path.is_dir():
            raise YotenError(f"{path} is a folder. Choose a file inside it.")
        check_size(path.stat().st_size, limit, path.name)
        for readable, others in _OLDER_FORMATS.items():
            if path.suffix.lower() in others:
                raise YotenError(f"{path.name}: {path.suffix} files cannot be read. Save a copy as {readable}.")
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise YotenError(f"There is no file at {path}. Check the name and the folder.") from None
    except OSError as error:
        raise YotenError(
            f"{path} cannot be read ({error.strerror}). Close it in other programs and check its permissions."
        ) from error


@contextmanager
def open_office(path: Path) -> Iterator[BinaryIO]:
    """A docx, xlsx or pptx file. Parse it inside the block, where a failure is reported as damage."""
    with open_file(path, LARGEST_DOCUMENT) as file:
        try:
            with zipfile.ZipFile(file) as archive:  # zipfile never unpacks more than the declared sizes
                sizes = [(part.filename, part.file_size) for part in archive.infolist()]
            xml_size = sum(size for name, size in sizes if name.endswith((".xml", ".rels")))
            check_size(xml_size, LARGEST_XML, f"The text inside {path.name}")
            check_size(sum(size for _, size in sizes), LARGEST_DOCUMENT, f"Unpacked, {path.name}")
            yield file
        except YotenError:
            raise
        except Exception as error:  # the Office libraries have no error type of their own for a bad file
            raise YotenError(
                f"{path.name} is damaged, has a password or is not a {path.suffix} file. "
                f"Open it and save a copy as {path.suffix} without a password."
            ) from error
