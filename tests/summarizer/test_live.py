import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets.paths import DEMO_LECTURE
from summarizer.budgets import LONGEST_WAIT_S, ReadingSpeed, Share
from summarizer.extractive import Request, summarize
from summarizer.importance import ImportanceModel
from summarizer.live import LiveSelector

LECTURE = DEMO_LECTURE.with_suffix(".txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def model():
    return ImportanceModel()


def shown(model, budget, sentences, seconds_a_word=0.4):
    selector, ends = LiveSelector(model, budget), np.cumsum([len(s.split()) * seconds_a_word for s in sentences])
    return [s for s, end in zip(sentences, ends, strict=True) if selector.decide(s, end).shown]


def test_cutting_the_input_short_never_changes_an_earlier_decision():
    request = Request(ratio=0.55, live=True)
    whole = summarize(LECTURE, request).selected
    for count in range(1, len(LECTURE)):
        assert summarize(LECTURE[:count], request).selected == tuple(n for n in whole if n < count)


def test_a_fast_speaker_is_thinned_more_and_filler_goes_either_way(model):
    slow, fast = (shown(model, ReadingSpeed(), LECTURE, pace) for pace in (1.5, 0.1))
    assert len(fast) < len(slow) - 2
    assert LECTURE[3] in slow and LECTURE[11] in slow
    assert not {"All right. So far, so good.", "Right, well, anyway."} & {*slow, *fast}


def test_announcements_get_through_the_tightest_budget(model):
    assert {LECTURE[19], LECTURE[23], LECTURE[24]} <= set(shown(model, Share(0.05), LECTURE))


def test_a_repeat_is_hidden(model):
    assert shown(model, ReadingSpeed(), [LECTURE[3]] * 3, 2) == [LECTURE[3]]


def test_everything_can_be_shown(model):
    assert shown(model, Share(1), LECTURE * 2) == LECTURE * 2


def test_a_sentence_that_leans_on_a_hidden_one_brings_it_along(model):
    selector = LiveSelector(model, Share(0.01))
    assert not selector.decide("The old bridge was made of cast iron.").shown
    selector.budget = ReadingSpeed()
    decision = selector.decide("That's why brittle materials fail suddenly under tension.", 10)
    assert decision.shown and decision.lead_in


TALKS = (
    st.integers(0, 10_000)
    .map(np.random.default_rng)
    .map(lambda r: (r.random(400) * r.random(), r.integers(1, 45, 400)))
)


@given(TALKS, st.floats(0.1, 0.9))
def test_a_share_is_kept_whatever_the_scores(talk, ratio):
    budget, spent = Share(ratio), 0
    for worth, words in zip(*talk, strict=True):
        if worth >= budget.bar(worth, words, 0):
            budget.spend(words)
            spent += words
    assert spent / talk[1].sum() == pytest.approx(ratio, abs=0.03)


@given(TALKS, st.floats(0.1, 0.6), st.floats(3, 15))
def test_no_subtitle_waits_long_to_be_read(talk, seconds_a_word, speed):
    budget = ReadingSpeed(speed)
    for worth, words, now in zip(*talk, np.cumsum(talk[1] * seconds_a_word), strict=True):
        if worth >= budget.bar(worth, words, now):
            assert budget.backlog < LONGEST_WAIT_S
            budget.spend(words)
