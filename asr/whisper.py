"""Whisper on a short window: audio in, timed words out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from asr.alignment import token_starts
from asr.decoder import Decoder, Node
from asr.search import Result, Search, Vocabulary, softmax
from asr.terms import Terms
from asr.units import SAMPLE_RATE, Audio, Word
from assets.runtime import open_session

POSITION_S = 0.02  # one encoder state
LONGEST_WINDOW_S = 30.0
SHORTEST_WINDOW_S = 10.0
TRAILING_SILENCE_S = 3.0  # with much less, Whisper misses the end and loops
PROMPT_TOKENS = 48
HINT_TOKENS = 48
MOST_TOKENS_A_SECOND = 10
JAPANESE_LEAD = 6.0  # times English's chance: high, because English with a Japanese accent also leans that way
_STOPS = (".", "?", "!", "%.", "%?", '."', '?"', '!"', '".', ").", "ãĢĤ")  # the last is 。 as the tokenizer spells it
# Whisper copies its prompt's style, and may not punctuate without one.
_OPENINGS = {"en": " Okay, let's begin.", "ja": "はい、それでは始めます。"}


@dataclass(frozen=True)
class Odds:
    """Whisper's chances for some audio. Other languages have the rest."""

    english: float
    japanese: float
    silence: float

    @property
    def language(self) -> str:
        return "ja" if self.japanese > max(JAPANESE_LEAD * self.english, 0.25 * (1 - self.silence)) else "en"

    @property
    def sure(self) -> bool:
        return self.language == "ja" or self.english > 0.5 * (1 - self.silence)

    @property
    def telling(self) -> bool:
        return max(self.english, self.japanese) > max(0.03, 2 * min(self.english, self.japanese))


@dataclass(frozen=True)
class Window:
    """Encoded audio."""

    states: dict[str, np.ndarray]
    start: float
    seconds: float
    odds: Odds


class Whisper:
    """Safe to call from several threads at once."""

    def __init__(self, folder: Path, threads: int = 1) -> None:
        facts = json.loads((folder / "whisper.json").read_bytes())
        self._encoder = open_session(folder / "encoder.onnx", threads)
        self._decoder = open_session(folder / "decoder.onnx", arena=False)  # its ever new sizes fragment one
        self._state_names = [output.name for output in self._encoder.get_outputs()]
        self._features = FeatureExtractor(feature_size=facts["bands"])
        self._tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        self._end, self._start, self._previous = map(self._special, ("endoftext", "startoftranscript", "startofprev"))
        suppressed = [token for token in facts["suppress_ids"] if token < self._end]
        stops = [token for mark in _STOPS if (token := self._tokenizer.token_to_id(mark)) is not None]
        self._vocabulary = Vocabulary(self._end, suppressed, stops)
        self._hints: tuple[tuple[str, ...], list[int], Terms] = ((), [], Terms())
        self._multilingual = self._end > 50256  # the English-only vocabulary is one token shorter

    def encode(self, audio: Audio, start: float = 0.0) -> Window:
        """`start` is the audio's time in the recording."""
        seconds = len(audio) / SAMPLE_RATE
        positions = round(np.clip(seconds + TRAILING_SILENCE_S, SHORTEST_WINDOW_S, LONGEST_WINDOW_S) / POSITION_S)
        padded = np.zeros(positions * round(POSITION_S * SAMPLE_RATE), np.float32)
        padded[: len(audio)] = audio * max(1.0, 0.25 / (float(np.abs(audio).max(initial=0)) + 1e-5))
        mel = self._features(padded, padding=0)[None].astype(np.float32)
        states = dict(zip(self._state_names, self._encoder.run(None, {"mel": mel}), strict=True))
        return Window(states, start, seconds, self._odds(states))

    def odds(self, window: Window, start: float, end: float) -> Odds:
        """For a stretch of the window, without encoding it again."""
        first, last = (round((time - window.start) / POSITION_S) for time in (start, end))
        return self._odds(
            {name: x[..., first:last] if "keys" in name else x[:, first:last] for name, x in window.states.items()}
        )

    def decode(
        self,
        window: Window,
        before: Sequence[Word] = (),
        known: Sequence[Word] = (),
        draft: Sequence[Word] = (),
        hints: tuple[str, ...] = (),
    ) -> list[Word]:
        """The words after `known`, which open the window. `before` came earlier, and `draft` is a guess.

        `hints` holds terms to expect.
        """
        states, seconds = window.states, window.seconds
        language, silence_chance = window.odds.language, window.odds.silence
        task = [self._start, self._special("notimestamps")]
        if self._multilingual:
            task[1:1] = self._special(language), self._special("transcribe")
        history = _tokens([word for word in before if word.language == language])[-PROMPT_TOKENS:]
        listed, terms = self._prepared(hints)
        prompt = (listed if language == "en" else []) + (history or self._encode_text(_OPENINGS[language]))
        prefix = _tokens(known)
        limit = min(round(seconds * MOST_TOKENS_A_SECOND) + 10, 400 - len(prompt) - len(prefix))
        # A prompt is the usual cause of a loop, an echo or an empty answer.
        for opening in ([self._previous, *prompt, *task], task):
            found = Search(Decoder(self._decoder, states), self._vocabulary, terms).run(
                opening, prefix, _tokens(draft), limit
            )
            written = self._tokenizer.decode(found.tokens).strip(" .,。、").lower()
            echoed = not prefix and written in self._tokenizer.decode(prompt).lower()
            if not found.looped and (not echoed if found.tokens else silence_chance > 0.5):
                break
        # From a murmur Whisper makes a word or two, such as "Thank you", and is never quite sure of them.
        murmur = len(found.tokens) <= 4 and silence_chance > 0.15
        if found.confidence < (-0.35 if murmur else -0.7 if silence_chance > 0.6 else -1.6):
            return []
        return self._words(found, len(prefix), window.start, seconds, language)

    def _special(self, name: str) -> int:
        (token,) = self._encode_text(f"<|{name}|>")
        return token

    def _encode_text(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _prepared(self, hints: tuple[str, ...]) -> tuple[list[int], Terms]:
        """The first terms as a prompt, and all of them for the search."""
        if hints != (prepared := self._hints)[0]:
            forms = {form for term in hints for form in (term, term[:1].upper() + term[1:])}
            spellings = [self._encode_text(f" {form}") for form in forms]
            listed = [self._encode_text(f" {term},") for term in hints[:HINT_TOKENS]]
            prompt = [
                token
                for count, term in zip(accumulate(map(len, listed)), listed, strict=True)
                if count <= HINT_TOKENS
                for token in term
            ]
            self._hints = prepared = hints, prompt, Terms(spellings)
        return prepared[1:]

    def _odds(self, states: dict[str, np.ndarray]) -> Odds:
        """Asked with no prompt, which would sway them."""
        chances = softmax(Decoder(self._decoder, states).read([Node(self._start)])[0][0])
        silence = float(chances[self._special("notimestamps") - 1])  # its name varies between sizes
        if not self._multilingual:
            return Odds(1 - silence, 0.0, silence)
        return Odds(float(chances[self._special("en")]), float(chances[self._special("ja")]), silence)

    def _words(self, found: Result, first: int, offset: float, seconds: float, language: str) -> list[Word]:
        heard = np.array([outlook.attention for outlook in found.outlooks])[:, : max(1, round(seconds / POSITION_S))]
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
                words.append(
                    Word(text.replace("\ufffd", ""), start, end, found.outlooks[last].stop_chance, tokens, language)
                )
                begin = place
        return words


def _tokens(words: Sequence[Word]) -> list[int]:
    return [token for word in words for token in word.tokens]
