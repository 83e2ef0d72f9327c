import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.library.store import Library
from app.transcript import Line
from assets.errors import YotenError

LECTURER = """
import sys
from app.library.store import Library
from app.transcript import Line
print("ready")
input()
library = Library()
lecture = library.create(sys.argv[1])
for i in range(int(sys.argv[2])):
    library.put(lecture, Line(i, f"{sys.argv[1]} {i}", i, i + 1))
    print(i)
"""


def lecturers(start_python, titles, sentences):
    """They open the library at the same moment."""
    processes = [start_python(LECTURER, title, str(sentences)) for title in titles]
    assert [process.stdout.readline() for process in processes] == ["ready\n"] * len(titles)
    for process in processes:
        print(file=process.stdin, flush=True)
    return processes


def run_sql(home, statement):
    with closing(sqlite3.connect(home / "library.sqlite3")) as connection:
        return connection.execute(statement).fetchone()


def test_a_kill_loses_no_stored_sentence(start_python, home):
    (process,) = lecturers(start_python, ["live"], 10**9)
    for _ in range(50):
        process.stdout.readline()
    process.kill()
    stored = 50 + len(process.stdout.readlines())
    with closing(Library()) as library:
        (lecture,) = library.lectures()
        assert [line.index for line in library.transcript(lecture.id).lines][:stored] == list(range(stored))
        assert (lecture.finished, library.notice, len(library.search("live 49"))) == (False, "", 1)
    assert run_sql(home, "PRAGMA integrity_check") == ("ok",)


def test_two_processes_create_and_fill_one_library(start_python, home):
    assert [process.wait() for process in lecturers(start_python, ["left", "right"], 200)] == [0, 0]
    with closing(Library()) as library:
        assert {lecture.title: lecture.sentences for lecture in library.lectures()} == {"left": 200, "right": 200}
        assert len(library.search("left", limit=999)) == 200
    assert run_sql(home, "PRAGMA integrity_check") == ("ok",)


def test_threads_share_one_library_and_read_their_own_writes(library):
    lecture = library.create("Week 1")

    def put_and_find(i):
        library.put(lecture, Line(i, f"sentence {i}", i, i + 1))
        return library.search(f"sentence {i}")[0].line.index

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(put_and_find, range(100))) == list(range(100))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_every_file_is_private(library, home):
    library.create("Week 1")
    modes = {path.name.removeprefix("library.sqlite3"): path.stat().st_mode & 0o777 for path in home.iterdir()}
    assert modes == dict.fromkeys(["", "-wal", "-shm", ".lock"], 0o600)


def test_a_library_from_a_newer_version_is_refused_untouched(home):
    Library().close()
    assert run_sql(home, "SELECT * FROM pragma_user_version, pragma_journal_mode") == (1, "wal")
    run_sql(home, "PRAGMA user_version = 2")
    before = (home / "library.sqlite3").read_bytes()
    with pytest.raises(YotenError, match="Update Yoten"):
        Library()
    assert (home / "library.sqlite3").read_bytes() == before


def test_damaged_files_are_set_aside_and_never_overwritten(home):
    Library().close()
    path = home / "library.sqlite3"
    damaged = [b"not a database" * 100, path.read_bytes()[:5000]]
    for content in damaged:
        path.write_bytes(content)
        with closing(Library()) as library:
            assert library.lecture(library.create("Fresh")).title == "Fresh"
            assert max(home.glob("*damaged*")).name in library.notice
    assert [kept.read_bytes() for kept in sorted(home.glob("*damaged*"))] == damaged


def test_damage_found_in_use_is_set_aside_at_the_next_start(home):
    with closing(Library()) as library:
        library.put(lecture := library.create("Week 1"), Line(0, "Hello.", 0, 1))
    page, size = run_sql(home, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'lines'")
    with (home / "library.sqlite3").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with closing(Library()) as library, pytest.raises(YotenError, match="restart Yoten"):
        library.transcript(lecture)
    with closing(Library()) as library:
        assert ("damaged" in library.notice, library.lectures()) == (True, [])
    with closing(Library()) as library:
        assert library.notice == ""


def test_a_held_lock_is_explained_and_does_not_stop_reading(home):
    with closing(Library(lock_timeout_s=0.01)) as library, closing(sqlite3.connect(home / "library.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(YotenError, match="Close other copies"):
            library.create("Blocked")
        assert library.lectures() == []
        other.rollback()
        assert library.lecture(library.create("Free")).title == "Free"


def test_a_full_disk_is_explained_and_stores_nothing_by_halves(library):
    lecture = library.create("Week 1")
    with library._database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")  # as large as it is now
    with pytest.raises(YotenError, match="disk is full"):
        library.put_many(lecture, [Line(i, "word " * 100, i, i + 1) for i in range(100)])
    library.put(lecture, Line(0, "Still fits.", 0, 1))
    assert library.lecture(lecture).sentences == 1


def test_an_unusable_folder_is_explained(home):
    home.write_text("a file in the way")
    for path in (None, home / "library.sqlite3"):
        with pytest.raises(YotenError, match="cannot be"):
            Library(path)
