"""Score every selector, and replay the default one at the lectures' own times."""

import argparse
import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from app.translation.choice import BUILTIN, open_translator
from benchmarks.measure import YOTEN, measure, report
from summarizer import live
from summarizer.budgets import LONGEST_WAIT_S, READING_SPEED, ReadingSpeed, Share
from summarizer.cues import leans_back
from summarizer.extractive import Request, summarize
from summarizer.importance import ImportanceModel
from summarizer.rouge import rouge_recall
from summarizer.splitting import size
from training.importance.data import Talk, read_talks

VARIANTS = {
    "hybrid": [],
    "hybrid --live": ["--live"],
    "classifier": ["--method", "classifier"],
    "classifier --no-context": ["--method", "classifier", "--no-context"],
    "mmr": ["--method", "mmr"],
    "mmr frequency": ["--method", "mmr", "--vectors", "frequency"],
    "mmr translator": ["--method", "mmr", "--vectors", "translator"],
    "mmr bert": ["--method", "mmr", "--vectors", "google-bert/bert-base-uncased"],
}
parser = argparse.ArgumentParser(prog="python -m benchmarks.selection", description=__doc__)
parser.add_argument("shared", type=Path, help="folder with data/importance and tools/score_selection.py")
parser.add_argument("parts", nargs="+", choices=("table", "replay", "announcements", "speech", "speed"))
parser.add_argument("--variants", nargs="+", default=["longest first", *VARIANTS])
parser.add_argument("--sets", nargs="+", default=["lectures", "ted", "ted-japanese", "ami"])
options = parser.parse_args()
folder = options.shared / "data" / "importance"
lectures = read_talks(folder / "lectures.test.jsonl.xz")


def table() -> None:
    for name in options.sets:
        talks, japanese = folder / f"{name.removesuffix('-japanese')}.test.jsonl.xz", name.endswith("japanese")
        scorer = [sys.executable, options.shared / "tools" / "score_selection.py", *["--japanese"] * japanese, talks]
        for variant in options.variants:
            if japanese and variant in ("mmr translator", "mmr bert"):  # English models
                continue
            own = [*YOTEN, "summarize", "--lines", "--jsonl", "--ratio", "0.55", *VARIANTS.get(variant, [])]
            command = own if variant in VARIANTS else [sys.executable, "-m", "benchmarks.peers.longest_first"]
            report(f"{name}, {variant}", json.loads(measure([*scorer, *command]).output))


def replay() -> None:
    """The backlog is the time needed to read all the Japanese that is on screen and unread."""
    model, translator = ImportanceModel(), open_translator(BUILTIN, workers=2)
    rows, took, seconds, over, waiting = [], [], 0.0, 0.0, 0.0
    for talk in lectures:
        assert talk.times
        selector, japanese = live.LiveSelector(model, ReadingSpeed()), translator.translate_all(talk.sentences)
        backlog = newest = 0.0
        for n, (sentence, (_, end)) in enumerate(zip(talk.sentences, talk.times, strict=True)):
            elapsed = max(end - talk.times[n - 1][1], 0) if n else 0
            seconds += elapsed
            over += np.clip(backlog - LONGEST_WAIT_S, 0, elapsed)
            waiting += np.clip(backlog - newest - LONGEST_WAIT_S, 0, elapsed)
            started, decision = time.perf_counter(), selector.decide(sentence, end)
            took.append(time.perf_counter() - started)
            reading = (len(japanese[n]) * decision.shown + len(japanese[n - 1]) * decision.lead_in) / READING_SPEED
            backlog, newest = max(backlog - elapsed, 0) + reading, reading or newest
            rows.append((talk.grades[n], decision.shown, size(sentence)))
    grades, shown, words = np.array(rows).T
    figures = {f"grade {grade} shown": float(shown[grades == grade].mean()) for grade in range(4)}
    figures |= {"words shown": float(words @ shown / words.sum()), "backlog under 10 s": float(1 - over / seconds)}
    figures |= {"newest waits under 10 s": float(1 - waiting / seconds)}
    report(
        "replay", figures | {"median_ms": 1e3 * float(np.median(took)), "p99_ms": 1e3 * float(np.quantile(took, 0.99))}
    )
    for name, detector in (("ignored", lambda sentence: False), ("handled", leans_back)):
        vars(live)["leans_back"] = detector
        report(f"leaning sentences {name}", {"share of subtitles left dangling": _dangling(model)})


