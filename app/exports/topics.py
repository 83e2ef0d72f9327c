"""Find where a lecture changes topic, from dips in shared vocabulary (TextTiling), and name each part."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from app.transcript import Line

_WINDOW = 20  # sentences compared on each side of a gap; also the shortest topic
_SENTENCES_A_TOPIC = 50  # at least, on average
_DIP = 0.6  # a change of topic shares less than this part of the lecture's usual cohesion
_KEYWORDS = 3
_ENGLISH_WORD = re.compile(r"[a-zà-ÿ][a-zà-ÿ-]+[a-zà-ÿ](?![a-zà-ÿ'’])")
_JAPANESE_NOUN = re.compile(r"[ァ-ヺ][ァ-ヺー]{2,}|[一-鿿々]{2,}")
_EMPTY_WORDS = frozenset(
    """about actually after again all also and another any are around back basically because been before being between
    both but called can come could did different does doing down each even every first for from get gets getting give
    going gonna good got had has have her here him his how into its just kind know let like little look lot made make
    many may maybe mean means might more most much need next not now off okay one only other our out over people really
    right said same say see she should some something sort still such take talk than thank that the their them then
    there these they thing things think this those three through time today too two use used using very want was way
    well were what when where which while who why will with would yeah yes you your
    今日 今回 場合 必要 非常 本当 実際 自分 最初 最後 説明 意味 使用 方法 部分 可能 重要 簡単 我々 全体 一番""".split()
)


@dataclass(frozen=True)
class Topic:
    keywords: tuple[str, ...]  # the Japanese ones, then the English
    lines: Sequence[Line]


def topics(lines: Sequence[Line]) -> list[Topic]:
    english = [_terms(_ENGLISH_WORD, line.text.lower()) for line in lines]
    japanese = [_terms(_JAPANESE_NOUN, line.japanese or line.text) for line in lines]
    edges = [0, *_changes([words or nouns for words, nouns in zip(english, japanese, strict=True)]), len(lines)]
    parts = [slice(start, end) for start, end in pairwise(edges) if start < end]
    return [
        Topic((*in_japanese, *in_english), lines[part])
        for part, in_japanese, in_english in zip(
            parts, _keywords(japanese, parts), _keywords(english, parts), strict=True
        )
    ]


def _terms(pattern: re.Pattern[str], text: str) -> list[str]:
    return [term for term in dict.fromkeys(pattern.findall(text)) if term not in _EMPTY_WORDS]


def _changes(sentences: list[list[str]]) -> list[int]:
    def cohesion(gap: int) -> float:
        before, after = (Counter(chain(*sentences[start : start + _WINDOW])) for start in (gap - _WINDOW, gap))
        shared = sum(count * after[term] for term, count in before.items())
        return shared and shared / math.hypot(*before.values()) / math.hypot(*after.values())

    scores = {gap: cohesion(gap) for gap in range(_WINDOW, len(sentences) - _WINDOW + 1)}
    usual = sum(scores.values()) / max(len(scores), 1)
    changes: list[int] = []
    for gap in sorted(scores, key=scores.__getitem__):
        if scores[gap] < _DIP * usual and all(abs(gap - other) >= _WINDOW for other in changes):
            changes.append(gap)
    return sorted(changes[: len(sentences) // _SENTENCES_A_TOPIC])


def _keywords(sentences: list[list[str]], parts: list[slice]) -> list[list[str]]:
    """For each part, the terms that it repeats and the other parts lack."""
    counts = [Counter(chain(*sentences[part])) for part in parts]
    spread = Counter(chain(*counts))
    weights = [
        {term: times * math.log(1 + len(parts) / spread[term]) for term, times in count.items() if times > 1}
        for count in counts
    ]
    return [sorted(weight, key=weight.__getitem__, reverse=True)[:_KEYWORDS] for weight in weights]
