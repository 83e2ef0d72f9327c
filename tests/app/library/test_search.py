import pytest

from app.library.store import Hit
from app.transcript import Line

SENTENCES = [
    ("Gradient descent runs on a GPU.", "勾配降下法はＧＰＵで動きます。"),
    ("Heat and AI don’t mix.", "熱とデータは配りません。"),
    ('We aim near 50% of "max_len", or a*b.', "半分が目標です。"),
    ("The café has 500 seats in C++.", ""),
]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        *[("GRADIENT", [0]), ("grad", [0]), ("ｇｐｕ", [0]), ("CAFÉ", [3]), ("ai", [1]), ("don't", [1])],
        *[("勾配", [0]), ("熱", [1]), ("配", [0, 1]), ("配勾", []), ("ﾃﾞｰﾀ", [1]), ("はgpuで", [0]), ("です。", [2])],
        *[("descent gradient", [0]), ("gpu\u3000降下", [0]), ("gradient 熱", [])],
        *[("%", [2]), ("50%", [2]), ("_", [2]), ("*", [2]), ('"', [2]), ('"max_len"', [2]), ("c++", [3])],
        *[("AND", [1]), ("NEAR", [2]), ("heat OR gpu", []), ("NEAR(a b)", []), ("text:heat", []), ("-heat", [])],
        *[("", []), (" \x00", []), ("'; --", []), ("\udc82", [])],
    ],
)
def test_search_finds_sentences_in_either_language(library, query, found):
    lines = [Line(i, text, i, i + 1, japanese) for i, (text, japanese) in enumerate(SENTENCES)]
    library.put_many(lecture := library.create("Week 1"), lines)
    assert library.search(query) == [Hit(lecture, "Week 1", lines[i]) for i in found]


def test_search_follows_corrections_and_late_translations(library):
    library.put(lecture := library.create("Week 1"), Line(0, "radiant", 0, 1))
    library.put(lecture, Line(0, "ingredient", 0, 1))
    library.change(lecture, 0, text="gradient")
    library.change(lecture, 0, japanese="勾配")
    assert [len(library.search(word)) for word in ("radiant", "ingredient", "gradient", "勾配")] == [0, 0, 1, 1]


def test_the_limit_keeps_the_newest_hits(library):
    for title in ("old", "new"):
        library.put_many(library.create(title), [Line(i, "entropy", i, i + 1) for i in range(2)])
    hits = library.search("entropy", limit=3)
    assert [(hit.title, hit.line.index) for hit in hits] == [("new", 0), ("new", 1), ("old", 1)]
