"""Streaming voice detection with the Silero model that faster-whisper ships."""

import copy
from collections import deque
from pathlib import Path

import numpy as np
from faster_whisper.utils import get_assets_path

from asr.units import SAMPLE_RATE, Audio, silence
from assets.runtime import open_session

FRAME = 512
FRAME_S = FRAME / SAMPLE_RATE
PAUSE_S = 0.22
_CONTEXT = 64
_STARTS_AT, _ENDS_AT = 0.25, 0.17  # low, because Silero gives clear telephone-band speech about 0.4
_FAINT = 10 ** (-14 / 10)  # of the speaker's power
_DOUBTFUL = 0.6  # of the speaker's usual chance
_PEAK_DECAY = 0.5 ** (FRAME_S / 4)  # halves in four seconds
_NOISY = 10 ** (-15.5 / 10)  # the power of the quietest frames, against the loud ones'
_TARGET_PEAK, _MOST_GAIN = 0.3, 100.0


class VoiceTrack:
    """The recent audio, and for each frame of it whether someone is speaking. Times are seconds in the recording."""

    def __init__(self, start: float = 0.0) -> None:
        self._model = open_session(Path(get_assets_path(), "silero_vad_v6.onnx"))
        self.restart(start)

    def restart(self, start: float) -> None:
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}
        self._context = np.zeros(_CONTEXT, np.float32)
        self._peak = 0.0
        self._speech_power, self._speech_chance = 0.0, 0.5
        self._speaking = False
        self._first_frame = round(start / FRAME_S)
        self._audio = silence()
        self._chances = np.zeros(0, np.float32)
        self._voiced = np.zeros(0, bool)
        self.speech_end = self.start
        self.pauses: deque[tuple[float, float]] = deque(maxlen=40)  # the latest that speech has ended

    @property
    def start(self) -> float:
        return self._first_frame * FRAME_S

    @property
    def end(self) -> float:
        return (self._first_frame + len(self._voiced)) * FRAME_S

    @property
    def pause(self) -> float:
        """How long it has been quiet."""
        return self.end - self.speech_end

    @property
    def noisy(self) -> bool:
        """Whether noise or echo fills the gaps between words."""
        if not len(frames := self.audio().reshape(-1, FRAME)):
            return False
        quiet, loud = np.quantile(np.square(frames).mean(axis=1), (0.1, 0.9))
        return bool(quiet > _NOISY * loud)

    def extend(self, audio: Audio) -> None:
        self._audio = np.concatenate([self._audio, audio])
        frames = self._audio[len(self._voiced) * FRAME : len(self._audio) // FRAME * FRAME].reshape(-1, FRAME)
        if not len(frames):
            return
        powers = np.square(frames).mean(axis=1).tolist()
        # Silero misses a distant speaker, so quiet sound is raised first.
        gains = np.empty((len(frames), 1), np.float32)
        for n, peak in enumerate(np.abs(frames).max(axis=1).tolist()):
            self._peak = max(peak, self._peak * _PEAK_DECAY)
            gains[n] = min(max(_TARGET_PEAK / (self._peak + 1e-9), 1.0), _MOST_GAIN)
        frames = frames * gains
        contexts = np.vstack([self._context, frames[:, -_CONTEXT:]])
        self._context = contexts[-1]
        chances, *state = self._model.run(None, {"input": np.hstack([contexts[:-1], frames])} | self._state)
        self._state = dict(zip("hc", state, strict=True))
        voiced = np.empty(len(frames), bool)
        for n, chance in enumerate(chances.ravel().tolist()):
            self._speaking = chance >= (_ENDS_AT if self._speaking else _STARTS_AT)
            if self._speaking:  # a geometric mean, which soon follows a quieter speaker down
                self._speech_power = (self._speech_power or powers[n]) ** 0.97 * (powers[n] + 1e-12) ** 0.03
                self._speech_chance += 0.03 * (chance - self._speech_chance)
            # A short pause shows first as a fall from what is usual for this speaker.
            usual = chance >= _DOUBTFUL * self._speech_chance and powers[n] >= _FAINT * self._speech_power
            voiced[n] = self._speaking and usual
        for start in (self.end + np.flatnonzero(voiced) * FRAME_S).tolist():
            if start - self.speech_end >= PAUSE_S:
                self.pauses.append((self.speech_end, start))
            self.speech_end = start + FRAME_S
        self._chances = np.concatenate([self._chances, chances.ravel()])
        self._voiced = np.concatenate([self._voiced, voiced])

    def discard_before(self, time: float) -> None:
        count = self._frame(time)
        self._first_frame += count
        self._audio, self._chances, self._voiced = (
            self._audio[count * FRAME :],
            self._chances[count:],
            self._voiced[count:],
        )

    def until(self, time: float) -> "VoiceTrack":
        """The part before `time`, to be read while this one moves on."""
        part, count = copy.copy(self), self._frame(time)
        part._audio, part._chances, part._voiced = (
            self._audio[: count * FRAME],
            self._chances[:count],
            self._voiced[:count],
        )
        part.speech_end = min(self.speech_end, part.end)
        return part

    def audio(self, since: float = 0.0) -> Audio:
        return self._audio[self._frame(since) * FRAME : len(self._voiced) * FRAME]

    def speech_between(self, start: float, end: float) -> float:
        return int(self._voiced[self._frame(start) : self._frame(end)].sum()) * FRAME_S

    def speech_span(self, start: float, end: float) -> tuple[float, float] | None:
        """From the first speech between these times to the last."""
        voiced = self._frame(start) + np.flatnonzero(self._voiced[self._frame(start) : self._frame(end)])
        return (
            (self.start + int(voiced[0]) * FRAME_S, self.start + int(voiced[-1] + 1) * FRAME_S) if len(voiced) else None
        )

    def quietest(self, start: float, end: float) -> float:
        """The middle of the best pause between these times."""
        first = self._frame(start)
        quiet = (
            1 - (self._chances * self._voiced)[first : self._frame(end)] - 0.5 * self._voiced[first : self._frame(end)]
        )
        return self.start + (first + int(np.convolve(quiet, np.hanning(31), "same").argmax()) + 0.5) * FRAME_S

    def _frame(self, time: float) -> int:
        return min(max(round((time - self.start) / FRAME_S), 0), len(self._voiced))
