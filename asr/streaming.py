"""Live recognition: look at each pause, and every few seconds of unbroken speech.

Words are final once enough speech has followed them. The last few stay in the window and are forced as the
start of the next decoding, so a window can begin anywhere without a word being lost or doubled at the seam.
"""

import math
from itertools import pairwise

from asr import sentences
from asr.hearing import LEAST_SPEECH_S, hear
from asr.languages import turns
from asr.pace import Pace
from asr.units import SAMPLE_RATE, Audio, Sentence, Word
from asr.voice import FRAME_S, PAUSE_S, VoiceTrack
from asr.whisper import Whisper, Window

LOOK_EVERY_S = 2.2
SECOND_LOOK_S = 0.7  # sooner after a possible sentence end
EAGER_LOOK_S = 1.0
KEPT_S = 6.0  # of audio that has been heard, as context for the next look
SETTLED_S = 2.5  # a word with this much speech after it is final
IN_NOISE = 1.8  # times both of those: there the context is worth its CPU
UNSURE_WORDS = 2
LEAD_IN_S = 0.3
_LOOK_TAKES_S = 0.38
_CATCH_S = 0.12  # of breath
_LIKELY_STOP = 0.75
_WORDLESS_S = 1.0  # a breath or an "um" after a full stop passes for speech, until a look finds no word in it
_STEP = SAMPLE_RATE // 10
_MOST_UNHEARD_S = 7.0
_LONGEST_WINDOW_S = 16.0


