import html
import unicodedata

import av
import pysubs2
import pytest

from app.exports.writing import export
from app.transcript import Line, Transcript

LECTURE = Transcript(
    "Gradients\n[Events]",
    (
        Line(0, "This is the gradient.", 1, 4, "これが勾配です。"),
        Line(1, "Can you hear me?", 5, 7, "聞こえますか。", important=False),
        Line(2, "Not translated yet.", 3700, 3703),
        Line(3, " ", 3704, 3705),
    ),
)
MARKUP = [
    "<b>bold</b> and x < y > z",
    r"{\an8}top {hidden} {\p1}m 0 0",
    r"a\Nb\nc\hd C:\new \ ",
    "00:00:01,000 --> 00:00:02,000",
    "00:01.000 --> 00:02.000",
    "&amp; &#60; R&D",
    "one\n\n2\r\nthree\x00\u2028four",
    "42",
    "NOTE *x* # y",
]

formats = pytest.mark.parametrize("extension", [".srt", ".vtt", ".ass"])


def played(path):
    """Start, end and text, as FFmpeg hands them to a player's renderer."""
    with av.open(path) as container:
        return [
            (
                float(packet.pts * packet.time_base),
                float((packet.pts + packet.duration) * packet.time_base),
                subtitle.ass.decode().split(",", 8)[8],
            )
            for packet in container.demux()
            if packet.size
            for subtitle in packet.decode()
        ]


@formats
def test_key_points_play_in_japanese_and_fall_back_on_english(tmp_path, extension):
    export(LECTURE, path := tmp_path / f"講義{extension}")
    assert played(path) == [(1, 4, "これが勾配です。"), (3700, 3703, "Not translated yet.")]


@formats
def test_everything_plays_in_both_languages(tmp_path, extension):
    export(LECTURE, path := tmp_path / f"a{extension}", "both", everything=True)
    assert [text for _, _, text in played(path)] == [
        r"これが勾配です。\NThis is the gradient.",
        r"聞こえますか。\NCan you hear me?",
        "Not translated yet.",
    ]


@formats
def test_markup_in_speech_stays_visible_text(tmp_path, extension):
    lines = tuple(Line(i, text, 9 * i, 9 * i + 5) for i, text in enumerate(MARKUP))
    export(Transcript("", lines), path := tmp_path / f"a{extension}")
    expected = [" ".join(text.replace("\x00", " ").split()) for text in MARKUP]

    by_ffmpeg = [text for _, _, text in played(path)]
    assert not set("{}\\") & set("".join(by_ffmpeg))  # nothing is left for the renderer to act on
    assert [unicodedata.normalize("NFKC", text) for text in by_ffmpeg] == expected

    unescape = html.unescape if extension == ".vtt" else str
    assert [unicodedata.normalize("NFKC", unescape(cue.plaintext)) for cue in pysubs2.load(path)] == expected


def test_webvtt_keeps_angle_brackets_exactly(tmp_path):
    export(Transcript("", (Line(0, "<b> --> &amp;", 0, 2),)), path := tmp_path / "a.vtt")
    assert played(path) == [(0, 2, "<b> --> &amp;")]
