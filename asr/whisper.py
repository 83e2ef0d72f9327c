"""Greedy Whisper on a short window: audio in, timed words out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from asr.alignment import token_starts
from asr.decoder import Decoder
from asr.units import SAMPLE_RATE, Audio, Word
from assets.runtime import open_session

POSITION_S = 0.02  # one encoder state
LONGEST_WINDOW_S = 30.0
SHORTEST_WINDOW_S = 10.0
TRAILING_SILENCE_S = 4.0  # with much less, Whisper misses the end and loops
PROMPT_TOKENS = 32
HINT_TOKENS = 96
MOST_TOKENS_A_SECOND = 10
LONGEST_DRAFT = 24
JAPANESE_CHANCE = 0.85  # high, because English with a Japanese accent also leans that way
_OPENING = " Okay, let's begin."  # Whisper copies its prompt's style, and may not punctuate without one


@dataclass
class _Hypothesis:
    tokens: list[int] = field(default_factory=list)
    attention: list[np.ndarray] = field(default_factory=list)  # these have a last entry for the end of text
    stop_chances: list[float] = field(default_factory=list)
    log_chances: list[float] = field(default_factory=list)
    looped: bool = False


@dataclass(frozen=True)
class Window:
    """Encoded audio."""

    states: dict[str, np.ndarray]
    start: float
    seconds: float


class Whisper:
    """Safe to call from several threads at once."""

    def __init__(self, folder: Path, threads: int = 1) -> None:
        facts = json.loads((folder / "whisper.json").read_bytes())
        self._encoder = open_session(folder / "encoder.onnx", threads)
        self._decoder = open_session(folder / "decoder.onnx")
        self._state_names = [output.name for output in self._encoder.get_outputs()]
        self._features = FeatureExtractor(feature_size=facts["bands"])
        self._tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        self._end, self._start, self._previous = map(self._special, ("endoftext", "startoftranscript", "startofprev"))
        self._suppressed = [token for token in facts["suppress_ids"] if token < self._end]
        self._stops = [self._tokenizer.token_to_id(mark) for mark in ".?!"]
        self._multilingual = self._end > 50256  # the English-only vocabulary is one token shorter

    def encode(self, audio: Audio, start: float = 0.0) -> Window:
        """`start` is the audio's time in the recording."""
        seconds = len(audio) / SAMPLE_RATE
        positions = round(np.clip(seconds + TRAILING_SILENCE_S, SHORTEST_WINDOW_S, LONGEST_WINDOW_S) / POSITION_S)
        padded = np.zeros(positions * round(POSITION_S * SAMPLE_RATE), np.float32)
        padded[: len(audio)] = audio * max(1.0, 0.25 / (float(np.abs(audio).max(initial=0)) + 1e-5))
        mel = self._features(padded, padding=0)[None].astype(np.float32)
        return Window(dict(zip(self._state_names, self._encoder.run(None, {"mel": mel}), strict=True)), start, seconds)

    def decode(
        self,
        window: Window,
        before: Sequence[Word] = (),
        known: Sequence[Word] = (),
        draft: Sequence[Word] = (),
        hints: str = "",
    ) -> list[Word]:
        """The words after `known`, which open the window. `before` came earlier, and `draft` is a guess.

        `hints` holds terms to expect.
        """
        states, seconds = window.states, window.seconds
        language, silence_chance = self._identify(states)
        task = [self._start, self._special("notimestamps")]
        if self._multilingual:
            task[1:1] = self._special(language), self._special("transcribe")
        history = _tokens([word for word in before if word.language == language])[-PROMPT_TOKENS:]
        prompt = self._encode_text(hints)[:HINT_TOKENS] + (history or self._encode_text(_OPENING))
        prefix = _tokens(known)
        limit = min(round(seconds * MOST_TOKENS_A_SECOND) + 10, 440 - len(prompt))
        openings = [[self._previous, *prompt, *task], task] if language == "en" else [task]
        for opening in openings:  # a prompt is the usual cause of a loop or of an empty answer
            found = self._search(Decoder(self._decoder, states), opening, prefix, _tokens(draft), limit)
            if not found.looped and (found.tokens or silence_chance > 0.5):
                break
        confidence = float(np.mean(found.log_chances[len(prefix) :]))
        if confidence < (-0.7 if silence_chance > 0.6 else -1.6):
            return []
        return self._words(found, len(prefix), window.start, seconds, language)

    def _special(self, name: str) -> int:
        return int(self._tokenizer.token_to_id(f"<|{name}|>"))

    def _encode_text(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _identify(self, states: dict[str, np.ndarray]) -> tuple[str, float]:
        """The language, and the chance that nobody is speaking; asked with no prompt, which would sway both."""
        chances = _softmax(Decoder(self._decoder, states).advance([self._start], 1)[0][0])
        silence_chance = float(chances[self._special("notimestamps") - 1])  # its name varies between sizes
        japanese = self._multilingual and chances[self._special("ja")] > JAPANESE_CHANCE * (1 - silence_chance)
        return "ja" if japanese else "en", silence_chance

    def _search(
        self, decoder: Decoder, opening: list[int], prefix: list[int], draft: list[int], limit: int
    ) -> _Hypothesis:
        """Greedy search. Guessed tokens ride along in each pass and are kept as far as they prove right."""
        found = _Hypothesis()
        unread, guess = opening, prefix + draft[:LONGEST_DRAFT]
        while True:
            logits, attention = decoder.advance(unread + guess, len(guess) + 1)
            logits = logits[:, : self._end + 1]
            logits[:, self._suppressed] = -np.inf
            for row, chances in enumerate(map(_softmax, logits)):
                place = len(found.tokens)
                token = prefix[place] if place < len(prefix) else int(chances.argmax())
                found.attention.append(attention[row])
                found.stop_chances.append(float(chances[self._stops].sum()))
                found.log_chances.append(float(np.log(chances[token] + 1e-9)))
                if token == self._end:
                    return found
                found.tokens.append(token)
                surplus = repeated_tail(found.tokens[len(prefix) :])
                if surplus or len(found.tokens) >= max(limit, len(prefix) + 1):
                    del found.tokens[-max(surplus, 1) :]
                    del found.attention[len(found.tokens) + 1 :]
                    found.looped = True
                    return found
                if row == len(guess) or token != guess[row]:
                    break
            decoder.forget(len(guess) - row)
            # After a miss, pick the draft up again wherever this token comes next in it.
            ahead = draft[max(0, len(found.tokens) - len(prefix) - 3) :]
            unread, guess = [token], ahead[ahead.index(token) + 1 :][:LONGEST_DRAFT] if token in ahead[:6] else []

    def _words(self, found: _Hypothesis, first: int, offset: float, seconds: float, language: str) -> list[Word]:
        heard = np.array(found.attention)[:, : max(1, round(seconds / POSITION_S))]
        times = offset + token_starts(heard) * POSITION_S
        words: list[Word] = []
        begin = first
        for place in range(first + 1, len(found.tokens) + 1):
            text = self._tokenizer.decode(found.tokens[begin:place])
            following = self._tokenizer.decode(found.tokens[place : place + 1])
            if language == "ja":  # no spaces: end a word at any whole character
                ends = "\ufffd" not in text and following not in ("。", "、", "?", "!")
            else:
                ends = following.startswith(" ")
            if ends or not following:
                marked = place - begin > 1 and not self._tokenizer.decode([found.tokens[place - 1]]).isalnum()
                last = place - marked  # the punctuation, or else whatever came in its place
                tokens = tuple(found.tokens[begin:place])
                start, end = float(times[begin]), float(times[last])
                words.append(Word(text.replace("\ufffd", ""), start, end, found.stop_chances[last], tokens, language))
                begin = place
        return words


def repeated_tail(tokens: Sequence[int]) -> int:
    """How many tokens to drop if they end in a loop, else 0. People repeat short phrases more than long ones."""
    for period in range(1, len(tokens) // 3 + 1):
        copies = max(3, -(-12 // period))
        if tokens[-1] == tokens[-1 - period] and list(tokens[-period * copies :]) == list(tokens[-period:]) * copies:
            return period * (copies - 1)
    return 0


def _tokens(words: Sequence[Word]) -> list[int]:
    return [token for word in words for token in word.tokens]


def _softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max())
    return np.asarray(powers / powers.sum())
