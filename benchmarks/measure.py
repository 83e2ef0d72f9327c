"""Run a command and measure it, together with its child processes."""

import contextlib
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil

YOTEN = [sys.executable, "-m", "app"]
Command = Sequence[str | Path]


@dataclass
class Run:
    lines: list[tuple[float, str]] = field(default_factory=list)  # of standard output, each with its time
    seconds: float = 0.0
    peak_mb: float = 0.0
    cpu: list[tuple[float, float]] = field(default_factory=list)  # time, and CPU seconds used by then

    @property
    def output(self) -> str:
        return "".join(line for _, line in self.lines)

    def first(self, kind: str) -> float:
        """When the first JSON line of this type came."""
        return next(at for at, line in self.lines if json.loads(line)["type"] == kind)

    def cpu_since(self, start: float) -> float:
        return self.cpu[-1][1] - next(used for at, used in self.cpu if at >= start)


def measure(command: Command, **settings: str) -> Run:
    run, started = Run(), time.monotonic()
    process = psutil.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ | settings)

    def sample() -> None:
        used: dict[int, float] = {}
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                used |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
                run.cpu.append((time.monotonic() - started, sum(used.values())))
                run.peak_mb = max(run.peak_mb, sum(member.memory_info().rss for member in family) / 1e6)
            time.sleep(0.1)

    (sampler := threading.Thread(target=sample)).start()
    run.lines = [(time.monotonic() - started, line) for line in process.stdout]
    run.seconds = time.monotonic() - started
    sampler.join()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, [str(part) for part in command])
    return run


def score_speech(shared: Path, runs: Path, clips: Sequence[Path]) -> dict[str, float]:
    """`runs` holds CLIP.jsonl for each clip."""
    pairs = [path for clip in clips for path in (runs / f"{clip.stem}.jsonl", clip.with_suffix(".words.tsv"))]
    return dict(json.loads(measure([sys.executable, shared / "tools" / "score_live.py", *pairs]).output))


def timed_clips(shared: Path, names: Sequence[str] = ()) -> list[Path]:
    clips = sorted((shared / "data" / "speech" / "english").glob("*.opus"))
    return [clip for clip in clips if clip.with_suffix(".words.tsv").exists() and (not names or clip.stem in names)]


def report(name: str, figures: dict) -> None:
    rounded = {key: round(value, 3) if isinstance(value, float) else value for key, value in figures.items()}
    print(f"{name}: {json.dumps(rounded, ensure_ascii=False)}", flush=True)
