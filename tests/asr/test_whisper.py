from dataclasses import replace

import numpy as np
import pytest

from asr.search import Search, repeated_tail


@pytest.fixture(scope="module")
def window(whisper, lecture):
    return whisper.encode(lecture[: 6 * 16_000], start=100.0)


def test_words_come_in_order_with_their_times(whisper, window):
    words = whisper.decode(window)
    assert "learns from data" in "".join(word.text for word in words)
    times = [time for word in words for time in (word.start, word.end)]
    assert times == sorted(times) and times[0] >= 100 and 104 < times[-1] <= 106


def test_a_wrong_draft_does_not_change_the_result(whisper, window):
    words = whisper.decode(window)
    draft = [*words[:4], replace(words[4], tokens=(3857,)), *words[6:]]
    assert [word.text for word in whisper.decode(window, draft=draft)] == [word.text for word in words]


def test_known_words_are_not_returned_again(whisper, window):
    words = whisper.decode(window)
    assert [word.text for word in whisper.decode(window, known=words[:5])] == [word.text for word in words[5:]]


def test_a_very_quiet_speaker_is_heard(whisper, lecture):
    words = whisper.decode(whisper.encode(lecture[: 6 * 16_000] * np.float32(0.003)))
    assert "learns from data" in "".join(word.text for word in words)


def test_a_loop_is_cut_back_to_one_copy():
    assert repeated_tail([9, *[1, 2, 3, 4, 5] * 3]) == 10
    assert repeated_tail([9, 1, 1, 1]) == 0


def test_a_loop_is_retried_without_the_prompt(whisper, window, monkeypatch):
    sound, openings = whisper.decode(window), []

    def run(self, opening, known, draft, limit, real=Search.run):
        openings.append(opening)
        return real(self, opening, known, draft, limit if openings[1:] else 3)  # running out of room is a loop too

    monkeypatch.setattr(Search, "run", run)
    words = whisper.decode(window, before=sound[:4])
    assert "learns from data" in "".join(word.text for word in words)
    assert [sound[1].tokens[0] in opening for opening in openings] == [True, False]
