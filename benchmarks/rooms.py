"""Live recognition beside offline faster-whisper, on clips spoiled as real rooms spoil them. Runs in WORK are kept."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import av.filter
import numpy as np
import soxr
from scipy import signal

from asr.units import SAMPLE_RATE, Audio
from benchmarks.measure import measure, report, score_speech, timed_clips
from benchmarks.reference import offline_command
from benchmarks.simulated import simulate
from benchmarks.sound import read_audio, write_audio


def reverberant(audio: Audio, decay_s: float = 0.9, direct_db: float = 0.0) -> Audio:
    """The back of a hall: echoes take `decay_s` to fall 60 dB, and carry as much energy as the direct sound."""
    times = np.arange(round(decay_s * SAMPLE_RATE)) / SAMPLE_RATE
    response = np.random.default_rng(0).normal(size=len(times)) * 10 ** (-3 * times / decay_s) * (times > 0.005)
    response[0] = np.linalg.norm(response) * 10 ** (direct_db / 20)
    return np.asarray(signal.fftconvolve(audio, response / np.linalg.norm(response))[: len(audio)], np.float32)


def in_cafe(audio: Audio, ratio_db: float) -> Audio:
    noise = np.resize(read_audio(options.shared / "data/speech/nonspeech/room-cafe.opus"), len(audio))
    return np.asarray(audio + noise * audio.std() / noise.std() * 10 ** (-ratio_db / 20), np.float32)


def at_peak(audio: Audio, peak_db: float) -> Audio:
    return np.asarray(audio / np.abs(audio).max() * 10 ** (peak_db / 20), np.float32)


def through_headset(audio: Audio) -> Audio:
    band = signal.sosfilt(signal.butter(4, (300, 3400), "bandpass", fs=SAMPLE_RATE, output="sos"), audio)
    return np.asarray(soxr.resample(soxr.resample(band, SAMPLE_RATE, 8000), 8000, SAMPLE_RATE), np.float32)


def faster(audio: Audio) -> Audio:
    """At the same pitch, as a video player does it."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=SAMPLE_RATE, format="flt", layout="mono")
    graph.link_nodes(source, graph.add("atempo", "1.5"), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(audio[None], format="flt", layout="mono")
    frame.sample_rate = SAMPLE_RATE
    graph.push(frame)
    graph.push(None)
    parts = []
    try:
        while True:
            parts.append(graph.pull().to_ndarray()[0])
    except EOFError:
        return np.concatenate(parts)


ROOMS: dict[str, Callable[[Audio], Audio]] = {
    "clean": lambda audio: audio,
    "reverberant": reverberant,
    "cafe-20dB": lambda audio: in_cafe(audio, 20),
    "cafe-10dB": lambda audio: in_cafe(audio, 10),
    "cafe-5dB": lambda audio: in_cafe(audio, 5),
    "quiet": lambda audio: at_peak(audio, -46),
    "distant": lambda audio: at_peak(in_cafe(reverberant(audio), 15), -36),
    "clipped": lambda audio: at_peak(audio, 24),  # the file cannot hold it
    "headset": through_headset,
    "fast": faster,
}
parser = argparse.ArgumentParser(prog="python -m benchmarks.rooms", description=__doc__)
parser.add_argument("shared", type=Path, help="folder with data/speech and tools/score_live.py")
parser.add_argument("work", type=Path)
parser.add_argument("systems", nargs="+", choices=("yoten", "offline"))
parser.add_argument("--clips", nargs="+", default=[], metavar="NAME")
parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=ROOMS)
options = parser.parse_args()
clips = timed_clips(options.shared, options.clips)
for room in options.rooms:
    for system in options.systems:
        (folder := options.work / room / system).mkdir(parents=True, exist_ok=True)
        for clip in (clip for clip in clips if not (folder / f"{clip.stem}.jsonl").exists()):
            spoiled = write_audio(folder.with_name(f"{clip.stem}.wav"), [ROOMS[room](read_audio(clip))])
            if system == "offline":
                lines = measure(offline_command(options.work, spoiled)).output
            else:
                lines = "".join(f"{json.dumps(line)}\n" for line in simulate(spoiled))
            (folder / f"{clip.stem}.jsonl").write_text(lines, encoding="utf-8")
        figures = score_speech(options.shared, folder, clips)
        timed = system == "yoten" and room != "fast"  # the reference's times are for the usual speed
        report(f"{room}, {system}", {key: x for key, x in figures.items() if timed or not key.endswith("_s")})
