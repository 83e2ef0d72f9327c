import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.splitting import LONGEST_WORDS, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Smith met J. K. Rowling in the U.S.", "The cost was 3.5 dollars, e.g. a coffee."],
        ['"Why?" he asked.', "It was 1990.", "Good."],
        ["all in lower case.", "like a note."],
        ["彼は「行く。今すぐ。」と言った。", "そうですか？", "値は３．５です．", "はい。"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize("text", ["and so it goes on " * 200, "句読点のない文が続きます" * 200])
def test_text_without_punctuation_is_cut_by_length(text):
    pieces = split_sentences(text)
    assert len(pieces) > 10 and all(len(piece.split()) <= LONGEST_WORDS and len(piece) < 300 for piece in pieces)


@given(st.text("aB .?\n。「」あ,", max_size=600))
def test_no_character_is_lost(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())
