"""The model cache. A model appears in it by one rename, so a half-made one is never used."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assets import catalogue, manifest
from assets.catalogue import Kind
from assets.child import run_child
from assets.errors import YotenError, damaged_model
from assets.manifest import Installed
from assets.paths import model_cache
from assets.progress import Progress, quiet

_MARKS: dict[Kind, tuple[str, ...]] = {  # a model of the kind has one of these
    "speech": ("preprocessor_config.json", "vocabulary.json", "vocabulary.txt"),
    "translator": ("src.spm.model", "source.spm"),
    "encoder": ("tokenizer.json", "vocab.txt"),
    "summarizer": ("merges.txt",),
}
_WANTED = {
    "speech": "a Whisper model",
    "translator": "a CTranslate2 or Marian translator with its SentencePiece files",
    "encoder": "a BERT or sentence-transformers model",
    "summarizer": "a BART model",
}


def installed(name: str) -> Installed | None:
    model = manifest.read(_folder(name))
    return model if model and not model.damaged else None


def all_installed(thorough: bool = False) -> list[Installed]:
    """The damaged ones too. `thorough` reads every byte, and so finds decay that left a file's time alone."""
    manifests = sorted(model_cache().glob(f"[!.]*/{manifest.MANIFEST}"))
    return [model for path in manifests if (model := manifest.read(path.parent, thorough))]


def ensure(name: str, kind: Kind, progress: Progress = quiet) -> Path:
    """The runnable files of a hub id or a folder. Only a hub id that is not yet in the cache uses the network."""
    name = catalogue.full_name(name)
    if (source := Path(name).expanduser()).is_dir():
        _check_kind(source, kind, name)
        if not _needs_conversion(source, kind):
            return source
        stamp = [(str(file.resolve()), file.stat().st_mtime_ns) for file in sorted(source.iterdir())]
        name = f"folder/{hashlib.sha256(repr(stamp).encode()).hexdigest()[:12]}"
        return (installed(name) or install(name, kind, progress, source)).folder
    model = manifest.read(_folder(name)) or install(name, kind, progress)
    if model.damaged:
        raise damaged_model(name)
    if model.kind != kind:
        raise YotenError(f"{name} is not {_WANTED[kind]}. Choose another model.")
    return model.folder


def ensure_unless_refused(name: str, kind: Kind, progress: Progress) -> Path:
    """For a model that Yoten can do without: on a blocked network, trying again unasked would slow every start."""
    note = _failure_note(name)
    if note.exists() and not installed(name):
        raise YotenError(note.read_text(encoding="utf-8"))
    try:
        return ensure(name, kind, progress)
    except YotenError as error:
        with suppress(OSError):
            note.write_text(str(error), encoding="utf-8")
        raise


def is_untried(name: str) -> bool:
    return not installed(name) and not _failure_note(name).exists()


def install(name: str, kind: Kind, progress: Progress = quiet, source: Path | None = None) -> Installed:
    """Download `name`, or take its files from `source`."""
    folder = _folder(name)
    work = model_cache() / ".partial" / folder.name
    try:
        with _locked(work, progress):
            if source or not installed(name):
                _build(name, kind, source, work, progress)
                _delete(folder, name)
                (work / "ready").rename(folder)
            shutil.rmtree(work)
            _failure_note(name).unlink(missing_ok=True)
    except OSError as error:
        raise YotenError(
            f"{name} could not be stored in {model_cache()} ({error.strerror}). "
            "Free some space, or set YOTEN_MODELS to another folder."
        ) from error
    model = installed(name)
    assert model
    return model


def remove(name: str) -> None:
    folder = _folder(name)
    parts = [path for path in (folder, model_cache() / ".partial" / folder.name) if path.exists()]
    if not parts:
        raise YotenError(f"{name} is not installed. `yoten models` lists what is.")
    for path in parts:
        _delete(path, name)
    _failure_note(name).unlink(missing_ok=True)


def _delete(folder: Path, name: str) -> None:
    """All or nothing: Windows refuses to rename a folder whose files are open, but would delete some of them."""
    shutil.rmtree(aside := folder.with_name(f".old-{folder.name}"), ignore_errors=True)
    try:
        with suppress(FileNotFoundError):
            shutil.rmtree(folder.rename(aside))
    except PermissionError as error:
        raise YotenError(
            f"{name} is in use, or may not be changed. Close every copy of Yoten, and try again."
        ) from error


def _folder(name: str) -> Path:
    if not catalogue.HUB_ID.fullmatch(name := catalogue.full_name(name)):
        raise YotenError(f"{name} is neither a folder nor a hub id such as {catalogue.SPEECH}. Check the name.")
    return model_cache() / name.replace("/", "--")


def _failure_note(name: str) -> Path:
    return _folder(name).with_suffix(".failed")


@contextmanager
def _locked(work: Path, progress: Progress) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(work.with_name(f"{work.name}.lock"))
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            progress("Waiting for another copy of Yoten to finish installing", None)
    try:
        work.mkdir(exist_ok=True)
        yield
    finally:
        lock.release()


def _check_kind(source: Path, kind: Kind, name: str) -> None:
    if not any((source / mark).exists() for mark in _MARKS[kind]):
        raise YotenError(f"{name} is not {_WANTED[kind]}. Choose another model.")


def _needs_conversion(source: Path, kind: Kind) -> bool:
    return kind in ("speech", "summarizer") or (kind == "translator" and not (source / "model.bin").exists())


def _build(name: str, kind: Kind, source: Path | None, work: Path, progress: Progress) -> None:
    ready = work / "ready"
    shutil.rmtree(ready, ignore_errors=True)
    files = source or work / "download"
    if not source:
        from assets.download import download

        download(name, files, progress)
    _check_kind(files, kind, str(source or name))
    if _needs_conversion(files, kind):
        ready.mkdir()
        run_child("assets.convert", [kind, files, ready], f"Converting {source or name}", progress)
    elif source:
        for file in catalogue.needed_files(_names(source)):
            (ready / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / file, ready / file)
    else:
        files.rename(ready)
    manifest.record(ready, name, kind, _names(ready))


def _names(folder: Path) -> list[str]:
    return [file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()]
