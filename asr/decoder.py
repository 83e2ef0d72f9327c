"""Whisper's decoder over one window, reading a tree of tokens: all its branches share one cache and one pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from assets.runtime import InferenceSession


@dataclass(eq=False)
class Node:
    """A sequence of tokens: its parent's, and one more."""

    token: int
    parent_slots: Sequence[int] = ()  # shared with the parent; a link to it would make a cycle for the collector
    children: dict[int, "Node"] = field(default_factory=dict)
    slots: list[int] = field(default_factory=list)  # of its tokens in the cache; empty until it has been read

    def child(self, token: int) -> "Node":
        if token not in self.children:
            self.children[token] = Node(token, self.slots)
        return self.children[token]

    def chain(self, tokens: Sequence[int]) -> list["Node"]:
        """This node, then one for each further token."""
        nodes = [self]
        for token in tokens:
            nodes.append(nodes[-1].child(token))
        return nodes


class Decoder:
    def __init__(self, session: InferenceSession, audio_states: dict[str, np.ndarray]) -> None:
        self._session = session
        self._audio_states = audio_states
        heads, width, _ = audio_states["audio_keys_0"].shape
        self._cache = {name.replace("audio", "past"): np.zeros((heads, 0, width), np.float32) for name in audio_states}
        self._length = 0

    def read(self, nodes: Sequence[Node], unasked: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """Parents first. Returns the logits and audio attention that follow each node but the first `unasked`."""
        mask = np.full((len(nodes), self._length + len(nodes)), -1e9, np.float32)
        for row, node in enumerate(nodes):
            node.slots.extend([*node.parent_slots, self._length + row])
            mask[row, node.slots] = 0
        self._length += len(nodes)
        inputs = {
            "tokens": np.array([node.token for node in nodes], np.int64),
            "places": np.array([len(node.slots) - 1 for node in nodes], np.int64),
            "first": np.array([unasked], np.int64),
            "mask": mask,
        }
        *cache, logits, attention = self._session.run(None, inputs | self._audio_states | self._cache)
        self._cache = dict(zip(self._cache, cache, strict=True))
        return logits, attention
