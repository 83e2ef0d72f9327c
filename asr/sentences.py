"""Decide where sentences end, from Whisper's punctuation, its confidence in it, and the pauses."""

import re
from collections.abc import Sequence
from itertools import pairwise

from asr.pace import Pace
from asr.units import Sentence, Word

LONGEST_WORDS = 45
LONGEST_S = 22.0
CLOSING_PAUSE_S = 2.0  # ends any sentence that could be complete
ABANDONING_PAUSE_S = 5.0  # ends one that could not
# Whisper closes cut-off speech with a full stop too, so a pause must outlast the speaker's usual ones within a
# sentence. The less sure Whisper is, the longer: these are its chance, and the seconds to add.
_CHANCE_AND_WAIT = ((0.8, 0.0), (0.55, 0.2), (0.3, 0.45))
_CERTAIN_CHANCE = 0.94  # then it need only be like their pauses between sentences
_RUN_ON_CHANCE, _COMMA_CHANCE, _SURE_CHANCE = 0.25, 0.4, 0.85
_STOP = re.compile(r"(?<!\.)[.?!。？！][\"')”’]*$")
_ABBREVIATION = re.compile(r"(mr|mrs|ms|dr|prof|st|vs|fig|e\.g|i\.e)\.", re.IGNORECASE)
_NEVER_LAST = frozenset(
    "the an and or but because if whether although than of my your our their its very um uh "
    "we're they're you're i'm it's that's there's we'll i'll we've i've let's".split()
)
_SELDOM_LAST = frozenset(
    "a to in on at for with from by as into about that which where when is are was were be has have had "
    "will would can could should so we i they he she like called".split()
)
_OPENERS = frozenset("so and but now okay well then because however".split())
_SUBJECTS = frozenset("i we you they he she it it's this that's these there we're".split())


def _bare(word: Word) -> str:
    return word.text.strip(' .,?!;:…-—"').lower()


def _dangles(word: Word) -> bool:
    return _bare(word) in _NEVER_LAST or bool(_ABBREVIATION.fullmatch(word.text.strip()))


def _ends_before(words: Sequence[Word], following: Word) -> bool:
    last = words[-1]
    if following.language != last.language:
        return True
    if _dangles(last):
        return False
    if following.start - last.end >= CLOSING_PAUSE_S:
        return True
    if _STOP.search(last.text):
        return not following.text.lstrip()[:1].islower()
    # A fast speaker's sentence ends often come out as commas.
    opens = _bare(following) in _OPENERS | _SUBJECTS
    if opens and len(words) >= 20 and last.stop_chance >= _RUN_ON_CHANCE:
        return True
    return opens and len(words) >= 8 and last.text.endswith(",") and last.stop_chance >= _COMMA_CHANCE


def _ends_at_pause(words: Sequence[Word], pause: float, pace: Pace) -> bool:
    last = words[-1]
    if _dangles(last):
        return pause >= ABANDONING_PAUSE_S
    if pause >= CLOSING_PAUSE_S:
        return True
    if not _STOP.search(last.text):
        return False
    if (_bare(last) in _SELDOM_LAST or len(words) < 4) and not last.text.endswith("?"):
        pause -= 0.6
    if last.stop_chance >= _CERTAIN_CHANCE:
        return pause >= pace.shortest_ending
    return any(pause >= pace.usual + wait and last.stop_chance >= chance for chance, wait in _CHANCE_AND_WAIT)


def _best_break(words: Sequence[Word]) -> int:
    def fitness(count: int) -> float:
        last, following = words[count - 1], words[count]
        return (
            2 * last.stop_chance
            + min(following.start - last.end, 1.0)
            + 0.5 * last.text.endswith((",", ";", ":", "、"))
            + 0.4 * (_bare(following) in _OPENERS)
            - 2 * (_dangles(last) or _bare(last) in _SELDOM_LAST)
            + 0.2 * count / len(words)
        )

    return max(range(max(1, len(words) // 4), len(words)), key=fitness)


def split(
    words: Sequence[Word], pause: float | None, unsure: int = 0, pace: Pace | None = None
) -> tuple[list[Sentence], int]:
    """The finished sentences at the head of `words`, and how many words they use.

    `pause` is the silence after the last word, None while speech goes on. The last `unsure` words may yet change.
    """
    cuts = [0]
    for count in range(1, len(words)):
        run = words[cuts[-1] : count]
        if count > len(words) - unsure and run[-1].stop_chance < _SURE_CHANCE:
            break
        too_many = len(run) >= LONGEST_WORDS and run[-1].language == "en"
        if _ends_before(run, words[count]):
            cuts.append(count)
        elif too_many or run[-1].end - run[0].start >= LONGEST_S:
            cuts.append(cuts[-1] + _best_break(words[cuts[-1] : count + 1]))
    if pause is not None and cuts[-1] < len(words) and _ends_at_pause(words[cuts[-1] :], pause, pace or Pace()):
        cuts.append(len(words))
    runs = (words[first:last] for first, last in pairwise(cuts))
    return [Sentence(_closed(text_of(run)), run[0].start, run[-1].end, run[0].language) for run in runs], cuts[-1]


def text_of(words: Sequence[Word]) -> str:
    """The words as running text, less the marks that Whisper puts where a speaker hesitates."""
    texts = [
        re.sub(r"(\.+|…)$", "", word.text) if _bare(word) in _NEVER_LAST or word.text.endswith("...") else word.text
        for word in words
    ]
    return " ".join("".join(texts).split())


def _closed(text: str) -> str:
    if _STOP.search(text) or not text[-1:].isascii():
        return text[:1].upper() + text[1:]
    return text[:1].upper() + text[1:].rstrip(",;:-") + "."
