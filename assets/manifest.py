"""The record of a cached model's files, by which one that is cut short or spoiled is known."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from assets.catalogue import HUB_ID, Kind

MANIFEST = "yoten.json"


@dataclass(frozen=True)
class Installed:
    name: str
    kind: Kind
    folder: Path
    size: int
    damaged: bool | None  # None for a model that was installed without checksums


def record(folder: Path, name: str, kind: Kind, files: Sequence[str]) -> None:
    manifest = {
        "name": name,
        "kind": kind,
        "files": {file: (folder / file).stat().st_size for file in files},
        "modified": {file: (folder / file).stat().st_mtime_ns for file in files},
        "sha256": {file: sha256(folder / file) for file in files},
    }
    _write(folder, manifest)


def read(folder: Path, thorough: bool = False) -> Installed | None:
    """None where the manifest is unusable or a file is missing or cut short, so that the model is installed afresh."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        name, kind, sizes = manifest["name"], manifest["kind"], manifest["files"]
        whole = sizes and all((folder / file).stat().st_size == size for file, size in sizes.items())
        if whole and kind in get_args(Kind) and HUB_ID.fullmatch(name):
            damaged = _is_damaged(folder, manifest, thorough) if "sha256" in manifest else None
            return Installed(name, kind, folder, sum(sizes.values()), damaged)
    return None


def _is_damaged(folder: Path, manifest: dict[str, Any], thorough: bool) -> bool:
    """Hashing would slow every start, so a file is trusted while it keeps the time at which it last proved sound."""
    sound = {}
    for file, digest in manifest["sha256"].items():
        modified = (folder / file).stat().st_mtime_ns
        if (manifest["modified"].get(file) == modified and not thorough) or sha256(folder / file) == digest:
            sound[file] = modified
    if sound != manifest["modified"]:
        with suppress(OSError):  # a read-only cache works, more slowly
            _write(folder, manifest | {"modified": sound})
    return len(sound) < len(manifest["sha256"])


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _write(folder: Path, manifest: dict[str, Any]) -> None:
    draft = folder / f".{os.urandom(6).hex()}.part"  # another copy of Yoten may be reading, or writing too
    draft.write_text(json.dumps(manifest), encoding="utf-8")
    draft.replace(folder / MANIFEST)
