import pytest

from assets.errors import YotenError
from assets.paths import DEMO_LECTURE
from summarizer.extractive import LONGEST_CHARACTERS, Request, summarize
from summarizer.splitting import size

TEXT = DEMO_LECTURE.with_suffix(".txt").read_text(encoding="utf-8")
METHODS = [
    {},
    {"method": "mmr"},
    {"method": "mmr", "vectors": "frequency"},
    {"method": "classifier", "neighbours": False},
]


@pytest.mark.parametrize("method", METHODS)
def test_each_kind_of_length_is_kept(method):
    assert len(summarize(TEXT, Request(sentences=4, **method)).selected) == 4
    assert 45 <= size(summarize(TEXT, Request(words=60, **method)).text) <= 60
    assert 0.44 <= size(summarize(TEXT, Request(ratio=0.5, **method)).text) / size(TEXT) <= 0.5
    whole = summarize(TEXT, Request(ratio=1, **method))
    assert whole.chosen == list(whole.sentences)


@pytest.mark.parametrize("method", ["hybrid", "classifier"])
def test_definitions_are_kept_and_chatter_is_not(method):
    summary = summarize(TEXT, Request(method, ratio=0.5)).text
    assert "Machine learning is a method" in summary and "coffee" not in summary and "pen" not in summary


@pytest.mark.parametrize("method", METHODS)
def test_tiny_texts_give_a_sensible_result(method):
    request = Request(**method)
    assert summarize("", request).selected == summarize(" ... \n", request).selected == ()
    assert summarize("Only one sentence is here.", request).text == "Only one sentence is here."
    assert summarize(["", "Blank lines keep their numbers."], request).selected == (1,)


def test_text_without_punctuation_is_shortened():
    text = " ".join(TEXT.lower().replace(".", "").replace(",", "").replace("?", "").split())
    assert 0.1 < size(summarize(text).text) / size(text) <= 0.3


def test_japanese_is_summarised_by_meaning():
    point = "光合成とは、植物が光のエネルギーを使って二酸化炭素と水から糖を作る反応です。"
    chatter = "えーと、みなさん、おはようございます、今朝は電車がとても混んでいて本当に大変でしたね、いやあ参りました。"
    assert summarize(f"{chatter}{point}はい、ちょっと待ってくださいね。", Request(sentences=1)).text == point


def test_the_translators_encoder_can_give_the_vectors():
    sentences = ["The cat sleeps on the bed.", "The cat sleeps on the bed.", "Prices rise when money is printed."]
    assert 2 in summarize(sentences, Request("mmr", sentences=2, vectors="translator")).selected


@pytest.mark.parametrize(
    "wrong", [{"ratio": 0}, {"ratio": 30}, {"ratio": float("nan")}, {"ratio": 0.5, "words": 9}, {"method": "x"}]
)
def test_an_impossible_request_is_refused(wrong):
    with pytest.raises(YotenError):
        Request(**wrong)


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(YotenError, match="in parts"):
        summarize("a" * (LONGEST_CHARACTERS + 1))
