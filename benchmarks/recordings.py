"""`yoten subtitle` beside faster-whisper, each from launch to exit, on the clips joined into one recording."""

import argparse
import itertools
from pathlib import Path

from asr.media import MediaFile
from benchmarks.measure import YOTEN, measure, report, score_speech, timed_clips
from benchmarks.reference import offline_command
from benchmarks.sound import write_audio

parser = argparse.ArgumentParser(prog="python -m benchmarks.recordings", description=__doc__)
parser.add_argument("shared", type=Path, help="folder with data/speech and tools/score_live.py")
parser.add_argument("work", type=Path)
parser.add_argument("systems", nargs="+", choices=("yoten", "default", "batched"))
parser.add_argument("--clips", nargs="+", default=[], metavar="NAME")
parser.add_argument("--repeat", type=int, default=1, help="for a long recording")
parser.add_argument("--asr-model", default="small", help="for yoten; a smaller one tests long recordings sooner")
options = parser.parse_args()
clips, joined = timed_clips(options.shared, options.clips) * options.repeat, options.work / "joined.wav"
options.work.mkdir(parents=True, exist_ok=True)
write_audio(joined, itertools.chain(*map(MediaFile, clips)))
tables = [clip.with_suffix(".words.tsv").read_text(encoding="utf-8").splitlines(keepends=True) for clip in clips]
joined.with_suffix(".words.tsv").write_text(
    tables[0][0] + "".join(row for table in tables for row in table[1:]), encoding="utf-8"
)
seconds = MediaFile(joined).seconds
for system in options.systems:
    own = [*YOTEN, "subtitle", joined, "--jsonl", "--asr-model", options.asr_model, "--translator", "builtin"]
    run = measure(
        own if system == "yoten" else offline_command(options.work, joined, system),
        YOTEN_HOME=str(options.work / "home"),
    )
    joined.with_suffix(".jsonl").write_text(run.output, encoding="utf-8")
    figures = {"minutes": seconds / 60, "times_real_time": seconds / run.seconds, "peak_mb": round(run.peak_mb)}
    figures["wer"] = score_speech(options.shared, options.work, [joined])["wer"]
    report(system, figures | ({"first_sentence_s": run.first("sentence")} if system == "yoten" else {}))
