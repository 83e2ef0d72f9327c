"""Beam search for a summary of whole sentences, within a length, that names only whom the source names."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from os.path import commonprefix

import numpy as np
from tokenizers import Tokenizer

from summarizer.abstractive.names import Names
from summarizer.abstractive.source import Layout, mark_ids
from summarizer.splitting import ends_sentence, size

# The newest token of each branch, and which of the last call's branches each continues -> their next logits
Step = Callable[[list[int], list[int]], np.ndarray]

BEAM = 2
_MOST_TOKENS = 320
_LIKELY = 32  # tokens; the rest are sorted only if none of these is allowed


@dataclass(frozen=True)
class Length:
    least_words: int = 60
    most_words: int = 120  # exceeded only by a first sentence
    sentences: int | None = None  # if given, exactly this many


@dataclass(frozen=True)
class _Branch:
    tokens: tuple[int, ...] = ()
    score: float = 0.0
    text: str = ""
    sentences: int = 0  # finished ones
    whole: str = ""  # the text up to its last sentence end
    ended: bool = False

    @property
    def merit(self) -> float:
        return float(self.score / (len(self.tokens) + 1))


class Search:
    def __init__(self, tokenizer: Tokenizer, layout: Layout, names: Names, length: Length) -> None:
        self._tokenizer, self._names, self._length = tokenizer, names, length
        *self._prompt, self._end = mark_ids(tokenizer, *layout.prompt, layout.closing)
        self._marks = set(tokenizer.get_added_tokens_decoder())

    def run(self, step: Step, watch: Callable[[str], None]) -> str:
        """`watch` gets the words on which all the branches agree, at every step."""
        for token in self._prompt:
            logits = step([token], [0])
        branches, finished, fallback = [_Branch()], list[_Branch](), ""
        for _ in range(_MOST_TOKENS):
            fallback, growing = branches[0].whole or fallback, []
            for parent, branch in self._best(branches, logits):
                if branch.ended:
                    finished.append(branch)
                elif not branch.whole or size(branch.text) <= self._length.most_words:
                    growing.append((parent, branch))  # an overlong one is dropped, not squeezed into a false ending
            if not growing or len(finished) >= BEAM:
                break
            branches = [branch for _, branch in growing]
            watch(commonprefix([branch.text for branch in branches + finished]).rpartition(" ")[0])
            logits = step([branch.tokens[-1] for branch in branches], [parent for parent, _ in growing])
        return max(finished, key=lambda branch: branch.merit).text if finished else fallback

    def _best(self, branches: list[_Branch], logits: np.ndarray) -> Iterator[tuple[int, _Branch]]:
        logits = logits - logits.max(1, keepdims=True)
        scores = logits - np.log(np.exp(logits).sum(1, keepdims=True)) + [[branch.score] for branch in branches]
        taken = 0
        for place in _best_first(scores.ravel()):
            parent, token = divmod(place, scores.shape[1])
            if longer := self._extended(branches[parent], token, scores[parent, token]):
                yield parent, longer
                if (taken := taken + 1) == BEAM:
                    return

    def _extended(self, branch: _Branch, token: int, score: float) -> _Branch | None:
        tokens, length = (*branch.tokens, token), self._length
        text = self._tokenizer.decode(tokens).lstrip()
        longer = replace(branch, tokens=tokens, score=score, text=text)
        # Only what follows a full stop shows that it ended a sentence, and was not the point in "2.5".
        if (token == self._end or text[len(branch.text) :].startswith(" ")) and ends_sentence(branch.text):
            longer, words = replace(longer, sentences=branch.sentences + 1, whole=branch.text), size(branch.text)
            content = token == self._end and not length.sentences and words >= length.least_words
            if content or words >= length.most_words or longer.sentences == length.sentences:
                return replace(longer, text=branch.text, ended=True)
        repeats = any(tokens[n : n + 3] == tokens[-3:] for n in range(len(tokens) - 3))
        if repeats or token in self._marks or "\ufffd" in text.rstrip("\ufffd"):
            return None
        return longer if self._names.allow(text, len(text) - len(commonprefix([text, branch.text]))) else None


def _best_first(scores: np.ndarray) -> Iterator[int]:
    likely = np.argpartition(-scores, _LIKELY)[:_LIKELY]
    yield from likely[np.argsort(-scores[likely])].tolist()
    yield from np.argsort(-scores)[_LIKELY:].tolist()
