"""Find where the speaker turns from English to Japanese, or back.

Given both in one window, Whisper writes only one of them, or translates, or makes something up.
"""

from itertools import pairwise

from asr.voice import VoiceTrack
from asr.whisper import Whisper, Window

_TRACE = 0.01  # of a language's chance: with less in the whole window, no part of it is asked about
_SHORTEST_S, _LONGEST_S = 0.7, 2.4  # of a stretch that is asked about
_SLACK_S = 0.9  # a turn is put in the best pause this near


def turns(model: Whisper, window: Window, track: VoiceTrack) -> list[float]:
    """Times within the window, in order."""
    if min(window.odds.english, window.odds.japanese) < _TRACE:
        return []
    hunches = [
        (odds.japanese > odds.english, start, end)
        for start, end in pairwise([track.start, *_joints(track, track.start, track.end), track.end])
        if track.speech_between(start, end) >= _SHORTEST_S / 2 and (odds := model.odds(window, start, end)).telling
    ]
    changes = [(last[2], following[1]) for last, following in pairwise(hunches) if last[0] != following[0]]
    edges = [track.start, *(track.quietest(start - _SLACK_S, end + _SLACK_S) for start, end in changes), track.end]
    # A stretch of a window's states gives only a hunch, which an accent or a loanword can mislead.
    sure = [
        (odds.language, start)
        for start, end in (pairwise(edges) if changes else ())
        if end - start >= _SHORTEST_S and (odds := model.encode(track.until(end).audio(start), start).odds).sure
    ]
    return [following[1] for last, following in pairwise(sure) if last[0] != following[0]]


def _joints(track: VoiceTrack, start: float, end: float) -> list[float]:
    if end - start <= _LONGEST_S:
        return []
    joint = track.quietest(start + _SHORTEST_S, end - _SHORTEST_S)
    return [*_joints(track, start, joint), joint, *_joints(track, joint, end)]
