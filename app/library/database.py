"""The library's SQLite file: its schema, its connections, and what to do when it fails."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from app.library.search_terms import terms
from assets.errors import YotenError

VERSION = 1
_OPENING_S = 15.0  # allowed to another copy that is opening the library

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_INDEX = "INSERT INTO search (rowid, text, japanese) VALUES (new.id, terms(new.text), terms(new.japanese));"
_UNINDEX = """INSERT INTO search (search, rowid, text, japanese)
    VALUES ('delete', old.id, terms(old.text), terms(old.japanese));"""
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE lectures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: another process may still hold a deleted lecture's id
    title TEXT NOT NULL,
    course TEXT NOT NULL,
    created REAL NOT NULL,
    source BLOB NOT NULL,  -- paths are bytes, as a file name need not be valid Unicode
    source_stamp TEXT,
    audio BLOB NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    sentences INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE lines (
    id INTEGER PRIMARY KEY,
    lecture INTEGER NOT NULL REFERENCES lectures ON DELETE CASCADE,
    "index" INTEGER NOT NULL,
    text TEXT NOT NULL,
    start REAL NOT NULL,
    "end" REAL NOT NULL,
    japanese TEXT NOT NULL,
    important INTEGER NOT NULL,
    importance REAL NOT NULL,
    bookmarked INTEGER NOT NULL,
    UNIQUE (lecture, "index")
);
CREATE VIRTUAL TABLE search USING fts5 (text, japanese, content='', columnsize=0, tokenize='ascii');
CREATE TRIGGER line_added AFTER INSERT ON lines BEGIN
    {_INDEX}
    UPDATE lectures SET sentences = sentences + 1 WHERE id = new.lecture;
END;
CREATE TRIGGER line_reworded AFTER UPDATE ON lines WHEN (old.text, old.japanese) != (new.text, new.japanese) BEGIN
    {_UNINDEX}
    {_INDEX}
END;
CREATE TRIGGER line_removed AFTER DELETE ON lines BEGIN
    {_UNINDEX}
END;
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Database:
    """Reads and writes have a connection each, so that neither waits for the other."""

    def __init__(self, path: Path, lock_timeout_s: float) -> None:
        self.path, self._lock_timeout_s = path, lock_timeout_s
        self.notice = ""
        self._damage_marker = _suffixed(path, ".damaged")
        self._read_lock, self._write_lock = threading.Lock(), threading.Lock()
        with self._explained():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Two copies starting together must not both create the schema, or both set the file aside.
            with closing(_open_privately(_suffixed(path, ".lock"), _OPENING_S)) as lock:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
                if self._damage_marker.exists():
                    self._set_aside()
                try:
                    self._writer = self._connect()
                except sqlite3.DatabaseError as error:
                    if _primary_code(error) not in _DAMAGE:
                        raise
                    self._set_aside()
                    self._writer = self._connect()
                self._reader = self._connect()

    def read(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        with self._read_lock, self._explained():
            return self._reader.execute(query, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._write_lock, self._explained(), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer

    def empty_log(self) -> None:
        """The write-ahead log holds old copies of pages until it is cut."""
        with self._write_lock, self._explained():
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()

    def _connect(self) -> sqlite3.Connection:
        with ExitStack() as on_failure:
            connection = _open_privately(self.path, self._lock_timeout_s)
            on_failure.callback(connection.close)
            connection.row_factory = sqlite3.Row
            connection.create_function("terms", 1, terms, deterministic=True)
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise YotenError(f"The library {self.path} was saved by a newer Yoten. Update Yoten to open it.")
            # With NORMAL a commit survives a killed process without waiting for the disk.
            connection.executescript(
                """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;
                PRAGMA secure_delete = ON; PRAGMA trusted_schema = ON; PRAGMA temp_store = MEMORY;"""
            )
            if version == 0:
                connection.executescript(_SCHEMA)
            connection.execute("SELECT * FROM lectures").fetchall()  # a full check would take seconds
            on_failure.pop_all()
        return connection

    def _set_aside(self) -> None:
        names = (f"{self.path.stem}-damaged-{time.strftime('%Y%m%d')}-{n}{self.path.suffix}" for n in count(1))
        kept = next(path for path in map(self.path.with_name, names) if not path.exists())
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                _suffixed(self.path, suffix).rename(_suffixed(kept, suffix))
        self._damage_marker.unlink(missing_ok=True)
        if kept.exists():
            self.notice = f"The library was damaged, so Yoten started a new one. The old file is kept as {kept}."

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            code = _primary_code(error)
            if code in _DAMAGE:
                with suppress(OSError):  # it cannot be moved while it is open
                    self._damage_marker.touch(mode=0o600)
                problem = "is damaged. Export what you need, then restart Yoten to set it aside and start a new one."
            elif code == sqlite3.SQLITE_BUSY:
                problem = "is locked by another program. Close other copies of Yoten and try again."
            elif code == sqlite3.SQLITE_FULL:
                problem = "cannot grow because the disk is full. Free some space and try again."
            else:
                problem = f"cannot be used ({error}). Check that its disk has free space and that you may write there."
            raise YotenError(f"The library {self.path} {problem}") from error


def _open_privately(path: Path, timeout_s: float) -> sqlite3.Connection:
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)  # SQLite gives its side files the same mode
    with suppress(OSError):  # a library restored from a backup may have lost its mode; some drives have none
        if path.is_file() and path.stat().st_mode & 0o077:
            path.chmod(0o600)
    return sqlite3.connect(path, timeout_s, isolation_level=None, check_same_thread=False)


def _suffixed(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _primary_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
