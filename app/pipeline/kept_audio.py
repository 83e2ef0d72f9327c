"""A live lecture's sound, kept in step with its transcript if the user has turned that on."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from app.library.audio import AudioKeeper
from app.pipeline.record import Record
from asr.units import Audio, silence
from assets.errors import YotenError
from assets.paths import home

_LONGEST_SILENCE_S = 1800  # after a longer sleep the rest is not kept: it would take minutes to fill the hole


class KeptAudio:
    def __init__(self, wanted: bool, record: Record, notify: Callable[[str], None]) -> None:
        self._record, self._notify = record, notify
        self._keeper: AudioKeeper | None = None
        with self._reported():
            if wanted:
                self._keeper = AudioKeeper(home() / "audio" / f"{secrets.token_hex(8)}.opus")
                record.audio = self._keeper.path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        if self._record.audio and not self._record.lecture_id:  # nothing in the library would ever delete it
            self._record.audio.unlink(missing_ok=True)

    def close(self) -> None:
        keeper, self._keeper = self._keeper, None
        with self._reported():
            if keeper:
                keeper.close()

    def write(self, audio: Audio) -> None:
        with self._reported():
            if self._keeper:
                self._keeper.write(audio)

    def skip(self, seconds: float) -> None:
        if self._keeper and seconds > _LONGEST_SILENCE_S:
            self._notify("The audio after this long break is not being kept. Stop and start again to keep it.")
            self.close()
        elif self._keeper:
            for done in range(0, int(seconds) + 1, 10):
                self.write(silence(min(seconds - done, 10)))

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except YotenError as error:
            self._notify(str(error))
