"""Time the library at the size of several years' study: python -m benchmarks.library_search

The sentences are synthetic, with Zipf word frequencies and a real lecture's lengths. Common words and particles
are the hard case for the index, so they lead the vocabulary and the queries.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import accumulate, count
from pathlib import Path
from string import ascii_lowercase

from app.library.store import Library
from app.transcript import Line

ENGLISH = "the of and to a in that is we this it you so they there then model function gradient descent".split()
JAPANESE = "の 、 は を に が ます です と て する した この こと 学習 関数 モデル データ 勾配 降下 熱".split()
QUERIES = ["the", "a", "gradient descent", "grad", "the they there", "entropy", "の", "熱", "勾配", "勾配降下"]
QUERIES += ["モデル 学習 function", "のはをにが", "量子力学", '"%_*']
VOCABULARY = 20_000
REPEATS = 5


def sentences(
    rng: random.Random, common: list[str], letters: str, lengths: range, words: int
) -> Callable[[], list[str]]:
    vocabulary = common + ["".join(rng.choices(letters, k=rng.choice(lengths))) for _ in range(VOCABULARY)]
    weights = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    return lambda: rng.choices(vocabulary, cum_weights=weights, k=words)


def fill(library: Library, lectures: int, length: int) -> None:
    rng = random.Random(0)
    english = sentences(rng, ENGLISH, ascii_lowercase, range(3, 10), 17)
    kana_and_kanji = "".join(map(chr, [*range(ord("ぁ"), ord("ん"))] * 20 + [*range(0x4E00, 0x4E00 + 2000)]))
    japanese = sentences(rng, JAPANESE, kana_and_kanji, range(2, 4), 20)
    for number in range(lectures):
        lines = (Line(i, " ".join(english()), 7.0 * i, 7.0 * i + 6, "".join(japanese()) + "。") for i in range(length))
        library.put_many(library.create(f"Lecture {number}"), lines)


def report(name: str, action: Callable[[], object], repeats: int = REPEATS) -> None:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = action()
        times.append(1000 * (time.perf_counter() - began))
    found = len(result) if isinstance(result, list) else ""
    print(f"{statistics.median(times):9.1f} {max(times):9.1f} {found:>7}  {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lectures", type=int, default=500)
    parser.add_argument("--sentences", type=int, default=700)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(Library(path := Path(folder) / "library.sqlite3")) as library:
        fill(library, arguments.lectures, arguments.sentences)
        print(f"{arguments.lectures} lectures of {arguments.sentences} sentences, {path.stat().st_size / 1e6:.0f} MB")
        print("median ms    max ms results")
        for query in QUERIES:
            report(f"search {query}", partial(library.search, query))
        report("open", lambda: Library(path).close())
        report("list lectures", library.lectures)
        report("read a transcript", partial(library.transcript, 1))
        live, lines, indices = library.create("Live"), library.transcript(1).lines, count()
        report("put a sentence", lambda: library.put(live, lines[next(indices)]), len(lines))
        report("delete a lecture", partial(library.delete, 1), 1)


if __name__ == "__main__":
    main()