def _dangling(model: ImportanceModel) -> float:
    marks = []
    for talk in lectures:
        selector = live.LiveSelector(model, ReadingSpeed())
        made = [
            selector.decide(sentence, end) for sentence, (_, end) in zip(talk.sentences, talk.times or (), strict=True)
        ]
        pairs = zip(talk.sentences[1:], made[1:], made, strict=False)
        marks += [leans_back(text) and not (now.lead_in or before.shown) for text, now, before in pairs if now.shown]
    return float(np.mean(marks))


def announcements() -> None:
    """Each is dropped into the middle of a lecture, at a seeded place."""
    lines = (Path(__file__).parent / "data" / "announcements.test.tsv").read_text(encoding="utf-8").splitlines()[1:]
    model, rng = ImportanceModel(), random.Random(0)
    encoded = [model.encode(talk.sentences, apart=True) for talk in lectures]
    budgets: dict[str, Callable[[], ReadingSpeed | Share]] = {
        "default": ReadingSpeed,
        "ratio 0.55": lambda: Share(0.55),
    }
    for name, budget in budgets.items():
        shown: dict[str, list[bool]] = {"all": []}
        for kind, sentence in (line.split("\t") for line in lines):
            talk, vectors = rng.choice(list(zip(lectures, encoded, strict=True)))
            selector, first = live.LiveSelector(model, budget()), rng.randrange(len(talk.sentences) - 30)
            assert talk.times
            for n in range(first, first + 30):
                selector.decide(talk.sentences[n], now := talk.times[n][1], vectors[n : n + 1])
            shown["all"].append(selector.decide(sentence, now + 0.4 * size(sentence)).shown)
            shown.setdefault(kind, []).append(shown["all"][-1])
        report(f"recall, {name}", {kind: float(np.mean(marks)) for kind, marks in shown.items()})


def speech(count: int = 3, length: int = 70) -> None:
    """The live selector on what Whisper makes of voiced lectures, beside the same excerpts as text."""
    from training.voicing import voice

    scores: dict[str, list[float]] = {"text": [], "recognised": []}
    for talk in (Talk(t.id, t.sentences[:length], t.grades[:length]) for t in lectures[:count]):
        with tempfile.TemporaryDirectory() as work:
            voice(talk.sentences, recording := Path(work, "talk.opus"))
            run = measure([*YOTEN, "subtitle", recording, "--jsonl", "--no-library", "--translator", "builtin"])
        heard = [event["text"] for _, line in run.lines if (event := json.loads(line))["type"] == "sentence"]
        important = [sentence for sentence, grade in zip(talk.sentences, talk.grades, strict=True) if grade >= 2]
        for name, sentences in (("text", talk.sentences), ("recognised", heard)):
            scores[name].append(rouge_recall(summarize(sentences, Request(ratio=0.55, live=True)).chosen, important))
        scores.setdefault("all that was recognised", []).append(rouge_recall(heard, important))
    report("ROUGE-3, live", {name: float(np.mean(values)) for name, values in scores.items()})


def speed() -> None:
    sentences = [sentence for talk in read_talks(folder / "lectures.train.jsonl.xz") for sentence in talk.sentences]
    ends = np.cumsum([len(sentence.split()) for sentence in sentences])
    with tempfile.TemporaryDirectory() as work:
        for words in (1_000, 10_000, 100_000, 200_000):
            (text := Path(work, "text.txt")).write_text(
                " ".join(sentences[: np.searchsorted(ends, words)]), encoding="utf-8"
            )
            for extra in ([], ["--live"]):
                run = measure([*YOTEN, "summarize", text, *extra])
                report(f"{words} words {extra}", {"seconds": run.seconds, "peak_mb": round(run.peak_mb)})


for part in options.parts:
    globals()[part]()
