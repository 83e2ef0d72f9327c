import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.line_breaking import break_lines, full_widths

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)

WORDS = "今日は 勾配降下法を、 「ニューラルネットワーク」 ちょっと 説明します。 （例えば） データ GPUで 3.14".split()
sentences = st.lists(st.sampled_from([*WORDS, " gradient ", " (the loss) "]), max_size=20).map("".join)


def test_full_width_characters_count_double():
    assert full_widths("GPUで学習ｱ") == 5


@pytest.mark.parametrize(("text", "lines"), [("", []), (" \n", []), (" 短い\n 文です。", ["短い 文です。"])])
def test_text_that_fits_is_left_whole(text, lines):
    assert break_lines(text, 24) == lines


def test_japanese_breaks_between_phrases_into_even_lines():
    assert break_lines("今日はニューラルネットワークの学習方法について説明します。", 24) == [
        "今日はニューラルネットワークの",
        "学習方法について説明します。",
    ]


def test_a_comma_is_the_favoured_place():
    assert break_lines("学習率が大きすぎると、損失は下がらずに発散してしまいます。", 24)[0] == "学習率が大きすぎると、"


def test_english_breaks_between_words_by_the_given_measure():
    assert break_lines("the quick brown fox jumps over it", 30, len) == ["the quick brown", "fox jumps over it"]


def test_only_the_over_long_phrase_is_split_and_not_inside_its_english_word():
    lines = break_lines("これはTransformerアーキテクチャの説明です。", 7)
    assert any("Transformer" in line for line in lines)
    assert lines[-1].endswith("説明です。")


def test_a_word_wider_than_the_line_is_split_evenly():
    assert break_lines("a" * 30, 10) == ["a" * 15] * 2


def test_a_combining_mark_stays_with_its_letter():
    assert break_lines("か\u3099" * 3, 1) == ["か\u3099"] * 3


@seeded
@given(st.one_of(sentences, st.text(max_size=60)), st.floats(0, 30))
def test_no_character_is_lost_and_no_line_is_blank(text, width):
    lines = break_lines(text, width)
    assert "".join(lines).replace(" ", "") == "".join(text.split())
    assert all(line and line == line.strip() for line in lines)


@seeded
@given(st.text("あ漢ー、。「」ッa. ", max_size=60), st.integers(1, 12))
def test_every_line_fits_even_among_endless_punctuation(text, width):
    assert all(full_widths(line) <= width for line in break_lines(text, width))


@seeded
@given(sentences, st.integers(5, 30))
def test_punctuation_and_small_kana_stay_with_their_words(text, width):
    for line in break_lines(text, width):
        assert line[0] not in "、。」）)ーょっュッ"
        assert line[-1] not in "「（("


@seeded
@given(st.lists(st.text("abc,.", min_size=1, max_size=10).map("x".__add__), max_size=20), st.integers(6, 30))
def test_english_words_that_fit_stay_whole(words, width):
    assert " ".join(break_lines(" ".join(words), width)).split() == words
