"""Count the sentences invented from noise, music, applause and ten minutes of silence: SHARED"""

import sys
from pathlib import Path

import numpy as np

from app.pipeline.speech import Speech
from asr.batch import recognise
from asr.streaming import StreamingRecogniser
from asr.units import BLOCK_S, SAMPLE_RATE, silence
from assets.progress import quiet
from benchmarks.measure import report
from benchmarks.sound import read_audio

model = Speech("small", 2, quiet).model
clips = {path.stem: read_audio(path) for path in Path(sys.argv[1]).glob("data/speech/nonspeech/*.opus")}
hiss = np.random.default_rng(0).normal(0, 1e-3, 600 * SAMPLE_RATE).astype(np.float32)
for name, audio in sorted((clips | {"silence": silence(600), "hiss": hiss}).items()):
    blocks = np.array_split(audio, round(len(audio) / SAMPLE_RATE / BLOCK_S))
    found = {"file": [sentence.text for sentence in recognise(model, blocks, 1)]}
    for label, hints in (("live", ()), ("live with a glossary", ("eigenvalue", "Kullback", "backpropagation"))):
        recogniser = StreamingRecogniser(model, hints)
        found[label] = [s.text for block in blocks for s in recogniser.feed(block)] + [
            s.text for s in recogniser.flush()
        ]
    report(name, found)
