"""Errors on rare words in real speech, without and with a glossary of them: SHARED [CLIP ...]

One glossary holds the rare words of every clip, so most of its terms are never spoken in any one of them.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from app.pipeline.speech import Speech
from app.translation.local import KNOWN_WORDS
from asr.batch import recognise
from asr.media import MediaFile
from assets.paths import BUNDLED
from assets.progress import quiet
from benchmarks.measure import report, timed_clips

shared, model = Path(sys.argv[1]), Speech("small", 1, quiet).model
common = set((BUNDLED / "translator" / KNOWN_WORDS).read_text(encoding="utf-8").split())


def words(text: str) -> list[str]:
    return re.findall(r"[A-Za-z]{4,}(?![\w'])", text)


def rare(word: str) -> bool:
    return not {word.lower(), *(word.lower().removesuffix(end) for end in ("s", "d", "ed", "ing", "ly"))} & common


scripts = {clip: words(clip.with_suffix(".txt").read_text(encoding="utf-8")) for clip in timed_clips(shared)}
glossary = tuple({word.lower(): word for script in scripts.values() for word in script if rare(word)}.values())
for name, terms in (("without", ()), ("with", glossary)):
    spoken = missed = invented = 0
    for clip in timed_clips(shared, sys.argv[2:]):
        text = " ".join(sentence.text for sentence in recognise(model, MediaFile(clip), 2, terms))
        listed = {term.lower() for term in glossary}
        said, heard = (Counter(w for w in map(str.lower, each) if w in listed) for each in (scripts[clip], words(text)))
        spoken, missed, invented = (
            spoken + said.total(),
            missed + (said - heard).total(),
            invented + (heard - said).total(),
        )
    report(name, {"terms": len(terms), "spoken": spoken, "missed": missed, "invented": invented})
