import random
import zipfile

import docx
import pytest

from app.documents.reading import decode, read_plain, read_text
from assets.errors import YotenError
from tests.app.documents.pdf_files import write_pdf

UNICODE = ["utf-8", "utf-8-sig", "utf-16"]
CUE = "1\n00:00:01,000 --> 00:00:04,000\n"
RARE_CURLY_QUOTE = "We start here.\n" * 70 + "It’s a long lecture.\n" + "We go on.\n" * 900


@pytest.mark.parametrize("encoding", [*UNICODE, "cp932"])
@pytest.mark.parametrize("text", ["猫", "cell,細胞\n", "ﾍﾞｸﾄﾙ", "第①章\n髙橋先生の講義です。\n", "plain\n", ""])
def test_short_japanese_decodes_from_every_encoding(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "notes") == text


@pytest.mark.parametrize("encoding", ["euc_jp", "iso2022_jp"])
def test_older_japanese_encodings_are_read(encoding):
    assert decode("今日は勾配降下法を学びます。".encode(encoding), "notes") == "今日は勾配降下法を学びます。"


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", ["café", "We don’t know — yet.\n", "Gödel’s theorem", RARE_CURLY_QUOTE], ids=len)
def test_western_text_decodes_from_every_encoding(text, encoding):
    assert decode(text.encode(encoding), "notes") == text


def test_utf8_that_is_also_valid_shift_jis_stays_utf8():
    text = "We will look at this in the lecture today. Noë Bätâ-Luçfôvä is here."
    assert decode(text.encode(), "notes") == text


def test_plain_reading_keeps_lines_as_they_are(tmp_path):
    path = tmp_path / "講義 1.log"
    path.write_bytes(b"  one,\r\n\r\ntwo\rthree")
    assert read_plain(path) == "  one,\n\ntwo\nthree"


def test_separate_accents_are_joined_to_their_letters():
    assert decode("Go\u0308del か\u3099".encode(), "notes") == "Gödel が"


@pytest.mark.parametrize("opening", [CUE, "WEBVTT\n\n00:01.000 --> 00:04.000\n"])
def test_subtitles_saved_as_text_lose_their_times(tmp_path, opening):
    (path := tmp_path / "talk.srt.txt").write_text(f"{opening}Good\nmorning.\n")
    assert read_text(path) == "Good morning."


def test_markdown_loses_its_marks_and_code(tmp_path):
    path = tmp_path / "notes.MD"
    path.write_text(
        """---
title: Week 1
---
# Sorting

A **stable** sort keeps [equal keys](https://example.org/a) in
their order, so `List<T>` with a < b sorts *predictably*.<!-- check -->

```python
print("code")
```

- [x] merge_sort is stable
- quicksort is not ![diagram](q.png)

> One sentence.
> Another sentence.
"""
    )
    assert read_text(path).splitlines() == [
        "Sorting",
        "A stable sort keeps equal keys in their order, so List<T> with a < b sorts predictably.",
        "merge_sort is stable",
        "quicksort is not",
        "One sentence.",
        "Another sentence.",
    ]


def test_pdf_paragraphs_run_over_pages_without_headers_or_hyphenation(tmp_path):
    pages = [
        "Descent\nThe method walks downhill until it has reached the opti-\nmal point of the surface. It is simple and "
        "it is a well-\nknown way of fitting a model to data, which is why we",
        "teach it first in this course.\nMomentum\nIt remembers the last step.",
        "That is all.",
    ]
    path = write_pdf(tmp_path / "a.pdf", [f"CS 101 Notes\n{page}\n- {n} -" for n, page in enumerate(pages, 1)])
    assert read_text(path).splitlines() == [
        "Descent",
        "The method walks downhill until it has reached the optimal point of the surface. It is simple and it is a "
        "well-known way of fitting a model to data, which is why we teach it first in this course.",
        "Momentum",
        "It remembers the last step.",
        "That is all.",
    ]


def test_japanese_pdf_lines_are_joined(tmp_path):
    lines = ["勾配降下法は損失関数の値が小さくなる方向", "へ重みを少しずつ動かす方法です。学習率が", "大切です。"]
    assert read_text(write_pdf(tmp_path / "a.pdf", ["\n".join(lines)])) == "".join(lines)


def test_word_gives_body_and_tables_in_order_without_the_header(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Biology 1"
    document.add_heading("Cells")
    document.add_paragraph("Every cell has a ").add_run("membrane.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "細胞膜"
    document.add_paragraph("It is thin.", style="List Bullet")
    document.save(tmp_path / "a.docx")
    assert read_text(tmp_path / "a.docx") == "Cells\nEvery cell has a membrane.\n細胞膜\nIt is thin."


def write_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(51_000_000))


def write_wordy(path):
    document = docx.Document()
    for _ in range(11):
        document.add_paragraph("x").runs[0].element.t_lst[0].text = "word " * 200_000
    document.save(path)


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("gone.txt", lambda path: None, "no file at"),
        ("folder", lambda path: path.mkdir(), "is a folder"),
        ("junk.txt", lambda path: path.write_bytes(random.Random(0).randbytes(2000)), "not text"),
        ("zeros.txt", lambda path: path.write_bytes(bytes(100)), "not text"),
        ("huge.txt", lambda path: path.write_bytes(b"a" * 10_000_001), "limit is 10 MB"),
        ("old.doc", lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0"), "Save a copy as .docx"),
        ("locked.docx", lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0"), "password"),
        ("bomb.docx", write_bomb, "limit is 50 MB"),
        ("scan.pdf", lambda path: write_pdf(path, ["", ""]), "OCR"),
        ("locked.pdf", lambda path: write_pdf(path, ["Secret"], password=True), "has a password"),
        ("long.pdf", lambda path: write_pdf(path, [""] * 2001), "more than 2000 pages"),
        ("page.pdf", lambda path: path.write_text("<html>Sign in</html>"), "not a PDF"),
        ("wordy.docx", write_wordy, "text inside .* limit is 10 MB"),
        ("slides.txt", lambda path: write_pdf(path, ["Hello."]), "holds PDF"),
        ("textedit.txt", lambda path: path.write_text(r"{\rtf1\ansi Hello.}"), "holds RTF"),
        ("saved.html", lambda path: path.write_text("<!DOCTYPE html><p>Hello.</p>"), "holds HTML"),
        ("picture.srt", lambda path: path.write_text(CUE + "QUJD" * 501), "2,000 characters without a space"),
        ("endless.srt", lambda path: path.write_text(CUE + "and on " * 72_000), "line of over 500,000"),
        ("prose.srt", lambda path: path.write_text("Hello."), "no subtitle times"),
    ],
)
def test_unreadable_files_are_refused_with_the_cause(tmp_path, name, make, message):
    make(tmp_path / name)
    with pytest.raises(YotenError, match=message) as refusal:
        read_text(tmp_path / name)
    assert name in str(refusal.value)


def test_sound_marks_are_composed_and_the_kanji_of_names_are_kept():
    assert decode("大\ufa10さんか\u3099来た。".encode(), "a.txt") == "大\ufa10さんが来た。"
