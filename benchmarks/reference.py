"""faster-whisper offline, on the weights that Yoten runs."""

import sys
from pathlib import Path

from assets import catalogue
from benchmarks.measure import Command


def weights(work: Path) -> Path:
    folder = work / "whisper-small-int8"
    if not (folder / "model.bin").exists():
        from ctranslate2.converters import TransformersConverter

        converter = TransformersConverter(catalogue.SPEECH, copy_files=["tokenizer.json"])
        converter.convert(str(folder), quantization="int8", force=True)
    return folder


def offline_command(work: Path, clip: Path, mode: str = "default") -> Command:
    return [sys.executable, "-m", "benchmarks.peers.faster_whisper_offline", weights(work), mode, clip]
