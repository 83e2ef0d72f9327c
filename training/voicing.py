"""Voice a text, one sentence a line, with Piper: TEXT OUTPUT.opus. This makes the demo lecture."""

import sys
from collections.abc import Iterable
from pathlib import Path

import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from app.library.audio import AudioKeeper
from asr.units import SAMPLE_RATE, silence

_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"  # trained on public-domain recordings


def voice(lines: Iterable[str], output: Path, pause_s: float = 0.7, slowness: float = 0.92) -> None:
    model, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (_VOICE, f"{_VOICE}.json"))
    speaker, recording = PiperVoice.load(model, config), AudioKeeper(output)
    for line in lines:
        for chunk in speaker.synthesize(line, SynthesisConfig(length_scale=slowness, volume=0.7)):
            recording.write(silence(0.15))
            recording.write(soxr.resample(chunk.audio_float_array, chunk.sample_rate, SAMPLE_RATE))
        recording.write(silence(pause_s - 0.15))
    recording.close()


if __name__ == "__main__":
    voice(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines(), Path(sys.argv[2]))
