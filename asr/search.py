"""A beam search that is wide only where Whisper is unsure, and that checks a draft in one pass where it is sure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from asr.decoder import Decoder, Node
from asr.terms import Terms

BEAM = 4
MARGIN = 2.5  # in log chance: a hypothesis further behind the best is dropped
TOKEN_BONUS = 0.15  # without it, leaving words out would always score better
_LONGEST_GUESS = 24
_REREAD_TOKENS, _SAME_PLACE = 4, 10  # encoder positions
_FAINTEST_TERM_CHANCE = 1e-4
_SHARED_ENDING = 3  # hypotheses that end in this many same tokens go on alike, so only the better is kept


@dataclass(frozen=True)
class Vocabulary:
    end: int
    suppressed: list[int]
    stops: list[int]  # the marks that end a sentence


@dataclass(frozen=True)
class Outlook:
    """What the decoder expects after some tokens."""

    likely: dict[int, float]  # log chances
    stop_chance: float
    attention: np.ndarray


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...]  # after the known ones
    node: Node
    score: float = 0.0
    bonus: float = 0.0  # from the glossary
    term: tuple[int, ...] = ()  # the one in progress

    @property
    def merit(self) -> float:
        return self.score + self.bonus + TOKEN_BONUS * len(self.tokens)


@dataclass(frozen=True)
class Result:
    tokens: list[int]  # with the known ones
    outlooks: list[Outlook]  # before each token, and after the last
    confidence: float  # mean log chance
    looped: bool


class Search:
    def __init__(self, decoder: Decoder, vocabulary: Vocabulary, terms: Terms) -> None:
        self._decoder, self._vocabulary, self._terms = decoder, vocabulary, terms
        self._outlooks: dict[Node, Outlook] = {}

    def run(self, opening: list[int], known: list[int], draft: list[int], limit: int) -> Result:
        """`known` is forced after `opening`, `draft` is a guess at what follows, and `limit` caps that."""
        head = Node(opening[0]).chain(opening[1:] + known)
        self._read(head + head[-1].chain(draft[:_LONGEST_GUESS])[1:], unasked=len(opening) - 1)
        self._root, self._known = head[len(opening) - 1], known
        best, looped = self._best(Hypothesis((), head[-1]), draft, limit)
        tokens = known + list(best.tokens[: len(best.tokens) - repeated_tail(best.tokens)])
        # Ending before a full stop can outscore ending after it, though the stop itself was all but certain.
        expected = self._outlooks[last := self._root.chain(tokens)[-1]].likely
        if (mark := max(expected, key=expected.__getitem__)) in self._vocabulary.stops and last.child(
            mark
        ) in self._outlooks:
            tokens.append(mark)
        outlooks = [self._outlooks[node] for node in self._root.chain(tokens)]
        return Result(tokens, outlooks, best.score / (len(best.tokens) + 1), looped)

    def _best(self, start: Hypothesis, draft: list[int], limit: int) -> tuple[Hypothesis, bool]:
        live, ended = [start], []
        rivals: dict[tuple[int, ...], Hypothesis] = {}
        while live:
            self._read_ahead(live, draft)
            if whole := self._before_rereading(live[0]):
                return whole, False
            if repeated_tail(live[0].tokens) or len(live[0].tokens) >= limit:
                return live[0], True
            grown = []
            for each in live:
                for token, chance in self._outlooks[each.node].likely.items():
                    term, change = self._terms.advance(each.term, token)
                    scores = each.score + chance, each.bonus + change
                    if token == self._vocabulary.end:
                        ended.append(Hypothesis(each.tokens, each.node, *scores))
                    else:
                        grown.append(Hypothesis((*each.tokens, token), each.node.child(token), *scores, term))
            bar = max(each.merit for each in grown + ended) - MARGIN
            grown = sorted((each for each in grown if each.merit >= bar), key=lambda each: -each.merit)
            live = [each for each in grown if not _outdone(each, rivals)][:BEAM]
        return max(ended, key=lambda each: each.merit, default=start), False

    def _before_rereading(self, hypothesis: Hypothesis) -> Hypothesis | None:
        """At the end of the speech Whisper may start on the window again. A speaker's own repeat is heard elsewhere."""
        tokens = [*self._known, *hypothesis.tokens]
        last = len(tokens) - _REREAD_TOKENS
        earlier = [n for n in range(last - _REREAD_TOKENS + 1) if tokens[n : n + _REREAD_TOKENS] == tokens[last:]]
        if not earlier or last < len(self._known):
            return None
        nodes = self._root.chain(tokens)
        places = np.array([self._outlooks[node].attention.argmax() for node in nodes[:-1]])
        for first in earlier:
            if np.median(np.abs(places[last:] - places[first : first + _REREAD_TOKENS])) <= _SAME_PLACE:
                least, stops = max(len(self._known), first + _REREAD_TOKENS), self._vocabulary.stops
                while (
                    last > least and tokens[last - 1] not in stops and places[last - 1] <= places[first] + _SAME_PLACE
                ):
                    last -= 1
                return Hypothesis(tuple(tokens[len(self._known) : last]), nodes[last], hypothesis.score)
        return None

    def _read_ahead(self, live: Sequence[Hypothesis], draft: list[int]) -> None:
        """The best unread hypothesis takes the draft along, from wherever its last token comes next in it."""
        unread = [each for each in live if not each.node.slots]
        if unread:
            token, ahead = unread[0].tokens[-1], draft[max(0, len(unread[0].tokens) - 3) :]
            guess = (
                ahead[ahead.index(token) + 1 :][:_LONGEST_GUESS] if token in ahead[:6] and unread[0] is live[0] else []
            )
            self._read(unread[0].node.chain(guess) + [each.node for each in unread[1:]])

    def _read(self, nodes: list[Node], unasked: int = 0) -> None:
        logits, attention = self._decoder.read(nodes, unasked)
        logits = logits[:, : self._vocabulary.end + 1]
        logits[:, self._vocabulary.suppressed] = -np.inf
        for node, chances, attended in zip(nodes[unasked:], map(softmax, logits), attention, strict=True):
            tokens = np.flatnonzero(chances >= chances.max() * math.exp(-MARGIN))
            of_terms = self._terms.tokens[chances[self._terms.tokens] >= _FAINTEST_TERM_CHANCE]
            tokens = np.concatenate([tokens[np.argsort(-chances[tokens])[:BEAM]], of_terms])
            likely = {token: math.log(chances[token]) for token in tokens.tolist()}
            self._outlooks[node] = Outlook(likely, float(chances[self._vocabulary.stops].sum()), attended)


def _outdone(hypothesis: Hypothesis, rivals: dict[tuple[int, ...], Hypothesis]) -> bool:
    tokens = hypothesis.tokens
    rival = rivals.get(ending := tokens[-_SHARED_ENDING:])
    near = rival and len(tokens) - len(rival.tokens) <= _SHARED_ENDING and tokens[: len(rival.tokens)] != rival.tokens
    if near and rival and rival.merit >= hypothesis.merit:
        return True
    rivals[ending] = hypothesis
    return False


def repeated_tail(tokens: Sequence[int]) -> int:
    """How many tokens to drop if they end in a loop, else 0. People repeat short phrases more than long ones."""
    for period in range(1, len(tokens) // 3 + 1):
        copies = max(3, -(-12 // period))
        if tokens[-1] == tokens[-1 - period] and list(tokens[-period * copies :]) == list(tokens[-period:]) * copies:
            return period * (copies - 1)
    return 0


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max())
    return np.asarray(powers / powers.sum())
