"""Turn bytes into text."""

import re
import unicodedata
from pathlib import Path

from app.documents.opening import LARGEST_TEXT, check_size, open_file
from assets.errors import YotenError

# Without "ascii", sound UTF-8 is not preferred.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp932", "cp1252", "euc_jp", "iso2022_jp"]
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19]")
_MARKED_UP = re.compile(
    r"\s*(?:(?P<PDF>%PDF-\d)|(?P<RTF>\{\\rtf\d)|(?P<HTML>(?i:<!doctype html|<html[ >](?s:.*)</html>)))"
)
_COMPOSABLE = re.compile(r"[^\uf900-\ufaff\U0002f800-\U0002fa1f]+")  # NFC would also replace the kanji of some names


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    check_size(len(data), LARGEST_TEXT, name)
    # Sampling misses the few curly quotes that tell Windows-1252 from Shift_JIS, and the default
    # threshold rejects ordinary Japanese.
    match = from_bytes(data, steps=1, chunk_size=len(data), threshold=10, cp_isolation=_ENCODINGS).best()
    if match is None or _BINARY.search(str(match)):
        raise YotenError(f"{name} is not text in an encoding that Yoten reads. Save it as UTF-8 text.")
    text = re.sub(r"\r\r\n|\r\n?", "\n", str(match)).replace("\ufeff", "").rstrip("\x1a")
    if kind := _MARKED_UP.match(text):
        raise YotenError(f"{name} holds {kind.lastgroup}, not plain text. Open it and copy out the text.")
    return _COMPOSABLE.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)  # macOS may store が as か゛


def read_plain(path: Path) -> str:
    with open_file(path, LARGEST_TEXT) as file:
        return decode(file.read(LARGEST_TEXT + 1), path.name)  # a pipe has no size to check beforehand
