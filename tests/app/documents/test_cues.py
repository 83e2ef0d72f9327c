import pytest

from app.documents.cues import read_sentences
from app.documents.reading import read_text
from app.transcript import Line

SRT = """1
00:00:01,000 --> 00:00:03,000
{\\an8}<i>Today we study</i>
the cell

2
00:00:03,000 --> 00:00:05,000
and its wall. It has

3
00:00:05,500 --> 00:00:06,000
42

4
00:00:06,000 --> 00:00:07,000
parts. [APPLAUSE]
"""


@pytest.fixture
def save(tmp_path):
    def save(text, name="talk.vtt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def srt(*cues):
    return "\n".join(f"{n + 1}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{text}\n" for n, text in enumerate(cues))


def texts(path):
    return [line.text for line in read_sentences(path)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", " \n", "\n\n"])
def test_cues_become_whole_timed_sentences(save, newline):
    assert read_sentences(save(SRT.replace("\n", newline), "talk.srt", "utf-16")) == [
        Line(0, "Today we study the cell and its wall.", 1.0, 4.3),
        Line(1, "It has 42 parts.", 4.4, 7.0),
    ]


def test_subtitles_read_as_prose(save):
    assert read_text(save(SRT, "talk.srt")) == "Today we study the cell and its wall. It has 42 parts."


def test_rolling_captions_say_each_word_once_and_end_at_pauses(save):
    vtt = """WEBVTT
Kind: captions

00:00:00.000 --> 00:00:02.000 align:start position:0%
\x20
so<00:00:00.400><c> today</c><00:00:00.900><c> we</c>

00:00:02.000 --> 00:00:02.010 align:start position:0%
so today we
\x20

00:00:02.010 --> 00:00:04.000 align:start position:0%
so today we
study<00:00:02.500><c> cells</c>

00:00:04.000 --> 00:00:04.010 align:start position:0%
study cells
\x20

00:00:06.000 --> 00:00:08.000 align:start position:0%
study cells
they<00:00:06.500><c> are</c><00:00:07.000><c> small</c>
"""
    assert read_sentences(save(vtt)) == [Line(0, "so today we study cells", 0, 4), Line(1, "they are small", 6, 8)]


def test_zoom_names_are_removed_and_a_new_speaker_starts_a_sentence(save):
    path = save(srt("Dr. Ann Lee: The rule is", "Dr. Ann Lee: this: add one and", "山田 太郎: Sorry, which one?"))
    assert texts(path) == ["The rule is this: add one and", "Sorry, which one?"]


def test_teams_cue_names_voices_and_comments_are_not_speech(save):
    vtt = """WEBVTT

3f2a-91/12-0
0:0:1.5 --> 0:0:3.0
<v Ann Lee>Salt &amp; water
mix.</v>

NOTE confidence
was low

3f2a-91/13-0
00:03.000 --> 00:04.000
<v Ken Sato>Why?</v>
"""
    assert read_sentences(save(vtt)) == [Line(0, "Salt & water mix.", 1.5, 3), Line(1, "Why?", 3, 4)]


def test_literal_text_stays(save):
    spoken = [
        "If a < b and c > d, swap.",
        "So a<b and c>d in x[i] or [0, 1].",
        "The <b> tag and {\\an8} and --> are text.",
        "Remember: C:\\new is a path.",
        "No.",
        "No.",
    ]
    assert texts(save(srt(*spoken), "talk.srt")) == spoken


def test_overlapping_and_unordered_cues_give_ordered_times(save):
    path = save("00:02.000 --> 00:06.000\nSecond.\n\n00:00.000 --> 00:04.000\nFirst.\n")
    assert read_sentences(path) == [Line(0, "First.", 0, 2), Line(1, "Second.", 2, 6)]


def test_bilingual_subtitles_give_their_english(save):
    assert texts(save(srt("細胞は小さい。\nCells are small.", "はい。\nYes."))) == ["Cells are small.", "Yes."]
