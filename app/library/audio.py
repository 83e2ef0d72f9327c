"""Keep a live lecture's sound, at about 10 MB an hour."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import av
import numpy as np

from asr.units import SAMPLE_RATE, Audio
from assets.errors import YotenError

_ENCODER = {"b": "24000", "application": "voip", "compression_level": "3"}  # low effort, as recognition needs the CPU
_PAGE_US = 250_000  # Ogg needs no closing index, so a kill loses only the pages not yet written


class AudioKeeper:
    """Streams to a new, private Ogg Opus file. Use it from one thread at a time. After a failure it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._samples = 0
        self._closed = False
        self._resources = ExitStack()
        with self._explained():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600, exist_ok=False)
            options = {"page_duration": str(_PAGE_US), "flush_packets": "1"}
            container = av.open(str(path.absolute()), "w", format="ogg", container_options=options)
            self._container = self._resources.enter_context(container)
            self._stream = container.add_stream("libopus", SAMPLE_RATE, _ENCODER, layout="mono", format="flt")
            container.start_encoding()

    def write(self, audio: Audio) -> None:
        if self._closed or not len(audio):
            return
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(audio, np.float32)[None], format="flt", layout="mono")
        frame.sample_rate, frame.pts = SAMPLE_RATE, self._samples
        self._samples += len(audio)
        with self._explained():
            self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with self._explained(), self._resources:
                self._container.mux(self._stream.encode(None))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, av.FFmpegError) as error:
            self._closed = True
            with suppress(OSError, av.FFmpegError):
                self._resources.close()
            raise YotenError(
                f"The audio cannot be kept in {self.path} ({error.strerror}). "
                "Check that the disk has free space, or turn off keeping audio."
            ) from error
