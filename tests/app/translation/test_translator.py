import re
import shutil

import pytest

from app.glossary.terms import Glossary, Term
from app.translation.choice import open_translator
from app.translation.translator import Translator
from assets.paths import BUNDLED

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
        ("The cat is <b>black</b>.", "(?:猫|ネコ).*<b>black</b>"),
        ("Put the text in a <div> element.", "<div>.*[ぁ-ん]"),
        ("A List<String> holds names.", "List<String>.*名前"),
        ('Use <a href="x.html">this link</a> to open it.', '<a href="x.html">[^<]*リンク</a>'),
        ("Call <code>sort the list</code> first.", "<code>sort the list</code>.*[ぁ-ん]"),
        ("Call <code>range(0,100)</code> first.", r"<code>range\(0,100\)</code>"),
        ('Look at <img alt="A cat. It sleeps"> today.', '<img alt="A cat. It sleeps">'),
        ("<p>Plants need water and light.</p>", "^<p>[^<a-z]*水[^<a-z]*</p>$"),
        ("<li>Feed the <b>cat</b></li>", "^<li>.*<b>cat</b>.*</li>$"),
    ],
)
def test_what_matters_survives_in_place(translator, english, pattern):
    japanese = translator.translate(english)
    assert re.search(pattern, japanese) and "（" not in japanese and not re.search(r"[QXZ][B-Z]", japanese)


def test_a_very_long_sentence_is_translated_to_its_end(translator):
    japanese = translator.translate("we measure the heat and then we write it down " * 30 + "and then we feed the cat")
    assert "猫" in japanese[-60:]


def test_data_that_is_too_long_for_the_model_is_kept_as_it_is(translator):
    data = "The picture is " + "+/=%" * 400 + " here."
    kept, water = translator.translate_all([data, "I drink some water."])
    assert kept == data and "水" in water


def test_a_translator_loads_from_a_folder_with_a_japanese_name_and_spaces(tmp_path):
    folder, notices = shutil.copytree(BUNDLED / "translator", tmp_path / "山田 太郎" / "翻訳 モデル"), []
    translator = open_translator(str(folder), notify=notices.append)
    assert (translator.name, notices) == (str(folder), []) and "水" in translator.translate("I drink some water.")


@pytest.mark.parametrize(("seconds", "sizes"), [(1e9, [4, 8, 3]), (0, [4] + [1] * 11)])
def test_batches_grow_only_while_they_are_quick(translator, seconds, sizes):
    texts = [f"{n}番です。" for n in range(15)]
    batches = list(translator.in_batches(texts, lambda *_: None, seconds))
    assert list(map(len, batches)) == sizes and [line for batch in batches for line in batch] == texts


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
