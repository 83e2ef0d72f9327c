"""Keep a job's lines in the library. If that fails the job goes on: subtitles matter more."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from app.library.store import Library
from app.pipeline.events import Emit, Notice, Stored
from app.pipeline.options import Options
from app.transcript import Line
from assets.errors import YotenError
from assets.paths import home

_LOCK_TIMEOUT_S = 1.0  # recognition waits meanwhile, and a line that is not saved now goes with the next


class Record:
    def __init__(self, title: str, options: Options, emit: Emit, source: Path | None = None) -> None:
        self.audio: Path | None = None
        self.lecture_id: int | None = None  # set by the first line, so that a false start leaves nothing
        self._title, self._course, self._source, self._emit = title, options.course, source, emit
        self._library: Library | None = None
        self._unsaved: dict[int, Line] = {}
        self._failing, self._claims = False, ExitStack()
        self._wanted = options.store
        if self._wanted:
            with self._reported():
                self._opened()

    def resume(self) -> tuple[Line, ...]:
        """The lines of an interrupted job on the same recording, which this one then continues."""
        with self._reported():
            if self._library and self._source and (lecture := self._library.unfinished(self._source)):
                if not self._claim(lecture.id):
                    return ()
                lines, self.lecture_id = self._library.transcript(lecture.id).lines, lecture.id
                self._emit(Stored(lecture.id))
                self._emit(Notice("Continuing from where this recording was interrupted."))
                return lines
        return ()

    def add(self, line: Line) -> None:
        """Lines that could not be saved before are tried again with this one."""
        if self._wanted:
            self._unsaved[line.index] = line
            self._save()

    def add_japanese(self, line: Line) -> None:
        if line.index in self._unsaved:
            self._unsaved[line.index] = line
        elif self._library and self.lecture_id:
            with self._reported():
                self._library.put_japanese(self.lecture_id, line)

    def close(self, finished: bool) -> None:
        if self._unsaved:
            self._save()
        if self._library:
            with suppress(YotenError):
                if finished and self.lecture_id:
                    self._library.finish(self.lecture_id)
            self._library.close()
        self._claims.close()

    def file_under(self, course: str) -> None:
        self._course = course
        if self._library and self.lecture_id:
            with self._reported():
                self._library.set_course(self.lecture_id, course)

    def _claim(self, lecture_id: int) -> bool:
        """False if another copy of Yoten is at work on it. A killed job's claim ends with its process."""
        from filelock import FileLock

        try:
            self._claims.enter_context(FileLock(home() / "jobs" / f"{lecture_id}.lock", timeout=0))
        except OSError:
            return False
        return True

    def _opened(self) -> Library:
        if not self._library:
            self._library = Library(lock_timeout_s=_LOCK_TIMEOUT_S)
            if self._library.notice:
                self._emit(Notice(self._library.notice))
        return self._library

    def _save(self) -> None:
        with self._reported():
            library = self._opened()
            if not self.lecture_id:
                self.lecture_id = library.create(self._title, self._course, self._source or "", self.audio or "")
                if self._source:
                    self._claim(self.lecture_id)
                self._emit(Stored(self.lecture_id))
            library.put_many(self.lecture_id, list(self._unsaved.values()))
            self._unsaved.clear()
            if self._failing:
                self._emit(Stored(self.lecture_id))
            self._failing = False

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except YotenError as error:
            if not self._failing:
                self._emit(Notice(f"The transcript is not being saved. {error}"))
                self._emit(Stored(self.lecture_id, whole=False))
            self._failing = True
