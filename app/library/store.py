"""Store, list and search lectures, from any thread and from several processes at once."""

import os
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import cast, get_type_hints

from app.library.database import Database
from app.library.search_terms import match_expression
from app.transcript import Line, Transcript
from assets.errors import YotenError
from assets.paths import home

_FIELD_TYPES = get_type_hints(Line)
_COLUMNS = ", ".join(f'"{name}"' for name in _FIELD_TYPES)
_REPLACEMENTS = ", ".join(f'"{name}" = excluded."{name}"' for name in _FIELD_TYPES)
_ROW = f"(?{', ?' * len(_FIELD_TYPES)})"
_ROWS_A_STATEMENT = 1000  # the search index writes a segment for each statement
_LECTURES = """SELECT *, (SELECT "end" FROM lines WHERE lecture = lectures.id ORDER BY "index" DESC LIMIT 1) AS seconds
    FROM lectures"""
_GONE = "That lecture is no longer in the library. It may have been deleted in another window."


@dataclass(frozen=True)
class Lecture:
    id: int
    title: str
    course: str
    created: datetime  # local time
    source: str  # the path of the recording, or of the subtitles read in its place; empty for a live lecture
    audio: str  # the path of the kept audio, or of the recording that those subtitles came with
    finished: bool
    seconds: float  # to the end of the last sentence
    sentences: int


@dataclass(frozen=True)
class Hit:
    lecture_id: int
    title: str
    line: Line


class Library:
    """Every change is committed before its method returns. Every failure is a YotenError."""

    def __init__(self, path: Path | None = None, lock_timeout_s: float = 15.0) -> None:
        try:
            path = path or home() / "library.sqlite3"
        except OSError as error:
            raise YotenError(f"The library's folder cannot be made ({error}). Set YOTEN_HOME to another.") from error
        self._database = Database(path, lock_timeout_s)
        self.notice = self._database.notice  # for the user, when a damaged file was set aside

    def close(self) -> None:
        self._database.close()

    def create(self, title: str, course: str = "", source: str | Path = "", audio: str | Path = "") -> int:
        stamp = _stamp(source) if source else None
        with self._database.transaction() as sql:
            added = sql.execute(
                "INSERT INTO lectures (title, course, created, source, source_stamp, audio) VALUES (?, ?, ?, ?, ?, ?)",
                (_valid(title), _valid(course), time.time(), _stored_path(source), stamp, _stored_path(audio)),
            )
            return cast(int, added.lastrowid)

    def put(self, lecture_id: int, line: Line) -> None:
        """Add the line, or replace the one with the same index."""
        self.put_many(lecture_id, [line])

    def put_many(self, lecture_id: int, lines: Iterable[Line]) -> None:
        rows = iter([(lecture_id, *(_stored(name, getattr(line, name)) for name in _FIELD_TYPES)) for line in lines])
        with self._database.transaction() as sql:
            if not sql.execute("SELECT 1 FROM lectures WHERE id = ?", (lecture_id,)).fetchall():
                raise YotenError(_GONE)
            while batch := list(islice(rows, _ROWS_A_STATEMENT)):
                sql.execute(
                    f"""INSERT INTO lines (lecture, {_COLUMNS}) VALUES {", ".join([_ROW] * len(batch))}
                    ON CONFLICT (lecture, "index") DO UPDATE SET {_REPLACEMENTS}""",
                    [value for row in batch for value in row],
                )

    def change(self, lecture_id: int, index: int, **fields: object) -> None:
        """Set only these fields of a stored line, so that a late translation does not undo a bookmark."""
        if fields:
            stored = {name: _stored(name, value) for name, value in fields.items()}
            self._update("lines", stored, 'lecture = ? AND "index" = ?', lecture_id, int(index))

    def put_japanese(self, lecture_id: int, line: Line) -> None:
        """Unless the user has corrected the line since it was sent to be translated."""
        with self._database.transaction() as sql:
            values = (_valid(line.japanese), lecture_id, line.index, _valid(line.text))
            sql.execute('UPDATE lines SET japanese = ? WHERE lecture = ? AND "index" = ? AND text = ?', values)

    def finish(self, lecture_id: int) -> None:
        self._update_lecture(lecture_id, finished=True)

    def rename(self, lecture_id: int, title: str) -> None:
        self._update_lecture(lecture_id, title=_valid(title))

    def set_course(self, lecture_id: int, course: str) -> None:
        self._update_lecture(lecture_id, course=_valid(course))

    def delete(self, lecture_id: int) -> None:
        """Erase the text and Yoten's own audio. This rewrites the search index, so keep it off the window's thread."""
        with self._database.transaction() as sql:
            own_audio = sql.execute(
                """SELECT audio FROM lectures AS this WHERE id = ? AND source = X'' AND NOT EXISTS
                (SELECT 1 FROM lectures WHERE source = this.audio OR (audio = this.audio AND id != this.id))""",
                (lecture_id,),
            ).fetchall()
            sql.execute("DELETE FROM lectures WHERE id = ?", (lecture_id,))
            sql.execute("INSERT INTO search (search) VALUES ('optimize')")  # until then its words are only masked
            for (audio,) in own_audio:
                _remove_if_in_home(os.fsdecode(audio))
        self._database.empty_log()

    def lectures(self) -> list[Lecture]:
        """Newest first."""
        return self._lectures("TRUE")

    def lecture(self, lecture_id: int) -> Lecture:
        if not (found := self._lectures("id = ?", lecture_id)):
            raise YotenError(_GONE)
        return found[0]

    def unfinished(self, source: Path) -> Lecture | None:
        """The interrupted job on this recording, if the file has not changed since."""
        found = self._lectures("NOT finished AND source = ? AND source_stamp = ?", _stored_path(source), _stamp(source))
        return found[0] if found else None

    def transcript(self, lecture_id: int) -> Transcript:
        rows = self._database.read('SELECT * FROM lines WHERE lecture = ? ORDER BY "index"', lecture_id)
        return Transcript(self.lecture(lecture_id).title, tuple(map(_line, rows)))

    def search(self, query: str, limit: int = 200) -> list[Hit]:
        """The latest `limit` sentences that hold every word: newest lecture first, then in spoken order."""
        if not (expression := match_expression(query)):
            return []
        rows = self._database.read(
            """SELECT lines.*, title FROM lines JOIN lectures ON lectures.id = lecture
            WHERE lines.id IN (SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?)
            ORDER BY lecture DESC, "index" """,
            expression,
            limit,
        )
        return [Hit(row["lecture"], row["title"], _line(row)) for row in rows]

    def _lectures(self, condition: str, *parameters: object) -> list[Lecture]:
        return list(map(_lecture, self._database.read(f"{_LECTURES} WHERE {condition} ORDER BY id DESC", *parameters)))

    def _update_lecture(self, lecture_id: int, **values: object) -> None:
        self._update("lectures", values, "id = ?", lecture_id)

    def _update(self, table: str, values: dict[str, object], condition: str, *parameters: object) -> None:
        assignments = ", ".join(f'"{name}" = ?' for name in values)
        with self._database.transaction() as sql:
            done = sql.execute(f"UPDATE {table} SET {assignments} WHERE {condition}", (*values.values(), *parameters))
            if not done.rowcount:
                raise YotenError(_GONE)


