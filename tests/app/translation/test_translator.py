import re

import pytest

from app.glossary.terms import Glossary, Term
from app.translation.choice import open_translator
from app.translation.translator import Translator

GLOSSARY = Glossary((Term("cache", "緩衝記憶"), Term("hash table", "散列表")))


@pytest.fixture(scope="module")
def translator():
    return open_translator("builtin", GLOSSARY)


@pytest.mark.parametrize(
    ("english", "pattern"),
    [
        ("We store the hash tables in the cache.", "散列表[をは]|緩衝記憶に"),
        ("The world has 7.7 billion people.", "77億"),
        ("The clock runs at 3.2 GHz.", "3.2 ?GHz"),
        ("Professor Wrzesniewski found the zorblax in 1987.", "(?=.*Wrzesniewski)(?=.*zorblax)(?=.*1987)"),
        ("This method does not work.", "ない|ません"),
    ],
)
def test_what_matters_survives_in_place(translator, english, pattern):
    japanese = translator.translate(english)
    assert re.search(pattern, japanese) and "（" not in japanese and not re.search(r"[QXZ][B-Z]", japanese)


def test_a_very_long_sentence_is_translated_to_its_end(translator):
    japanese = translator.translate("we measure the heat and then we write it down " * 30 + "and then we feed the cat")
    assert "猫" in japanese[-60:]


class Stubborn:
    known_words, name = None, "stubborn"

    def __init__(self, first, harder):
        self._answers = first, harder

    def candidates(self, sentences, harder=False):
        return [[self._answers[harder]] for _ in sentences]


def test_a_loop_is_retried():
    assert Translator(Stubborn("水を" * 20, "水を飲みます。")).translate("I will drink some water.") == "水を飲みます。"


@pytest.mark.parametrize("answer", ["", "この水は飲めます。"])
def test_the_english_is_shown_when_every_try_is_unfit(answer):
    assert (
        Translator(Stubborn(answer, answer)).translate("You cannot drink this water.") == "You cannot drink this water."
    )


def test_a_number_that_every_try_drops_is_added():
    assert (
        Translator(Stubborn("部屋で会います。", "部屋で会います。")).translate("We meet in room 204.")
        == "部屋で会います（204）。"
    )
