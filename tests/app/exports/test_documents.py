import json

import numpy as np
import pytest
from markdown_it import MarkdownIt

from app.exports.writing import render
from app.transcript import Line, Transcript

LECTURE = Transcript(
    "Week 1",
    (
        Line(0, "This is the gradient.", 1, 4, "これが勾配です。"),
        Line(1, "Can you hear me?", 5, 7, "聞こえますか。", important=False, importance=0.25),
        Line(2, "ここは試験に出ます。", 3725, 3727, "ここは試験に出ます。", important=False, bookmarked=True),
    ),
)


@pytest.mark.parametrize(
    ("languages", "everything", "text"),
    [
        ("ja", False, "これが勾配です。\nここは試験に出ます。\n"),
        ("en", True, "This is the gradient.\nCan you hear me?\nここは試験に出ます。\n"),
        ("both", False, "これが勾配です。\nThis is the gradient.\n\nここは試験に出ます。\n"),
    ],
)
def test_plain_text_holds_the_chosen_sentences_and_languages(languages, everything, text):
    assert render(LECTURE, ".txt", languages, everything) == text


def test_json_gives_the_transcript_back():
    content = json.loads(render(LECTURE, ".json", everything=True))
    assert Transcript(content["title"], tuple(Line(**line) for line in content["lines"])) == LECTURE


def test_json_takes_a_model_score_as_it_comes():
    scored = Transcript("", (Line(0, "Hello.", 0, 1, important=np.True_, importance=np.float32(0.5)),))
    assert json.loads(render(scored, ".json"))["lines"][0]["importance"] == 0.5


def test_notes_are_bilingual_and_keep_a_bookmark_that_is_no_key_point():
    assert render(LECTURE, ".md").split("\n\n") == [
        "# Week 1",
        "## ブックマーク / Bookmarks",
        "- **1:02:05** ★ ここは試験に出ます。",
        "## 0:01",
        "- **0:01** これが勾配です。  \n  This is the gradient.\n- **1:02:05** ★ ここは試験に出ます。\n",
    ]


def test_notes_have_a_headed_section_for_each_topic():
    subjects = [("Entropy is like heat.", "エントロピーは熱量です。"), ("So this is a neuron.", "これが神経細胞です。")]
    lines = [Line(i, subjects[i >= 30][0], 10 * i, 10 * i + 5, subjects[i >= 30][1]) for i in range(70)]
    headings = [row for row in render(Transcript("", tuple(lines)), ".md").splitlines() if row.startswith("## ")]
    assert headings == ["## 0:00 エントロピー · 熱量 · entropy · heat", "## 5:00 神経細胞 · neuron"]


def test_notes_on_one_topic_are_not_divided():
    lines = tuple(Line(i, "Entropy always grows.", i, i + 1) for i in range(100))
    assert render(Transcript("", lines), ".md").count("## ") == 1


@pytest.mark.parametrize(
    "text",
    [
        *[r"<b>x</b> {\an8} \N -->", "&amp; R&D", "*x* _y_ `z` ~~w~~", "![a](b) [c]: d", "# one #", "> quote", "end\\"],
        *["- item", "+ item", "1. first", "2) second", "===", "=", "---", "```", "3.14 in 2020.", "| a | b |"],
    ],
)
def test_markup_in_speech_stays_text_in_notes(text):
    notes = render(Transcript(text, (Line(0, text, 0, 1, "訳"),)), ".md")
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(notes)
    title, _, item = (token.children for token in tokens if token.type == "inline")
    assert [(part.type, part.content) for part in title] == [("text", text)]
    assert [(part.type, part.content) for part in item[-2:]] == [("hardbreak", ""), ("text", text)]
