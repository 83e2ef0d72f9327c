"""The spoken words of an SRT or WebVTT file, cue by cue.

pysubs2 does not serve here: it reads cue names and comments as speech, and a line with two word timings as a new cue.
"""

import html
import re
from dataclasses import dataclass, replace
from itertools import pairwise

from app.documents.wrapping import join_lines
from assets.errors import YotenError
from summarizer.splitting import is_japanese

_STAMP = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,9})?"
_CUE_NAME = r"(?<=\n\n)(?:\d+\n\n|.+\n)|\d+\n"
_CUE_HEAD = re.compile(rf"^(?:{_CUE_NAME})?({_STAMP}) *--?> *({_STAMP}).*$", re.MULTILINE)
_OPENING = re.compile(rf"\s*+(?:WEBVTT\b|\d+\s+{_STAMP} *--?> *{_STAMP})")
_COMMENT = re.compile(r"\n\n(?:NOTE|STYLE|REGION)(?= |\n).*(?:\n.+)*")
_VOICE = re.compile(r"<v[. ]([^<>]*)>")
_MARKUP = re.compile(
    rf"<rt>[^<]*</rt>|</?(?:c|ruby)(?:\.[\w.-]+)?>|<(?:font|span) [^<>=]*=[^<>]*>|<lang [\w-]+>|<{_STAMP}>"
    r"|</(?:[bisuv]|font|span|lang)>|^(?:<[bisu]>)+|<([bisu])(?:\.[\w.-]+)?>(?=.{0,500}?</\1>)"
    r"|(?<! )\{\\[a-z][^{}]*\}|\{\\[a-z][^{}]*\}(?=\w)",  # one that stands as a word is being talked about
    re.IGNORECASE | re.DOTALL,
)
_SOUND = re.compile(
    r"(?<!\w)[\[(](?i:music|applause|laughter|laughs|inaudible|silence|noise|crosstalk|\s*_+\s*|音楽|拍手|笑)[\])]"
    r"|(?<!\w)\[[A-Z][A-Z _]{4,}\]|^\[[A-Za-z ]{4,}\]$|[♪♫]"
)
_NAME = re.compile(r"([^:?!]{1,60}): ")
_TURN = re.compile(r">>+ ?|- (?=[A-Z])|[A-Z][A-Z.'-]{3,}(?: [A-Z\d.'-]+){0,3}: (?=[A-Z])")


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    text: str
    new_speaker: bool = False


def starts_with_cues(text: str) -> bool:
    """A browser or Notepad may save subtitles as .txt, and standard input has no name at all."""
    return bool(_OPENING.match(text))


def parse_cues(source: str, name: str) -> list[Cue]:
    """In order of time and never overlapping."""
    source = _COMMENT.sub("", "\n".join(" ".join(line.split()) for line in source.splitlines()))
    parts = _CUE_HEAD.split(source)
    if len(parts) == 1:
        raise YotenError(f"{name} has no subtitle times such as 00:00:01,000 --> 00:00:04,000. Use an SRT or VTT file.")
    timed = zip(map(_seconds, parts[1::3]), map(_seconds, parts[2::3]), parts[3::3], strict=True)
    raw = sorted((Cue(start, max(start, end), text.strip()) for start, end, text in timed), key=lambda cue: cue.start)
    shown = _without_translation(_without_rolling([_lines(cue.text) for cue in raw]))
    # Zoom starts every cue with a name. Elsewhere, words before a colon are speech.
    named = sum(bool(lines and _NAME.match(lines[0])) for lines in shown) > max(1, 0.7 * len(shown))
    cues, last_speaker = [], ""
    for cue, lines in zip(raw, shown, strict=True):
        speaker = "".join(_VOICE.findall(cue.text)[:1])
        if named and lines and (label := _NAME.match(lines[0])):
            speaker, lines = label[1], [lines[0][label.end() :], *lines[1:]]
        if text := _speech(lines):
            cues.append(replace(cue, text=text, new_speaker=speaker != last_speaker or bool(_TURN.match(lines[0]))))
            last_speaker = speaker
    return [replace(cue, end=min(cue.end, after.start)) for cue, after in pairwise(cues)] + cues[-1:]


def _seconds(stamp: str) -> float:
    return sum(float(part) * 60**power for power, part in enumerate(reversed(stamp.replace(",", ".").split(":"))))


def _lines(body: str) -> list[str]:
    text = _MARKUP.sub("", re.sub(r"(?i)<br ?/?>", "\n", _VOICE.sub("", body)))
    text = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)
    return [line for raw in text.splitlines() if (line := " ".join(raw.split()))]


def _without_rolling(cues: list[list[str]]) -> list[list[str]]:
    """Rolling captions start each cue with the end of the last. In other files a repeated line was said twice."""
    repeats = [0] + [
        next((count for count in (3, 2, 1) if lines[:count] == last[-count:]), 0) for last, lines in pairwise(cues)
    ]
    rolled = sum(0 < count < len(lines) for count, lines in zip(repeats, cues, strict=True))
    if rolled < 0.2 * len(cues):
        return cues
    return [lines[count:] for count, lines in zip(repeats, cues, strict=True)]


def _without_translation(cues: list[list[str]]) -> list[list[str]]:
    """Bilingual subtitles stand for their English."""
    english = [[line for line in lines if not is_japanese(line)] for lines in cues]
    bilingual = sum(0 < len(part) < len(lines) for part, lines in zip(english, cues, strict=True))
    return english if bilingual > 0.2 * len(cues) else cues


def _speech(lines: list[str]) -> str:
    spoken = []
    for line in lines:
        while turn := _TURN.match(line):
            line = line[turn.end() :]
        spoken.append(" ".join(_SOUND.sub("", line).split()))
    return join_lines(filter(None, spoken))
