"""Read and write the benchmarks' recordings."""

import wave
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from asr.media import MediaFile
from asr.units import SAMPLE_RATE, Audio


def read_audio(path: Path) -> Audio:
    return np.concatenate(list(MediaFile(path)))


def write_audio(path: Path, blocks: Iterable[Audio]) -> Path:
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        for block in blocks:
            sound.writeframes(np.rint(np.clip(block, -1, 1) * 32767).astype("<i2").tobytes())
    return path
