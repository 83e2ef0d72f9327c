import errno
import os

import pytest

from app.exports import writing
from app.exports.writing import EXTENSIONS, check_destination, export
from app.transcript import Line, Transcript
from assets.errors import YotenError

LECTURE = Transcript("Week 1", (Line(0, "Hello.", 0, 2, "こんにちは。"),))


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_each_format_writes_one_utf8_file_even_for_an_empty_lecture(tmp_path, extension):
    export(LECTURE, tmp_path / f"a{extension.upper()}")
    export(Transcript("bad \udc82 name", ()), tmp_path / f"b{extension}")
    assert {name: "こんにちは。" in text for name, text in contents(tmp_path).items()} == {
        f"a{extension.upper()}": True,
        f"b{extension}": False,
    }


def test_a_file_is_replaced_only_on_request_and_keeps_its_mode(tmp_path):
    (path := tmp_path / "a.txt").write_text("mine")
    path.chmod(0o600)
    mode = path.stat().st_mode
    with pytest.raises(YotenError, match="already exists"):
        export(LECTURE, path)
    assert contents(tmp_path) == {"a.txt": "mine"}
    export(LECTURE, path, overwrite=True)
    assert contents(tmp_path) == {"a.txt": "こんにちは。\n"}
    assert path.stat().st_mode == mode


def test_a_file_that_appears_during_the_export_is_kept(tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    monkeypatch.setattr(writing, "render", lambda *_: str(path.write_text("mine")))
    with pytest.raises(YotenError, match="already exists"):
        export(LECTURE, path)
    assert contents(tmp_path) == {"a.txt": "mine"}


@pytest.mark.parametrize("failing_step", ["os.fsync", "pathlib.Path.replace"])
@pytest.mark.parametrize("name", ["old.txt", "new.txt"])
def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failing_step, name):
    def fail(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "old.txt").write_text("mine")
    monkeypatch.setattr(failing_step, fail)
    with pytest.raises(YotenError, match="Free some disk space"):
        export(LECTURE, tmp_path / name, overwrite=name == "old.txt")
    assert contents(tmp_path) == {"old.txt": "mine"}


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("a.docx", "one of .srt"),
        ("a", "one of .srt"),
        ("missing/a.srt", "Create its folder"),
        ("dir.md", "is a folder"),
    ],
)
def test_a_bad_destination_is_refused_before_any_work(tmp_path, name, advice):
    (tmp_path / "dir.md").mkdir()
    with pytest.raises(YotenError, match=advice):
        check_destination(tmp_path / name, overwrite=True)


def test_checking_a_destination_leaves_nothing_behind(tmp_path):
    check_destination(tmp_path / "a.srt", overwrite=False)
    assert contents(tmp_path) == {}
