"""SRT, WebVTT and ASS files, in which speech is never taken for markup."""

import html
import re
from collections.abc import Iterable

import pysubs2

from app.exports.cues import Passage, cues
from app.exports.selection import Languages, one_line, wordings
from app.transcript import Line

# SRT and ASS have no escapes that all players honour, so markup characters become their full-width twins.
# pysubs2 escapes nothing, and acts on ASS tags such as {\p1} and \N whichever format it writes.
_ASS_MARKUP = r"[{}\\]"
_TIMESTAMP_COLON = r"(?<=\d):(?=\d\d?[.,]\d)"  # lenient readers begin a new cue at any row with two timestamps
_MARKUP = {
    "ass": re.compile(_ASS_MARKUP),
    "vtt": re.compile(rf"{_ASS_MARKUP}|{_TIMESTAMP_COLON}"),
    "srt": re.compile(rf"{_ASS_MARKUP}|{_TIMESTAMP_COLON}|[<>]|&(?=#?\w+;)"),
}
_TO_FULL_WIDTH = ord("！") - ord("!")


def subtitles(title: str, lines: Iterable[Line], languages: Languages, kind: str) -> str:
    def defused(text: str) -> str:
        return _MARKUP[kind].sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), text)

    passages = [Passage(line.start, line.end, [defused(text) for text in wordings(line, languages)]) for line in lines]
    file = pysubs2.SSAFile()
    file.info.update(Title=one_line(title), PlayResX="1920", PlayResY="1080")
    file.styles["Default"] = pysubs2.SSAStyle(fontname="Noto Sans CJK JP", fontsize=64, outline=3, shadow=0, marginv=48)
    for cue in cues(passages):
        text = r"\N".join(html.escape(row, quote=False) if kind == "vtt" else row for row in cue.rows)
        file.append(pysubs2.SSAEvent(start=round(cue.start * 1000), end=round(cue.end * 1000), text=text))
    return file.to_string(kind)
