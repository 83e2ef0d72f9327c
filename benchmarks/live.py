"""Play the word-timed clips in real time. Runs already in WORK are kept, so this can be resumed or just rescored."""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import YOTEN, Command, measure, report, score_speech, timed_clips
from benchmarks.reference import offline_command, weights

parser = argparse.ArgumentParser(prog="python -m benchmarks.live", description=__doc__)
parser.add_argument("shared", type=Path, help="folder with data/speech and tools/score_live.py")
parser.add_argument("work", type=Path)
parser.add_argument(
    "systems", nargs="+", choices=("yoten", "provisional", "old-laptop", "large-translator", "peer", "offline")
)
parser.add_argument("--clips", nargs="+", default=[], metavar="NAME")
parser.add_argument("--peer-python", default="python", help="of an environment that has whisperlivekit")
options = parser.parse_args()
clips = timed_clips(options.shared, options.clips)
peer = Path(__file__).parent / "peers" / "whisperlivekit_live.py"


def live(clip: Path) -> Command:
    """With a display, the overlay draws each subtitle and is counted in every figure."""
    return ["live", "--play", clip, "--jsonl", "--asr-model", "small", "--translator", "builtin"]


def on_an_old_laptop(clip: Path) -> Command:
    """One core with AVX2 and nothing newer, and the default choice of Whisper. It needs Linux and a C compiler."""
    source, library = Path(__file__).with_name("avx2_only.c"), options.work.resolve() / "avx2_only.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    confined = ["taskset", "-c", "0", "env", f"LD_PRELOAD={library}"]
    return [*confined, *YOTEN, "live", "--play", clip, "--jsonl", "--translator", "builtin"]


commands: dict[str, Callable[[Path], Command]] = {
    "yoten": lambda clip: [*YOTEN, *live(clip), "--no-provisional"],
    "provisional": lambda clip: [*YOTEN, *live(clip), "--provisional"],
    "old-laptop": on_an_old_laptop,
    "large-translator": lambda clip: [
        sys.executable,
        "-m",
        "benchmarks.large_translator",
        options.work,
        *live(clip),
        "--no-overlay",
    ],
    "peer": lambda clip: [options.peer_python, peer, weights(options.work), clip],
    "offline": lambda clip: offline_command(options.work, clip),
}
for system in options.systems:
    folder = options.work / system
    folder.mkdir(parents=True, exist_ok=True)
    for clip in (clip for clip in clips if not (folder / f"{clip.stem}.jsonl").exists()):
        run = measure(commands[system](clip), YOTEN_HOME=str(options.work / "home"))
        if system != "offline":
            launch = run.first("listening")
            cost = {"launch": launch, "seconds": run.seconds - launch, "cpu": run.cpu_since(launch), "mb": run.peak_mb}
            (folder / f"{clip.stem}.cost").write_text(json.dumps(cost))
        (folder / f"{clip.stem}.jsonl").write_text(run.output, encoding="utf-8")
    figures = score_speech(options.shared, folder, clips)
    if system == "offline":
        report(system, {key: value for key, value in figures.items() if not key.startswith("delay")})
        continue
    costs = [json.loads((folder / f"{clip.stem}.cost").read_text()) for clip in clips]
    figures["cores"] = sum(cost["cpu"] for cost in costs) / sum(cost["seconds"] for cost in costs)
    figures["peak_mb"] = round(max(cost["mb"] for cost in costs))
    figures["launch_s"] = statistics.median(cost["launch"] for cost in costs)
    report(system, figures)
