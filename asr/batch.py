"""Recognise a recording as fast as the machine allows.

Sections cut at pauses are encoded side by side, and decoded in order so that each has the last as its prompt.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from asr import sentences
from asr.hearing import LEAST_SPEECH_S, hear
from asr.languages import turns
from asr.units import Audio, Sentence, Word
from asr.voice import VoiceTrack
from asr.whisper import Whisper, Window

SHORTEST_SECTION_S, LONGEST_SECTION_S = 11.0, 21.0
_MARGIN_S = 0.4
_SURE_STOP = 0.9


def sections(blocks: Iterable[Audio], start: float = 0.0) -> Iterator[VoiceTrack]:
    """Stretches that hold speech, in order."""
    track = VoiceTrack(start)
    for block in blocks:
        track.extend(block)
        if not track.speech_between(track.start, track.end):
            track.discard_before(track.end - _MARGIN_S)
        elif track.pause >= sentences.CLOSING_PAUSE_S or track.end - track.start >= LONGEST_SECTION_S:
            paused = track.pause >= sentences.CLOSING_PAUSE_S
            cut = (
                track.speech_end + _MARGIN_S if paused else track.quietest(track.start + SHORTEST_SECTION_S, track.end)
            )
            if track.speech_between(track.start, cut) >= LEAST_SPEECH_S:
                yield track.until(cut)
            track.discard_before(cut)
    if track.speech_between(track.start, track.end) >= LEAST_SPEECH_S:
        yield track


def recognise(
    model: Whisper, blocks: Iterable[Audio], workers: int, hints: tuple[str, ...] = (), start: float = 0.0
) -> Iterator[Sentence]:
    """`blocks` begin `start` seconds into the recording."""
    context: list[Word] = []
    unfinished: list[Word] = []
    for section, window in _encoded(model, sections(blocks, start), workers):
        # Whisper closes every section with a full stop. Without a doubtful one, the next section says if it was real.
        doubted = bool(unfinished) and unfinished[-1].text.endswith(".") and unfinished[-1].stop_chance < _SURE_STOP
        if doubted:
            context[-1] = replace(last := unfinished[-1], text=last.text[:-1], tokens=last.tokens[:-1] or last.tokens)
        words = hear(model, window, section, context, hints=hints)
        if doubted and words and words[0].text.lstrip()[:1].islower():
            unfinished[-1] = context[-1]
        context = (context + words)[-100:]
        finished, used = sentences.split(unfinished := unfinished + words, None)
        del unfinished[:used]
        yield from finished
    yield from sentences.split(unfinished, math.inf)[0]


def _encoded(model: Whisper, tracks: Iterable[VoiceTrack], workers: int) -> Iterator[tuple[VoiceTrack, Window]]:
    ahead: deque[Future[list[tuple[VoiceTrack, Window]]]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for track in tracks:
            ahead.append(pool.submit(_by_language, model, track))
            while ahead and (len(ahead) > workers or ahead[0].done()):
                yield from ahead.popleft().result()
        while ahead:
            yield from ahead.popleft().result()


def _by_language(model: Whisper, track: VoiceTrack) -> list[tuple[VoiceTrack, Window]]:
    window = model.encode(track.audio(), track.start)
    if not (cuts := turns(model, window, track)):
        return [(track, window)]
    parts = []
    for cut in (*cuts, track.end):
        parts.append(track.until(cut))
        track.discard_before(cut)
    return [(part, model.encode(part.audio(), part.start)) for part in parts]
