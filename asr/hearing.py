"""Decode a window, and check the words against the voice detector's account of it."""

from collections.abc import Sequence
from dataclasses import replace

from asr.units import Word
from asr.voice import VoiceTrack
from asr.whisper import Whisper, Window

LEAST_SPEECH_S = 0.2
_UNWRITTEN_S, _IGNORED_S = 0.8, 2.0  # of speech without words: before a pause, and while it goes on
_LONGEST_WORD_S = 1.2
_LAST_SOUND_S = 0.02


def hear(
    model: Whisper,
    window: Window,
    track: VoiceTrack,
    before: Sequence[Word],
    known: Sequence[Word] = (),
    draft: Sequence[Word] = (),
    hints: tuple[str, ...] = (),
    complete: bool = True,
) -> list[Word]:
    """The words after `known`. `complete` says that the window ends in a pause."""
    words = _on_speech(model.decode(window, before, known, draft, hints), track)
    # With more to hear, Whisper may pass over an unclear opening that it wrote before.
    passed = [word for word in draft if words and word.end < words[0].end - _LONGEST_WORD_S / 2]
    if (
        len(passed) > 1
        and passed[0].text != words[0].text
        and track.speech_between(passed[0].start, words[0].end) > _LONGEST_WORD_S
    ):
        words = [*passed, replace(words[0], start=passed[-1].end), *words[1:]]
    written = [*known, *words]
    # Whisper may stop at a full stop, with speech still to come.
    if written and track.speech_between(written[-1].end, track.end) >= (_UNWRITTEN_S if complete else _IGNORED_S):
        rest = model.encode(track.audio(since=written[-1].end), written[-1].end)
        words += _on_speech(model.decode(rest, [*before, *written], (), (), hints), track)
    return words


def _on_speech(words: Sequence[Word], track: VoiceTrack) -> list[Word]:
    """Trim each word's times to the speech within them: attention gives a pause to one of its neighbours."""
    words = [word for word in words if word.start < track.speech_end - _LAST_SOUND_S]  # the rest are made up
    spans = (track.speech_span(word.start, word.end) or (word.start, word.end) for word in words)
    return [replace(word, start=start, end=end) for word, (start, end) in zip(words, spans, strict=True)]
