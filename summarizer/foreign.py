"""Sentence vectors from large models, in a child process that gives the memory back: MODEL FOLDER"""

import contextlib
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from assets import models
from assets.catalogue import MULTILINGUAL_ENCODER
from assets.child import run_child
from assets.paths import BUNDLED
from assets.progress import Progress, quiet

TRANSLATOR = "translator"  # names the bundled translator's encoder
_TRANSLATOR_FOLDER = BUNDLED / "translator"


def foreign_vectors(texts: Sequence[Sequence[str]], model: str, progress: Progress = quiet) -> list[np.ndarray]:
    """Unit vectors for each text's sentences, by a hub id, a folder or TRANSLATOR."""
    folder = _TRANSLATOR_FOLDER if model == TRANSLATOR else models.ensure(model, "encoder", progress)
    sentences = json.dumps([sentence for text in texts for sentence in text]).encode()
    vectors = np.load(io.BytesIO(run_child(__name__, [model, folder], f"Reading with {model}", progress, sentences)))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    return np.split(vectors, np.cumsum([len(text) for text in texts])[:-1])


def _by_translator(sentences: list[str]) -> np.ndarray:
    import sentencepiece
    import torch
    from transformers import AutoModel

    pieces = sentencepiece.SentencePieceProcessor(model_proto=(_TRANSLATOR_FOLDER / "src.spm.model").read_bytes())
    encoder = AutoModel.from_pretrained(_TRANSLATOR_FOLDER / "trainable", dtype=torch.float32).encoder
    with torch.inference_mode():
        rows = (torch.tensor([ids[:256]]) for ids in pieces.encode(sentences, add_eos=True))
        return np.array([encoder(row).last_hidden_state[0].mean(0).numpy() for row in rows])


def _by_transformer(folder: Path, sentences: list[str]) -> np.ndarray:
    from sentence_transformers import SentenceTransformer

    return np.asarray(SentenceTransformer(str(folder), device="cpu").encode(sentences), np.float32)


def _encode(name: str, folder: Path, sentences: list[str]) -> np.ndarray:
    if name == MULTILINGUAL_ENCODER and (folder / "model.safetensors").exists():
        from summarizer.multilingual import mean_states

        return mean_states(folder, sentences)
    return _by_translator(sentences) if name == TRANSLATOR else _by_transformer(folder, sentences)


if __name__ == "__main__":
    os.environ["HF_HUB_OFFLINE"] = "1"
    with contextlib.redirect_stdout(sys.stderr):
        np.save(answer := io.BytesIO(), _encode(sys.argv[1], Path(sys.argv[2]), json.load(sys.stdin.buffer)))
    sys.stdout.buffer.write(answer.getvalue())