def _line(row: sqlite3.Row) -> Line:
    return Line(**{name: kind(row[name]) for name, kind in _FIELD_TYPES.items()})


def _lecture(row: sqlite3.Row) -> Lecture:
    return Lecture(
        id=row["id"],
        title=row["title"],
        course=row["course"],
        created=datetime.fromtimestamp(row["created"]),
        source=os.fsdecode(row["source"]),
        audio=os.fsdecode(row["audio"]),
        finished=bool(row["finished"]),
        seconds=row["seconds"] or 0.0,
        sentences=row["sentences"],
    )


def _stored(field: str, value: object) -> object:
    """SQLite would keep a NumPy scalar as raw bytes."""
    return _valid(str(value)) if _FIELD_TYPES[field] is str else _FIELD_TYPES[field](value)


def _valid(text: str) -> str:
    """A title taken from a file name in a foreign encoding may not be valid Unicode."""
    return text.encode(errors="replace").decode()


def _stored_path(path: str | Path) -> bytes:
    return os.fsencode(Path(path).resolve()) if path else b""


def _stamp(path: str | Path) -> str | None:
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return f"{status.st_size} {status.st_mtime_ns}"


def _remove_if_in_home(audio: str) -> None:
    if audio and Path(audio).is_relative_to(home().resolve()):
        try:
            Path(audio).unlink(missing_ok=True)
        except OSError as error:
            raise YotenError(f"{audio} cannot be deleted ({error.strerror}). Stop playing it and try again.") from error
