"""Whole timed sentences from a subtitle file, to stand in for recognition."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from app.documents.decoding import read_plain
from app.documents.opening import check_translatable
from app.documents.subtitles import Cue, parse_cues
from app.documents.wrapping import gap_between, join_lines
from app.transcript import Line
from assets.errors import YotenError
from summarizer.splitting import split_sentences

_LONG_PAUSE = 5.0  # seconds; ends a sentence whatever the punctuation says
_PAUSE = 1.0  # ends one in captions that have no punctuation


def read_sentences(path: Path) -> list[Line]:
    passages = _passages(read_plain(path), path.name)
    timed = (sentence for passage in passages for sentence in _sentences(passage))
    return [Line(index, text, round(start, 3), round(end, 3)) for index, (text, start, end) in enumerate(timed)]


def speech(source: str, name: str) -> str:
    """A line for each stretch that one speaker says without a long pause."""
    return "\n".join(join_lines(cue.text for cue in passage) for passage in _passages(source, name))


def _passages(source: str, name: str) -> list[list[Cue]]:
    cues = parse_cues(source, name)
    if not cues:
        raise YotenError(f"{name} has times but no spoken words. Use the recording itself.")
    check_translatable((cue.text for cue in cues), name)
    punctuated = 20 * sum(any(mark in f"{cue.text} " for mark in (". ", "? ", "。")) for cue in cues) >= len(cues)
    passages = [[cues[0]]]
    for last, cue in pairwise(cues):
        if cue.new_speaker or cue.start - last.end >= (_LONG_PAUSE if punctuated else _PAUSE):
            passages.append([])
        passages[-1].append(cue)
    return passages


def _sentences(passage: list[Cue]) -> Iterator[tuple[str, float, float]]:
    text = join_lines(cue.text for cue in passage)
    offsets = [0]
    for last, cue in pairwise(passage):
        offsets.append(offsets[-1] + len(last.text) + len(gap_between(last.text, cue.text)))

    def time_at(character: int, after: int) -> float:
        """Within a cue, speech is taken to be evenly paced."""
        index = bisect_right(offsets, character) - 1
        cue = passage[index]
        return cue.start + (cue.end - cue.start) * (character + after - offsets[index]) / len(cue.text)

    end = 0
    for sentence in split_sentences(text):
        start = text.index(sentence, end)
        end = start + len(sentence)
        yield sentence, time_at(start, after=0), time_at(end - 1, after=1)
