from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.exports.cues import Cue, Passage, cues
from app.line_breaking import full_widths

TWENTY = "学習率が大きいと損失は発散してしまいます"
LONG = "まず損失関数の勾配を計算し、次にその反対の方向へ重みを少しだけ動かし、最後に損失が小さくなったかを確かめます。"

seeded = settings(derandomize=True, max_examples=50, deadline=None, database=None)
wordings = st.lists(
    st.sampled_from(["はい。", TWENTY, LONG, "Then we update the weights. " * 6]), min_size=1, max_size=2
)


def times(*passages):
    return [(cue.start, cue.end) for cue in cues(passages)]


def test_a_short_line_is_held_for_two_seconds():
    assert list(cues([Passage(1, 1.3, ["はい。"])])) == [Cue(1, 3, ("はい。",))]


def test_a_cue_runs_on_into_a_gap_at_four_characters_a_second():
    assert times(Passage(10, 12, [TWENTY])) == [(10, 15)]


def test_a_cue_yields_to_the_next_sentence():
    assert times(Passage(10, 12, [TWENTY]), Passage(13, 20, [TWENTY])) == [(10, 13), (13, 20)]


def test_a_long_sentence_is_split_at_phrases_and_shares_its_time_by_length():
    first, second = cues([Passage(0, 30, [LONG])])
    assert "".join(first.rows + second.rows) == LONG
    assert second.rows[0].startswith(("動かし", "少しだけ", "重みを", "その", "反対の", "方向へ", "次に"))
    assert (first.start, first.end, second.end) == (0, second.start, 30)
    assert first.end == pytest.approx(30 * len("".join(first.rows)) / len(LONG), abs=0.2)


def test_short_japanese_stays_up_while_long_english_advances():
    shown = list(cues([Passage(0, 9, ["はい。", "Then we update the weights. " * 6])]))
    assert [cue.rows[0] for cue in shown] == ["はい。", "はい。"]


@seeded
@given(st.lists(st.builds(Passage, st.floats(-1, 20), st.floats(-1, 20), wordings), max_size=6))
def test_cues_fit_and_never_overlap_whatever_the_timing(passages):
    shown = list(cues(passages))
    assert all(0 <= cue.start < cue.end - 0.19 for cue in shown)
    assert all(earlier.end <= later.start for earlier, later in pairwise(shown))
    assert all(1 <= len(cue.rows) <= 4 and max(map(full_widths, cue.rows)) <= 24 for cue in shown)


@seeded
@given(st.lists(st.tuples(st.integers(1, 30), wordings), max_size=6))
def test_every_sentence_is_shown_whole_and_on_time(spoken):
    passages = [Passage(0, 0, ["はい。"])]
    for pause, texts in spoken:
        passages.append(Passage(passages[-1].end + pause, passages[-1].end + pause + 1, texts[:1]))
    shown = list(cues(passages))
    assert {passage.start for passage in passages} <= {cue.start for cue in shown}
    written = "".join(row for cue in shown for row in cue.rows)
    assert written.replace(" ", "") == "".join(passage.wordings[0] for passage in passages).replace(" ", "")
