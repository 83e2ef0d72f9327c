"""Play a clip into WhisperLiveKit at real speed and print Yoten's JSON lines: MODEL_FOLDER FILE.

Its quickest set-up on two cores: LocalAgreement on faster-whisper int8, with its fixed beam of 5 made greedy.
"""

import asyncio
import json
import re
import sys
import time
from typing import Any

import av
from faster_whisper import WhisperModel
from whisperlivekit import AudioProcessor, TranscriptionEngine

_BYTES_A_SECOND = 32_000
folder, recording = sys.argv[1:]
transcribe = WhisperModel.transcribe


def greedy(model: WhisperModel, audio: Any, **options: Any) -> Any:
    return transcribe(model, audio, **options | {"beam_size": 1})


def say(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


async def print_sentences(results: Any, started: float) -> None:
    """A sentence counts as soon as its full stop is in the committed text."""
    done, text = 0, ""
    async for result in results:
        text = " ".join(" ".join(line.text or "" for line in result.lines).split())
        for sentence in re.finditer(r".+?[.?!](?= |$)", text[done:]):
            say(type="sentence", text=sentence[0].strip(), emitted_at=time.monotonic() - started)
            done += len(sentence[0])
    if text[done:].strip():
        say(type="sentence", text=text[done:].strip(), emitted_at=time.monotonic() - started)


async def play(sound: bytes) -> None:
    settings = {"backend_policy": "localagreement", "backend": "faster-whisper", "lan": "en", "pcm_input": True}
    engine = TranscriptionEngine(model_dir=folder, warmup_file="", log_level="ERROR", **settings)
    processor = AudioProcessor(transcription_engine=engine)
    printing = asyncio.create_task(print_sentences(await processor.create_tasks(), started := time.monotonic()))
    say(type="listening")
    for end in range(step := _BYTES_A_SECOND // 10, len(sound) + step, step):
        await asyncio.sleep(started + end / _BYTES_A_SECOND - time.monotonic())
        await processor.process_audio(sound[end - step : end])
    await processor.process_audio(b"")
    await printing


WhisperModel.transcribe = greedy
with av.open(recording) as container:
    resampler = av.AudioResampler("s16", "mono", 16_000)
    frames = [part for frame in container.decode(audio=0) for part in resampler.resample(frame)]
asyncio.run(play(b"".join(frame.to_ndarray().tobytes() for frame in frames)))
