import textwrap

import pytest

from app.documents.reading import unwrap

ENGLISH = [
    "Learning from data",
    "Gradient descent is a well-known way to fit a model. It was first described by Augustin-Louis Cauchy in 1847. "
    "Each step moves the weights a little way downhill. The size of that step is the learning rate, and choosing it "
    "badly - too large or too small - is the commonest reason for training to fail. I will show three cases.",
    "Momentum keeps a running average of past gradients. Boris Polyak proposed it in 1964. It helps most in long, "
    "narrow valleys, where plain descent would bounce from one side to the other and make very little progress.",
]
JAPANESE = [
    "機械学習の基礎",
    "勾配降下法は、損失関数の値が小さくなる方向へ重みを少しずつ動かす方法です。一回に動かす量を学習率と呼びます。"
    "学習率が大きすぎると発散し、小さすぎると学習がなかなか進みません。今日はその選び方を説明します。",
]


@pytest.mark.parametrize("width", range(32, 121, 4))
def test_english_wrapped_at_any_width_reads_as_clean_text(width):
    assert unwrap("\n\n".join(textwrap.fill(paragraph, width) for paragraph in ENGLISH)).splitlines() == ENGLISH


@pytest.mark.parametrize("width", [16, 20, 27, 35, 40])
def test_japanese_lines_are_joined_without_spaces(width):
    assert unwrap("\n".join(textwrap.fill(paragraph, width) for paragraph in JAPANESE)).splitlines() == JAPANESE


def test_an_indent_starts_a_paragraph_without_a_blank_line():
    text = "\n".join(textwrap.fill(paragraph, 64, initial_indent="    ") for paragraph in ENGLISH[1:])
    assert unwrap(text).splitlines() == ENGLISH[1:]


@pytest.mark.parametrize(
    "text",
    [
        "Why gradient descent works so well\nWe start from random weights.\nThen we take one step downhill.\n"
        "iPhones do this too.\nThat is the whole of the method, and it has hardly changed since.",
        "Gradient descent and its variants\nRegularisation and early stopping\nConvolutions and pooling layers",
        "so today we are going to look at the cell\nit has a membrane around it\n"
        "and inside that membrane there are many small parts that we call organelles\nthe first is the nucleus of it\n"
        "then come the mitochondria which make energy for the cell\nokay",
        "勾配降下法と学習率の選び方について\n今日は勾配降下法について説明します。\n学習率が大きすぎると損失は発散します。\n"
        "小さすぎると学習がなかなか進まないので注意が必要です。",
    ],
)
def test_lines_that_were_not_wrapped_stay(text):
    assert unwrap(text) == text


def test_list_items_keep_their_own_lines_and_are_rejoined():
    text = """There are two things that you need to do before the class
on Monday:
- read the second chapter of the textbook and take notes on
  the proofs
- install Python
1. Bring a laptop.
2. Charge it.
"""
    assert unwrap(text).splitlines() == [
        "There are two things that you need to do before the class on Monday:",
        "read the second chapter of the textbook and take notes on the proofs",
        "install Python",
        "1. Bring a laptop.",
        "2. Charge it.",
    ]