class StreamingRecogniser:
    def __init__(self, model: Whisper, hints: tuple[str, ...] = ()) -> None:
        self.model = model
        self.hints = hints
        self._track = VoiceTrack()
        self._final: list[Word] = []  # the latest, for context
        self._open: list[Word] = []  # final words of the sentence in progress
        self._draft: list[Word] = []
        self._looked_until = self._paused_at = 0.0
        self._pace, self._noisy = Pace(), False

    @property
    def provisional(self) -> str:
        """The sentence in progress."""
        return sentences.text_of(self._open + self._draft)

    @property
    def speaking(self) -> bool:
        return self._track.pause < 0.5

    def feed(self, audio: Audio, eager: bool = False) -> list[Sentence]:
        """The sentences that this audio finishes. `eager` spends more CPU to keep `provisional` fresh."""
        finished = []
        for first in range(0, len(audio), _STEP):  # a pause may end a sentence and be over, all within one backlog
            self._track.extend(audio[first : first + _STEP])
            caught_up = first + _STEP >= len(audio)
            if (caught_up or self._track.end - self._looked_until >= _MOST_UNHEARD_S) and self._look_is_due(eager):
                self._look()
            if not self._unheard():
                finished += self._settle(self._track.pause)
        return finished

    def flush(self, resume_at: float = 0.0) -> list[Sentence]:
        """Finish what was said so far. The next audio is taken to come at `resume_at`."""
        if self._unheard():
            self._look()
        finished = self._settle(math.inf)
        self._track.restart(resume_at)
        self._looked_until = self._track.start
        return finished

    def _unheard(self) -> float:
        return self._track.speech_between(self._looked_until, self._track.end)

    def _look_is_due(self, eager: bool) -> bool:
        track, unheard = self._track, self._unheard()
        if not unheard:
            return False
        if track.pause >= (_CATCH_S if unheard > 1.2 else PAUSE_S):
            self._paused_at = track.end
        if track.pause >= PAUSE_S:  # in time to end a sentence, if the pause lasts
            return track.pause >= self._pace.usual - _LOOK_TAKES_S
        # What follows a short pause, or a full stop in the draft, shows whether a sentence ended there.
        if self._paused_at > self._looked_until and track.speech_between(self._paused_at, track.end) >= SECOND_LOOK_S:
            return True
        may_have_ended = any(word.stop_chance >= _LIKELY_STOP for word in self._draft[-UNSURE_WORDS:])
        return unheard >= (SECOND_LOOK_S if may_have_ended else EAGER_LOOK_S if eager else LOOK_EVERY_S)

    def _look(self) -> None:
        track = self._track
        if self._draft or self._unheard() >= LEAST_SPEECH_S:
            window, self._noisy = self._encode(track), track.noisy
            for turn in turns(self.model, window, track):
                self._close_at(turn)
            known = self._known()
            if known and track.start == window.start and known[-1].language != window.odds.language:
                self._draft = []
                self._close_at(track.start)
            self._hear(window if track.start == window.start else self._encode(track), track, track.pause >= PAUSE_S)
        self._looked_until = track.end

    def _encode(self, track: VoiceTrack) -> Window:
        return self.model.encode(track.audio(), track.start)

    def _known(self) -> list[Word]:
        """The final words in the window."""
        return [word for word in self._final if _middle(word) >= self._track.start]

    def _hear(self, window: Window, track: VoiceTrack, complete: bool) -> None:
        known = self._known()
        before = self._final[: len(self._final) - len(known)]
        self._draft = hear(self.model, window, track, before, known, self._draft, self.hints, complete) or self._draft

    def _close_at(self, turn: float) -> None:
        """Finish the words before a change of language, and start the window there."""
        final_end = max((word.end + FRAME_S for word in self._known()), default=self._track.start)
        self._draft = [word for word in self._draft if _middle(word) < turn]
        if self._track.speech_between(final_end, turn) >= LEAST_SPEECH_S:
            part = self._track.until(turn)
            self._hear(self._encode(part), part, complete=True)
        self._finalise(len(self._draft))
        self._track.discard_before(max(turn, final_end))

    def _settle(self, pause: float) -> list[Sentence]:
        track, paused = self._track, pause >= PAUSE_S
        unsure = 0 if paused else min(UNSURE_WORDS, len(self._draft))
        finished, used = sentences.split(
            self._open + self._draft, pause if paused else self._wordless(), unsure, self._pace
        )
        for sentence in finished:
            self._pace.learn(sentence, track.pauses)
        self._finalise(used - len(self._open))
        del self._open[:used]
        if pause >= sentences.CLOSING_PAUSE_S:
            self._finalise(len(self._draft))
            last_end = max((_middle(word) + 1e-3 for word in self._final[-1:]), default=0.0)
            track.discard_before(max(track.end - LEAD_IN_S, track.speech_end, last_end))
        else:
            self._slide()
        return finished

    def _wordless(self) -> float | None:
        if not self._draft or (last := self._draft[-1]).stop_chance < _LIKELY_STOP:
            return None
        return _WORDLESS_S if self._looked_until - last.end >= _WORDLESS_S else None

    def _slide(self) -> None:
        """Move the window up to the clearest gap that leaves about KEPT_S of speech in it."""
        track, stretch = self._track, IN_NOISE if self._noisy else 1.0
        self._finalise(sum(word.end < track.speech_end - stretch * SETTLED_S for word in self._draft[:-UNSURE_WORDS]))
        goal = track.speech_end - stretch * KEPT_S
        if goal <= track.start:
            return
        words = self._known() + self._draft
        gaps = [
            (
                following.start - last.end - 0.1 * abs(following.start - goal),
                max(following.start - LEAD_IN_S, (last.end + following.start) / 2),
            )
            for last, following in pairwise(words[:-UNSURE_WORDS])
            if following.start <= goal + 1.0
        ]
        cut = max(max(gaps)[1] if gaps else track.start, track.end - _LONGEST_WINDOW_S)
        self._finalise(sum(_middle(word) < cut for word in self._draft))
        track.discard_before(cut)

    def _finalise(self, count: int) -> None:
        if count > 0:
            self._open += self._draft[:count]
            self._final = (self._final + self._draft[:count])[-100:]
            del self._draft[:count]


def _middle(word: Word) -> float:
    return (word.start + word.end) / 2
