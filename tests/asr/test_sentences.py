import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asr.pace import Pace
from asr.sentences import LONGEST_WORDS, split
from asr.units import Sentence, Word


def spoken(text, stop_chance=0.99):
    return [
        Word(f" {word}", n * 0.3, n * 0.3 + 0.3, stop_chance * word.endswith("."))
        for n, word in enumerate(text.split())
    ]


def texts(words, pause):
    return [sentence.text for sentence in split(words, pause)[0]]


def test_a_likely_full_stop_ends_a_sentence_once_the_pause_outlasts_the_speakers_usual_ones():
    words = spoken("Heat flows from hot to cold.", stop_chance=0.85)
    assert split(words, 0.5, pace=Pace(within=0.8))[1] == 0
    assert split(words, 0.5, pace=Pace(within=0.3))[1] == len(words)


@pytest.mark.parametrize(("between", "pause", "ends"), [(0.5, 0.45, True), (1.3, 0.45, False), (0.3, 0.3, False)])
def test_a_certain_full_stop_needs_a_pause_like_those_between_this_speakers_sentences(between, pause, ends):
    pace = Pace()
    for start in range(0, 50, 10):
        pace.learn(Sentence("", start + between, start + 10), [(start, start + between)])
    assert bool(split(spoken("Heat flows from hot to cold."), pause, pace=pace)[0]) == ends


def test_a_doubtful_full_stop_waits_for_a_longer_pause():
    words = spoken("Heat flows from hot to cold.", stop_chance=0.4)
    assert texts(words, 0.5) == [] and len(texts(words, 1.5)) == 1


@pytest.mark.parametrize("text", ["The answer depends on the.", "We measured it because...", "Please ask Dr."])
def test_a_hesitation_does_not_split_a_sentence(text):
    assert texts(spoken(text), 3.0) == []


def test_the_mark_of_a_hesitation_is_removed():
    assert texts(spoken("It depends on the... temperature of water."), 1) == ["It depends on the temperature of water."]


def test_a_fast_speaker_needs_no_pause():
    assert texts(spoken("That is one. Here is the next"), None) == ["That is one."]


def test_speech_that_lost_its_punctuation_is_still_cut():
    found = texts(spoken("one more word and " * 50), math.inf)
    assert sum(len(text.split()) for text in found) == 200
    assert max(len(text.split()) for text in found) <= LONGEST_WORDS


@given(
    st.lists(st.tuples(st.sampled_from(["", "", ".", ",", "?"]), st.floats(0, 1), st.floats(0, 3)), max_size=120),
    st.lists(st.tuples(st.integers(1, 15), st.none() | st.floats(0, 6)), min_size=1),
)
def test_no_word_is_lost_or_doubled_however_the_words_arrive(spoken_words, arrivals):
    words, now = [], 0.0
    for n, (mark, chance, gap) in enumerate(spoken_words):
        words.append(Word(f" {'wW'[n % 2]}{n}{mark}", now + gap, now := now + gap + 0.3, chance))
    waiting, sentences = [], []
    for count, pause in [*arrivals, (len(words), math.inf)]:
        waiting, words = waiting + words[:count], words[count:]
        finished, used = split(waiting, pause)
        sentences, waiting = sentences + finished, waiting[used:]
    assert re.findall(r"\d+", " ".join(each.text for each in sentences)) == list(map(str, range(len(spoken_words))))
    times = [time for each in sentences for time in (each.start, each.end)]
    assert times == sorted(times)
