"""The baseline that takes the longest lines of each file, up to 55% of its words."""

import json
import sys
from pathlib import Path

import numpy as np

from summarizer.splitting import is_japanese, size

for name in sys.argv[1:]:
    text = Path(name).read_text(encoding="utf-8")
    japanese = is_japanese(text)
    sizes = np.array([size(line, japanese) for line in text.splitlines()])
    order = np.argsort(-sizes, kind="stable")
    print(json.dumps({"selected": order[sizes[order].cumsum() <= 0.55 * sizes.sum()].tolist()}))
