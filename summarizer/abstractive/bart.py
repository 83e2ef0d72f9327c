"""The bundled architecture, run in int8 without torch: BART, the graph encoder, and a LoRA on the decoder."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from safetensors.numpy import load
from scipy.sparse import csr_array

from assets.runtime import InferenceSession, open_session
from summarizer.abstractive.checkpoint import WEIGHTS
from summarizer.abstractive.search import Step
from summarizer.abstractive.source import BART, Source
from summarizer.abstractive.subwords import read_tokenizer
from summarizer.importance import sigmoid

Weights = dict[str, np.ndarray]


class Backbone:
    """The parts that no fine-tuning changes."""

    def __init__(self, folder: Path, threads: int) -> None:
        self.tokenizer = read_tokenizer(folder)
        with ThreadPoolExecutor(threads) as pool:
            paths = [folder / f"{name}.onnx" for name in ("decoder", "encoder", "source")]
            self.decoder, self._encoder, self.source = pool.map(open_session, paths, [threads] * 3)

    def encode(self, chunk: np.ndarray) -> np.ndarray:
        return np.asarray(self._encoder.run(None, {"tokens": chunk[None], "places": np.arange(len(chunk))})[0][0])


class Bart:
    layout = BART

    def __init__(self, backbone: Backbone, checkpoint: Path) -> None:
        self._backbone, self.tokenizer = backbone, backbone.tokenizer
        self._weights = {name: w.astype(np.float32) for name, w in load((checkpoint / WEIGHTS).read_bytes()).items()}

    def read(self, source: Source) -> Step:
        weights, decoder, viewer = self._weights, self._backbone.decoder, self._backbone.source
        states = np.concatenate([self._backbone.encode(chunk) for chunk in source.chunks])
        if "gate" in weights:
            states = states + weights["gate"] * (graph_encode(states, source.adjacency, weights) - states)
        states += weights["chunks"].take(source.chunk_numbers, axis=0, mode="clip")
        inputs = self._lora(decoder) | _run(viewer, self._lora(viewer) | {"states": states})
        empty = inputs["source_values_0"][:, :0]  # [head, no places yet, width]
        inputs |= {each.name: empty for each in decoder.get_inputs() if each.name.startswith("past_")}
        mask, place = np.zeros((1, 0), np.float32), 0

        def step(tokens: list[int], parents: list[int]) -> np.ndarray:
            nonlocal mask, place
            mask = np.hstack([mask[parents], np.where(np.eye(len(tokens)), 0, -np.inf)], dtype=np.float32)
            outputs = _run(decoder, inputs | {"tokens": np.array(tokens), "places": np.array([place]), "mask": mask})
            logits, place = outputs.pop("logits"), place + 1
            inputs.update({f"past_{name}": cache for name, cache in outputs.items()})
            return logits

        return step

    def _lora(self, session: InferenceSession) -> Weights:
        return {each.name: self._weights[each.name] for each in session.get_inputs() if "lora" in each.name}


def _run(session: InferenceSession, inputs: Weights) -> Weights:
    return dict(zip((each.name for each in session.get_outputs()), session.run(None, inputs), strict=True))


def graph_encode(states: np.ndarray, adjacency: csr_array, weights: Weights) -> np.ndarray:
    """`GraphEncoder`, for which importing torch would take longer than the whole summary."""
    for layer in range(2):
        own, norm = f"graph.convolutions.{layer}", f"graph.norms.{layer}"
        messages = adjacency @ states @ weights[f"{own}.weight"][0]
        (reset_m, keep_m, new_m), (reset_h, keep_h, new_h) = (
            np.hsplit(x @ weights[f"{own}.rnn.weight_{side}"].T + weights[f"{own}.rnn.bias_{side}"], 3)
            for x, side in ((messages, "ih"), (states, "hh"))
        )
        reset, keep = sigmoid(reset_m + reset_h), sigmoid(keep_m + keep_h)
        states = states + np.maximum((1 - keep) * np.tanh(new_m + reset * new_h) + keep * states, 0)
        states = (states - states.mean(1, keepdims=True)) / np.sqrt(states.var(1, keepdims=True) + 1e-5)
        states = states * weights[f"{norm}.weight"] + weights[f"{norm}.bias"]
    return states
