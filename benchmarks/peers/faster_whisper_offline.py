"""Transcribe a file with faster-whisper and print Yoten's `sentence` lines: MODEL_FOLDER default|batched FILE."""

import json
import os
import re
import sys
import time
from pathlib import Path

from faster_whisper import BatchedInferencePipeline, WhisperModel

from benchmarks.sound import read_audio

folder, mode, recording = sys.argv[1:]
started = time.monotonic()
model = WhisperModel(
    folder, compute_type="int8", cpu_threads=int(os.environ.get("OMP_NUM_THREADS", os.cpu_count() or 1))
)
audio = read_audio(Path(recording))
if mode == "batched":
    segments, _ = BatchedInferencePipeline(model).transcribe(audio, language="en", beam_size=1)
else:
    segments, _ = model.transcribe(audio, language="en")
text = "".join(segment.text for segment in segments)
for sentence in re.split(r"(?<=[.?!])\s+", text.strip()):
    print(json.dumps({"type": "sentence", "text": sentence, "emitted_at": time.monotonic() - started}))
