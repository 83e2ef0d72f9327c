import numpy as np

from asr.batch import recognise
from asr.streaming import StreamingRecogniser
from asr.terms import Terms


def bonus(terms, tokens):
    begun, total = (), 0
    for token in tokens:
        begun, change = terms.advance(begun, token)
        total += change
    return total


def test_only_a_finished_term_keeps_its_bonus():
    terms = Terms([[1, 2, 3], [1]])
    assert bonus(terms, [1, 2, 3, 9]) > bonus(terms, [1, 2, 9]) == bonus(terms, [1, 9]) > bonus(terms, [2, 3, 9]) == 0


def test_a_term_far_down_a_long_glossary_is_favoured(whisper, lecture):
    def heard(hints):
        return " ".join(
            sentence.text for sentence in recognise(whisper, [lecture[78 * 16_000 : 92 * 16_000]], 1, hints)
        )

    assert "Room 204" not in heard(())
    assert "Room 204" in heard((*(f"eigenvalue {n}" for n in range(200)), "Room 204"))


def test_the_glossary_still_applies_long_after_the_first_window(whisper, lecture):
    recogniser = StreamingRecogniser(whisper, ("Room 204",))
    sentences = [s for block in np.array_split(lecture[50 * 16_000 :], 9) for s in recogniser.feed(block)]
    assert "Room 204" in " ".join(sentence.text for sentence in sentences + recogniser.flush())
