"""The streaming and batch recognisers, on real speech."""

import re
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from asr.batch import recognise
from asr.media import MediaFile
from asr.streaming import StreamingRecogniser
from asr.units import Word, silence
from asr.voice import VoiceTrack
from assets.paths import DEMO_LECTURE

SCRIPT = DEMO_LECTURE.with_suffix(".txt").read_text(encoding="utf-8")


def stream(model, blocks, hints=()):
    recogniser = StreamingRecogniser(model, hints)
    return [sentence for block in blocks for sentence in recogniser.feed(block)] + recogniser.flush()


def batch(model, blocks, hints=()):
    return list(recognise(model, blocks, 2, hints))


def blocks_of(audio, seconds):
    return np.array_split(audio, round(len(audio) / 16_000 / seconds))


def words_of(text):
    return re.findall(r"\w+", text.lower())


def likeness(sentences):
    heard = words_of(" ".join(s.text for s in sentences))
    return SequenceMatcher(None, heard, words_of(SCRIPT), autojunk=False).ratio()


@pytest.mark.parametrize(("recogniser", "block_s"), [(stream, 0.05), (batch, 0.5)])
def test_a_whole_lecture_is_heard_in_order(whisper, lecture, recogniser, block_s):
    sentences = recogniser(whisper, blocks_of(lecture, block_s))
    assert likeness(sentences) > 0.94
    assert "You must never use the test data to train the model." in [s.text for s in sentences]
    times = [time for sentence in sentences for time in (sentence.start, sentence.end)]
    assert times == sorted(times)


@settings(max_examples=6, phases=[Phase.generate])
@given(st.lists(st.integers(0, 17 * 16_000), max_size=30).map(sorted))
def test_no_word_is_lost_or_doubled_however_the_audio_is_chunked(whisper, lecture, cuts):
    sentences = stream(whisper, np.split(lecture[35 * 16_000 : 53 * 16_000 + 4000], cuts))
    said = SCRIPT[SCRIPT.index("Then we change") : SCRIPT.index("on new data")] + "on new data"
    heard = words_of(" ".join(sentence.text for sentence in sentences))
    changes = SequenceMatcher(None, heard, words_of(said)).get_opcodes()
    assert all(end - start == last - first for _, start, end, first, last in changes)  # a word may be misheard


def test_a_sentence_is_given_within_a_second_of_silence(whisper, lecture):
    recogniser, given = StreamingRecogniser(whisper), []
    for n, block in enumerate(blocks_of(np.concatenate([lecture[:88_000], silence(3)]), 0.05), 1):
        given += [(sentence, n * 0.05) for sentence in recogniser.feed(block)]
    sentence, at = given[-1]
    assert sentence.text.endswith("from data.") and at - sentence.end < 1


@pytest.mark.parametrize("recogniser", [stream, batch])
def test_silence_never_reaches_the_model(recogniser):
    assert recogniser(None, blocks_of(silence(600), 5)) == []


@pytest.mark.parametrize("recogniser", [stream, batch])
def test_noise_and_tones_give_no_text_even_with_a_glossary(whisper, recogniser):
    rng, time = np.random.default_rng(0), np.arange(160_000) / 16_000
    claps = rng.normal(0, 0.3, len(time)) * np.exp(-40 * (time % 0.21))
    tune = 0.2 * np.sin(2 * np.pi * time * (330 + 110 * (time * 3 // 1 % 4)))
    audio = np.concatenate([rng.normal(0, 0.05, len(time)), claps, tune]).astype(np.float32)
    assert recogniser(whisper, blocks_of(audio, 0.25), ("eigenvalue", "Kullback")) == []


def test_times_stay_true_after_a_long_silence(whisper, lecture):
    sentences = stream(whisper, blocks_of(np.concatenate([silence(300), lecture[:96_000]]), 0.5))
    assert 300 <= sentences[0].start < 301 and "morning" in sentences[0].text


@pytest.mark.parametrize("recogniser", [stream, batch])
def test_an_aside_in_japanese_is_written_in_japanese_and_costs_no_english(whisper, lecture, recogniser):
    # Voiced by Open JTalk with "Mei" (Nagoya Institute of Technology, CC BY 3.0).
    aside = np.concatenate(list(MediaFile(Path(__file__).with_name("japanese_aside.opus"))))
    audio = np.concatenate([lecture[:88_000], aside, lecture[88_000 : 13 * 16_000]])
    sentences = recogniser(whisper, blocks_of(audio, 0.25))
    english, japanese = (" ".join(s.text for s in sentences if s.language == language) for language in ("en", "ja"))
    assert "日本語" in japanese and "金曜日" in japanese
    assert words_of(english) == words_of(SCRIPT[: SCRIPT.index("patterns in data")] + "patterns in data")


def test_a_long_stall_that_ends_in_silence_is_caught_up_with(whisper, lecture):
    recogniser = StreamingRecogniser(whisper)
    blocks = [lecture[: 8 * 16_000], np.concatenate([lecture[8 * 16_000 : 13 * 16_000], silence(28)])]
    assert [s.text for block in blocks for s in recogniser.feed(block)][-1].endswith("patterns in data.")


def test_a_wordless_section_costs_the_word_before_it_no_letter(whisper, lecture, monkeypatch):
    said = iter([[Word(" Take", 0, 1), Word(" gradients.", 1, 2, 0.6)], [], [Word(" here.", 3, 4)]])
    monkeypatch.setattr("asr.batch.hear", lambda *_, **__: next(said))
    blocks = blocks_of(np.tile(np.concatenate([lecture[:32_000], silence(3)]), 3), 0.5)
    assert [sentence.text for sentence in batch(whisper, blocks)] == ["Take gradients here."]


@pytest.mark.parametrize(("level", "noisy"), [(0.0, False), (0.5, True)])
def test_noise_between_the_words_is_noticed(lecture, level, noisy):
    speech = lecture[: 8 * 16_000]
    (track := VoiceTrack()).extend(
        speech + np.random.default_rng(0).normal(0, level * speech.std(), len(speech)).astype("f4")
    )
    assert track.noisy == noisy
