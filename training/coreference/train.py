"""Train the resolver on all its corpora at once. Resumes at the last finished epoch."""

import random
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn

from summarizer.abstractive.mentions import Passage
from training.coreference.data import Puzzle
from training.coreference.lessons import Batch, Story
from training.coreference.model import Model
from training.coreference.plots import Opening
from training.machine import CHECKPOINT, save_checkpoint
from training.onnx_files import export, load_exported

ENCODER_RATE, HEAD_RATE = 2.5e-4, 1.2e-3
PUZZLES_A_STEP, PLOTS_A_STEP = 8, 2


def train(
    stories: list[Story],
    puzzles: list[Puzzle],
    plots: list[Opening],
    work: Path,
    base: str,
    epochs: int,
    start: Path | None,
) -> Model:
    torch.manual_seed(0)
    model = Model(base).train()
    if start:
        load_exported(model.reader, start / "reader.onnx")
        load_exported(model.linker, start / "linker.onnx")
    slow = [p for p in model.reader.bert.parameters() if p.requires_grad]
    fast = [p for name, p in model.named_parameters() if "bert" not in name]
    optimiser = torch.optim.AdamW([{"params": slow}, {"params": fast}], betas=(0.9, 0.98), fused=True)
    done = 0
    if (work / CHECKPOINT).exists():
        done, weights, moments = torch.load(work / CHECKPOINT)
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for epoch in range(done, epochs):
        started, rng, total = time.monotonic(), random.Random(epoch), 0.0
        by_length = sorted(puzzles, key=lambda puzzle: len(puzzle.text) * rng.uniform(0.9, 1.1))
        groups = [Batch(by_length[n : n + PUZZLES_A_STEP]) for n in range(0, len(puzzles), PUZZLES_A_STEP)]
        mixed = rng.sample(plots, len(plots))
        steps: list[Story | Batch] = [*stories, *groups]
        steps += [Batch(mixed[n : n + PLOTS_A_STEP]) for n in range(0, len(plots), PLOTS_A_STEP)]
        rng.shuffle(steps)
        for n, step in enumerate(steps):
            share = (epoch + (n + 0.5) / len(steps)) / epochs
            for settings, rate in zip(optimiser.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
                settings["lr"] = rate * min(share / 0.05, (1 - share) / 0.95)
            optimiser.zero_grad()
            (loss := step.loss(model)).backward()
            nn.utils.clip_grad_norm_(slow + fast, 1.0, foreach=True)
            optimiser.step()
            total += loss.item() / len(steps)
        print(f"epoch {epoch + 1}, loss {total:.1f}, {time.monotonic() - started:.0f} s", flush=True)
        save_checkpoint((epoch + 1, model.state_dict(), optimiser.state_dict()), work)
    return model.eval()


def save(model: Model, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    passage = Passage("Ann left, and she took her dog.")
    tokens, shapes = torch.from_numpy(passage.inputs(passage.windows[0]))[:, None]
    export(model.reader, {"tokens": tokens, "shapes": shapes}, output / "reader.onnx", int8=True)
    vectors = torch.zeros(3, 3 * model.reader.width)
    features = torch.from_numpy(passage.pair_features(np.array([[0, 0], [4, 4], [6, 6]]), 2))
    export(model.linker, {"anaphors": vectors[1:], "candidates": vectors, "features": features}, output / "linker.onnx")
