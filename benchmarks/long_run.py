"""Does a long lecture wear the live path down? The first and last tenths hold the same real clips, and are compared.

`simulated` is the pipeline alone on a simulated clock. `window` is the whole app in real time, and needs a display.
"""

import argparse
import json
import lzma
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from asr.units import SAMPLE_RATE, Audio, silence
from benchmarks.measure import report, timed_clips
from benchmarks.sound import read_audio, write_audio

Lines = list[dict[str, Any]]


def middle(clips: list[Path]) -> Iterator[Audio]:
    """Real clips and voiced lectures in turn. The voiced parts are kept in WORK."""
    from training.voicing import voice

    with lzma.open(options.shared / "data/importance/whole-lectures.jsonl.xz") as lectures:
        for n, line in enumerate(lectures):
            yield read_audio(clips[n % len(clips)])
            if not (voiced := options.work / f"lecture-{n}.opus").exists():
                voice(json.loads(line)["sentences"][:60], part := voiced.with_stem(f"part-{os.getpid()}"))
                part.rename(voiced)
            yield read_audio(voiced)


def lecture(tenth_s: float) -> Iterator[Audio]:
    clips, size = timed_clips(options.shared), round(tenth_s * SAMPLE_RATE)
    tenth = np.resize(np.concatenate([read_audio(clip) for clip in clips]), size)
    tenth[-3 * SAMPLE_RATE :] = 0
    yield tenth
    left = 8 * size - 3 * SAMPLE_RATE
    for audio in middle(clips[::-1]):
        yield audio[:left]
        if (left := left - len(audio)) <= 0:
            break
    yield from (silence(3), tenth)


def simulated(path: Path, each_step: Callable[[float], None]) -> Lines:
    from benchmarks.simulated import simulate  # the window's process must not hold the models' libraries

    return simulate(path, each_step)


def in_window(path: Path, each_step: Callable[[float], None]) -> Lines:
    from app.pipeline import events
    from app.pipeline.options import Input
    from app.ui.application import start
    from app.ui.window import Window

    os.environ["YOTEN_HOME"] = (home := tempfile.TemporaryDirectory()).name
    application, context = start()
    context.settings["translator"] = "builtin"
    (window := Window(context)).show()
    lines: Lines = []
    session, origin = window.session, time.monotonic()

    def note(event: events.Event) -> None:
        nonlocal origin
        if isinstance(event, events.Listening):
            origin = event.first_sample
        elif isinstance(event, events.Level):
            each_step(time.monotonic() - origin)
        elif isinstance(event, events.Translated) and event.line.important:
            lines.append({"type": "subtitle", "end": event.line.end, "emitted_at": time.monotonic() - origin})
        elif isinstance(event, events.Notice):
            lines.append({"type": "notice", "text": event.text})

    session.happened.connect(note)
    session.ended.connect(lambda _: application.exit())
    session.start(Input("file", str(path)), context.options())
    application.exec()
    window.close()
    home.cleanup()
    return lines


def sample(position: float) -> None:
    if not samples or position >= samples[-1][0] + 2:
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        cpu, memory = (sum(member.cpu_times()[:2]) for member in family), (each.memory_info().rss for each in family)
        samples.append((position, sum(cpu), sum(memory) / 1e6))


parser = argparse.ArgumentParser(prog="python -m benchmarks.long_run", description=__doc__)
parser.add_argument("shared", type=Path, help="folder with data/speech and data/importance")
parser.add_argument("work", type=Path)
parser.add_argument("way", choices=("simulated", "window"))
parser.add_argument("minutes", type=int)
options = parser.parse_args()
options.work.mkdir(parents=True, exist_ok=True)
tenth_s = 6.0 * options.minutes
if not (recording := options.work / f"{options.minutes}.wav").exists():
    write_audio(recording.with_suffix(".part"), lecture(tenth_s)).rename(recording)
    os.execv(sys.executable, sys.orig_argv)  # so that the voice's memory is not counted
samples: list[tuple[float, float, float]] = []  # position, CPU seconds, MB
heard = (simulated if options.way == "simulated" else in_window)(recording, sample)
for tenth in range(10):
    within = [each for each in samples if each[0] // tenth_s == tenth]
    shown = [line for line in heard if line["type"] == "subtitle" and line["end"] // tenth_s == tenth]
    median, p90 = np.quantile([line["emitted_at"] - line["end"] for line in shown], (0.5, 0.9))
    figures = {"subtitles": len(shown), "delay_median_s": median, "delay_p90_s": p90}
    figures["cores"] = (within[-1][1] - within[0][1]) / (within[-1][0] - within[0][0])
    report(f"tenth {tenth + 1}", figures | {"peak_mb": round(max(mb for *_, mb in within))})
report("notices", {"texts": [line["text"] for line in heard if line["type"] == "notice"]})
