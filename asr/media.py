"""Stream the sound of an audio or video file."""

from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
import soxr

from asr.units import SAMPLE_RATE, Audio, mix_down, silence
from assets.errors import YotenError

_BLOCK_S = 0.5
_GAP_S = 0.25


class MediaFile:
    """Opening checks that there is sound to read. Iterating gives blocks of audio, and never holds the whole."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damaged = False
        with self._open() as container:
            self.seconds = (container.duration or 0) / av.time_base

    def _open(self) -> av.container.InputContainer:
        if not self.path.is_file():
            raise YotenError(f"There is no file at {self.path}. Check the name and the folder.")
        try:
            # A playlist named like a recording must not make FFmpeg go to the network.
            container = av.open(str(self.path.absolute()), options={"protocol_whitelist": "file"})
        except (av.FFmpegError, OSError) as error:
            raise YotenError(
                f"{self.path.name} cannot be read as audio or video ({error.strerror}). "
                "Check that it plays in a media player, or save it again as mp3, m4a, wav or mp4."
            ) from error
        if not container.streams.audio:
            container.close()
            raise YotenError(f"{self.path.name} has no audio track. Choose a recording that has sound.")
        return container

    def __iter__(self) -> Iterator[Audio]:
        rate, resampler, played = 0, None, 0.0
        for time, frame_rate, channels in self._blocks():
            if resampler is None or frame_rate != rate:
                rate, resampler = frame_rate, soxr.ResampleStream(frame_rate, SAMPLE_RATE, 1)
            # Sound that starts late or has holes keeps its place against the picture.
            while time is not None and time - played > _GAP_S and time < self.seconds:
                gap = min(time - played, _BLOCK_S)
                played += gap
                yield silence(gap)
            played += channels.shape[1] / rate
            yield resampler.resample_chunk(np.nan_to_num(mix_down(channels)))
        if resampler is None:
            raise YotenError(
                f"{self.path.name} holds no sound that can be decoded. Check that it plays in a media player."
            )
        yield resampler.resample_chunk(silence(), last=True)

    def timed(self, start: float = 0.0) -> Iterator[tuple[float, Audio]]:
        """Blocks from `start` on, each with the time of its end. Decoding up to there is quick, and exact."""
        position, first = 0, round(start * SAMPLE_RATE)
        for block in self:
            position += len(block)
            if position > first:
                yield position / SAMPLE_RATE, block[first - position :]

    def _blocks(self) -> Iterator[tuple[float | None, int, np.ndarray]]:
        with self._open() as container:
            origin = (container.start_time or 0) / av.time_base
            shape, to_float = None, None
            for frame in self._frames(container):
                if to_float is None or shape != (frame.format.name, frame.layout.name, frame.rate):
                    yield from _converted(to_float, None, origin)
                    shape = frame.format.name, frame.layout.name, frame.rate
                    to_float = av.AudioResampler("flt", frame_size=round(frame.rate * _BLOCK_S))
                yield from _converted(to_float, frame, origin)
            yield from _converted(to_float, None, origin)

    def _frames(self, container: av.container.InputContainer) -> Iterator[av.AudioFrame]:
        try:
            for packet in container.demux(container.streams.best("audio") or container.streams.audio[0]):
                try:
                    yield from (frame for frame in packet.decode() if isinstance(frame, av.AudioFrame))
                except av.FFmpegError:
                    self.damaged = True
        except av.FFmpegError:
            self.damaged = True


def _converted(
    to_float: av.AudioResampler | None, frame: av.AudioFrame | None, origin: float
) -> Iterator[tuple[float | None, int, np.ndarray]]:
    for block in to_float.resample(frame) if to_float else ():
        time = None if block.time is None else block.time - origin
        yield time, block.rate, block.to_ndarray().reshape(block.samples, -1).T
