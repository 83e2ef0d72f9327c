"""Decode a window, and check the words against the voice detector's account of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from asr.units import Audio, Word
from asr.voice import VoiceTrack
from asr.whisper import Window

LEAST_SPEECH_S = 0.2
_UNWRITTEN_S = 0.8


class Model(Protocol):
    def encode(self, audio: Audio, start: float) -> Window: ...

    def decode(
        self, window: Window, before: Sequence[Word], known: Sequence[Word], draft: Sequence[Word], hints: str
    ) -> list[Word]: ...


def hear(
    model: Model,
    window: Window,
    track: VoiceTrack,
    before: Sequence[Word],
    known: Sequence[Word] = (),
    draft: Sequence[Word] = (),
    hints: str = "",
    complete: bool = True,
) -> list[Word]:
    """The words after `known`. `complete` says that the window ends in a pause."""
    words = _on_speech(model.decode(window, before, known, draft, hints), track)
    written = [*known, *words]
    # Whisper may stop at a full stop, or at a change of language, with speech still to come.
    if complete and written and track.speech_between(written[-1].end, track.end) >= _UNWRITTEN_S:
        rest = model.encode(track.audio(since=written[-1].end), written[-1].end)
        words += _on_speech(model.decode(rest, [*before, *written], (), (), hints), track)
    return words


def _on_speech(words: Sequence[Word], track: VoiceTrack) -> list[Word]:
    """Trim each word's times to the speech within them: attention gives a pause to one of its neighbours."""
    spans = (track.speech_span(word.start, word.end) or (word.start, word.end) for word in words)
    return [replace(word, start=start, end=end) for word, (start, end) in zip(words, spans, strict=True)]
