"""Each corpus labels something different, and so has a loss of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from summarizer.abstractive.clustering import PRONOUNS
from summarizer.abstractive.mentions import Passage, in_order
from training.coreference.data import Document, Puzzle
from training.coreference.model import Model
from training.coreference.plots import Opening

_MOST_PUZZLE_MENTIONS, _MOST_PLOT_MENTIONS = 39, 119
_DETERMINERS = "a an the this that his her their its my our your".split()


def _choice_loss(scores: Tensor, allowed: np.ndarray, right: np.ndarray, new: np.ndarray) -> Tensor:
    """Any right candidate will do; so will none at all, where the anaphor is `new`."""
    scores = functional.pad(scores, (0, 1))
    masks = (np.column_stack([allowed, np.ones_like(new)]), np.column_stack([allowed & right, new]))
    every, wanted = (scores.masked_fill(torch.from_numpy(~mask), -1e4).logsumexp(1) for mask in masks)
    return (every - wanted).sum()


@dataclass(frozen=True)
class Story:
    document: Document
    teaches_mentions: bool  # LitBank marks every person and place; OntoGUM only what is mentioned twice

    def loss(self, model: Model) -> Tensor:
        passage = Passage(self.document.text)
        ((states, logits, spans),) = model.read([passage])
        owners = {passage.subwords.covering(span): n for n, own in enumerate(self.document.clusters) for span in own}
        gold = np.array([span in owners for span in map(tuple, spans.tolist())])
        loss, mentions = 0 * logits.sum(), spans[gold]
        if self.teaches_mentions:
            loss = functional.binary_cross_entropy_with_logits(logits, torch.from_numpy(gold).float(), reduction="sum")
            mentions = spans[gold | _likely(logits, gold.sum())]
        if len(mentions := in_order(mentions)) < 2:
            return loss
        owner = np.array([owners.get((first, last), -1) for first, last in mentions.tolist()])
        earlier = np.tri(len(owner), k=-1, dtype=bool)
        right = earlier & (owner[:, None] == owner) & (owner >= 0)
        scores = model.link(passage, states, mentions, len(mentions))
        return loss + _choice_loss(scores, earlier, right, ~right.any(1))


def _could_be_mentions(passage: Passage, spans: np.ndarray) -> np.ndarray:
    """Where few spans are labelled, some must be taught as surely wrong, or all of that text's come to score high."""
    words = [passage.wording(np.array([n, n])).lower() for n in range(len(passage.subwords))]
    (firsts, lasts), capitals = spans.T, passage.capitals > 0
    determined, length = np.isin(words, _DETERMINERS)[firsts], lasts - firsts + 1
    noun = determined & (length > 1) & (length <= 4) & np.strings.isalpha(words)[lasts]
    name = (determined | capitals[firsts]) & capitals[lasts] & (length <= 8)
    return noun | name | (np.isin(words, list(PRONOUNS))[firsts] & (length == 1))


def _mention_loss(
    passage: Passage, logits: Tensor, spans: np.ndarray, labelled: np.ndarray
) -> tuple[Tensor, np.ndarray]:
    """A name with its title is as good a mention, so the best span that ends on each label is taught, and returned."""
    plausible = _could_be_mentions(passage, spans) | (spans[:, None] == labelled).all(-1).any(1)
    holds = (spans[:, None, 0] <= labelled[:, 0]) & (spans[:, None, 1] == labelled[:, 1]) & plausible[:, None]
    best = logits[:, None].masked_fill(torch.from_numpy(~holds[:, holds.any(0)]), -1e4).max(0)
    return functional.softplus(torch.cat([-best.values, logits[~plausible]])).sum(), spans[best.indices.numpy()]


def _likely(logits: Tensor, most: int) -> np.ndarray:
    values = logits.detach().numpy()
    return np.asarray(values > max(np.sort(values)[-most - 1 :][0], -1))


def _puzzle_loss(
    model: Model, puzzle: Puzzle, passage: Passage, states: Tensor, logits: Tensor, spans: np.ndarray
) -> Tensor:
    """Only names are candidates: other pronouns and nouns are unlabelled, and may well be the same person."""
    labelled = np.array([passage.subwords.covering(span) for span in (puzzle.pronoun, *puzzle.names)])
    known = (spans[:, None] == labelled).all(-1)
    if not known.any(0).all():
        return 0 * logits.sum()
    overlaps = ((spans[:, None, 0] <= labelled[:, 1]) & (spans[:, None, 1] >= labelled[:, 0])).any(1)
    found = _likely(logits, _MOST_PUZZLE_MENTIONS) & ~overlaps
    loss, _ = _mention_loss(passage, logits, spans, labelled)
    mentions = in_order(np.concatenate([labelled, spans[found]]))
    pronoun, *names = ((mentions == row).all(1).argmax() for row in labelled)
    words = [set(re.findall(r"\w+", passage.wording(mention))) for mention in mentions]
    named = np.array([all(w[0].isupper() and w.lower() not in PRONOUNS for w in own) for own in words])
    named[names] = True
    alike = np.array([[own <= words[name] or own >= words[name] for own in words] for name in names]) & named
    right = alike[puzzle.meant].any(0) if any(puzzle.meant) else named & ~alike.any(0)
    scores = model.link(passage, states, mentions, len(mentions))
    both_ways = torch.cat([scores[pronoun, :pronoun], scores[pronoun:, pronoun]])
    before = np.arange(len(mentions)) < pronoun
    allowed = named & (before | np.isin(np.arange(len(mentions)), names))
    return loss + 5 * _choice_loss(both_ways[None], allowed[None], right[None], np.array([not any(puzzle.meant)]))


def _plot_loss(
    model: Model, opening: Opening, passage: Passage, states: Tensor, logits: Tensor, spans: np.ndarray
) -> Tensor:
    """A pronoun's antecedents are the mentions that go by its referent's word, and their other pronouns."""
    covering, text = passage.subwords.covering, opening.text
    meant = {covering(pronoun): text[slice(*word)] for pronoun, word in opening.referents.items()}
    owners = dict(meant)
    for word in set(meant.values()):
        pattern = rf"\b{word}\b(?: [A-Z]\w+)*" if word[0].isupper() else rf"\b{word}\b"
        owners |= {covering(found.span()): word for found in re.finditer(pattern, text)}
    ends = {last: word for (_, last), word in owners.items()}
    labelled = np.array(list(owners)).reshape(-1, 2)
    loss, best = _mention_loss(passage, logits, spans, labelled)
    mentions = in_order(np.concatenate([best, spans[_likely(logits, _MOST_PLOT_MENTIONS)]]))
    owner = np.array([ends.get(last, "") for last in mentions[:, 1].tolist()])
    earlier = np.tri(len(owner), k=-1, dtype=bool)
    right = earlier & (owner[:, None] == owner)
    asked = np.array([(first, last) in meant for first, last in mentions.tolist()]) & right.any(1)
    if not asked.any():
        return loss
    scores = model.link(passage, states, mentions, len(mentions))[torch.from_numpy(asked)]
    return loss + 3 * _choice_loss(scores, earlier[asked], right[asked], np.zeros(asked.sum(), bool))


@dataclass(frozen=True)
class Batch:
    """Short texts, read together."""

    texts: Sequence[Puzzle | Opening]

    def loss(self, model: Model) -> Tensor:
        passages = [Passage(each.text) for each in self.texts]
        return sum(
            _puzzle_loss(model, each, passage, *read)
            if isinstance(each, Puzzle)
            else _plot_loss(model, each, passage, *read)
            for each, passage, read in zip(self.texts, passages, model.read(passages), strict=True)
        )
