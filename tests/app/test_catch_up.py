from app.catch_up import catch_up
from app.transcript import Line


def test_the_best_recent_lines_come_in_spoken_order():
    lines = [
        Line(n, "", n * 10, n * 10 + 9, f"訳{n}", n % 2 == 0, 0.99 if n < 10 else 0.1 + n % 7 / 10 + n / 1000)
        for n in range(60)
    ]
    assert [line.index for line in catch_up(lines)] == [40, 46, 48, 52, 54]


def test_a_lecture_that_has_barely_begun_gives_what_there_is():
    assert catch_up([]) == catch_up([Line(0, "Not translated yet.", 0, 1)]) == []
    assert len(catch_up([Line(0, "One.", 0, 1, "一。")])) == 1
