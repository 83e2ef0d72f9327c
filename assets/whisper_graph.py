"""Lay a CTranslate2 Whisper's int8 weights out as two ONNX graphs.

ONNX Runtime packs weights once, where CTranslate2 repacks them for every token on most CPUs. The decoder
graph also takes many tokens a call and returns its attention, so a draft is checked and timed in one pass.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from assets.ct2_weights import read_variables

HEAD_WIDTH = 64  # in every Whisper size
_CONTRIB = "com.microsoft"


class _Graph:
    def __init__(self, variables: dict[str, np.ndarray]) -> None:
        self._variables = variables
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self.width = variables["encoder/layer_norm/gamma"].size
        self.heads = self.width // HEAD_WIDTH

    def layers(self, side: str) -> list[str]:
        count = sum(name.startswith(side) and name.endswith("ffn/linear_0/weight") for name in self._variables)
        return [f"{side}/layer_{n}" for n in range(count)]

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node. Inputs are value names, or anything that NumPy can make a constant of."""
        names = []
        for value in inputs:
            if not isinstance(value, str):
                array = np.asarray(value, np.int64) if isinstance(value, list) else np.asarray(value)
                self._constants.append(numpy_helper.from_array(array, f"c{len(self._constants)}"))
            names.append(value if isinstance(value, str) else self._constants[-1].name)
        self._nodes.append(helper.make_node(kind, names, [f"v{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])

    def floats(self, name: str) -> np.ndarray:
        value = self._variables[name].astype(np.float32)
        scale = self._variables.get(f"{name}_scale", np.float32(1))
        return np.asarray(value / scale.reshape(-1, *[1] * (value.ndim - 1)), np.float32)

    def int8(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """A matrix, and the size of one step in each of its rows."""
        value = self.floats(name)
        step = np.maximum(np.abs(value).max(axis=1), 1e-12) / 127
        return np.rint(value / step[:, None]).astype(np.int8), step

    def linear(self, x: str, name: str, parts: int = 1, by_row: bool = True) -> list[str]:
        """Apply a fused layer as `parts` separate ones.

        The runtime quantises a whole input on one scale, and a few of Whisper's positions are
        far larger than the rest; `by_row` gives each position a scale of its own.
        """
        weight, step = self.int8(f"{name}/weight")
        bias = self.floats(f"{name}/bias") if f"{name}/bias" in self._variables else np.zeros_like(step)
        if by_row:
            peak = self.op("Add", self.op("ReduceMax", self.op("Abs", x), [-1]), np.float32(1e-6))
            x = self.op("Div", x, peak)
        results = []
        for w, s, b in zip(*(np.split(array, parts) for array in (weight, step, bias)), strict=True):
            y = self.op("DynamicQuantizeMatMul", x, w.T, s, *(() if by_row else ("", b)), domain=_CONTRIB)
            results.append(self.op("Add", self.op("Mul", y, peak), b) if by_row else y)
        return results

    def norm(self, x: str, owner: str) -> str:
        scale, shift = (self.floats(f"{owner}/layer_norm/{part}") for part in ("gamma", "beta"))
        return self.op("LayerNormalization", x, scale, shift)

    def add_linear(self, x: str, update: str, name: str, by_row: bool = True) -> str:
        return self.op("Add", x, *self.linear(update, name, by_row=by_row))

    def feed_forward(self, x: str, layer: str, by_row: bool = True) -> str:
        (wide,) = self.linear(self.norm(x, f"{layer}/ffn"), f"{layer}/ffn/linear_0", by_row=by_row)
        return self.add_linear(x, self.op("Gelu", wide, domain=_CONTRIB), f"{layer}/ffn/linear_1")

    def by_head(self, x: str, order: tuple[int, ...] = (1, 0, 2)) -> str:
        return self.op("Transpose", self.op("Reshape", x, [-1, self.heads, HEAD_WIDTH]), perm=order)

    def attend(self, weights: str, values: str) -> str:
        mixed = self.op("Transpose", self.op("MatMul", weights, values), perm=(1, 0, 2))
        return self.op("Reshape", mixed, [-1, self.width])

    def save(self, path: Path) -> None:
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, self._outputs, self._constants)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(_CONTRIB, 1)]
        model = helper.make_model(graph, ir_version=9, opset_imports=versions)
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")


def _encoder(g: _Graph) -> _Graph:
    """mel [1, bands, frames] -> each decoder layer's keys and values for the audio."""
    x = g.input("mel")
    for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
        x = g.op("Conv", x, g.floats(f"{name}/weight"), g.floats(f"{name}/bias"), pads=(1, 1), strides=(stride,))
        x = g.op("Gelu", x, domain=_CONTRIB)
    places = g.op("Slice", g.floats("encoder/position_encodings/encodings"), [0], g.op("Shape", x, start=2))
    x = g.op("Add", g.op("Transpose", x, perm=(0, 2, 1)), places)
    for layer in g.layers("encoder"):
        own = f"{layer}/self_attention"
        projections = g.linear(g.norm(x, own), f"{own}/linear_0", parts=3, by_row=False)
        mixed = g.op("MultiHeadAttention", *projections, num_heads=g.heads, domain=_CONTRIB)
        x = g.feed_forward(g.add_linear(x, mixed, f"{own}/linear_1", by_row=False), layer, by_row=False)
    x = g.norm(x, "encoder")
    for n, layer in enumerate(g.layers("decoder")):
        keys, values = g.linear(x, f"{layer}/attention/linear_1", parts=2, by_row=False)
        g.output(f"audio_keys_{n}", g.by_head(keys, (1, 2, 0)))
        g.output(f"audio_values_{n}", g.by_head(values))
    return g


def _decoder(g: _Graph, alignment_heads: list[list[int]]) -> _Graph:
    """New tokens and the cache -> the longer cache, then logits and audio attention from row `first` on."""
    tokens, places, first = (g.input(name, TensorProto.INT64) for name in ("tokens", "places", "first"))
    mask = g.input("mask")
    table, step = g.int8("decoder/embeddings/weight")
    x = g.op("Cast", g.op("Gather", table, tokens), to=TensorProto.FLOAT)
    x = g.op("Mul", x, g.op("Gather", step[:, None], tokens))
    x = g.op("Add", x, g.op("Gather", g.floats("decoder/position_encodings/encodings"), places))
    aligned = []
    scaled: dict[str, Any] = {"alpha": HEAD_WIDTH**-0.5, "domain": _CONTRIB}
    for n, layer in enumerate(g.layers("decoder")):
        own, audio = f"{layer}/self_attention", f"{layer}/attention"
        queries, *fresh = map(g.by_head, g.linear(g.norm(x, own), f"{own}/linear_0", parts=3))
        cache = []
        for name, new in zip(("keys", "values"), fresh, strict=True):
            cache.append(g.op("Concat", g.input(f"past_{name}_{n}"), new, axis=1))
            g.output(f"{name}_{n}", cache[-1])
        scores = g.op("Add", g.op("FusedMatMul", queries, cache[0], transB=1, **scaled), mask)
        x = g.add_linear(x, g.attend(g.op("Softmax", scores), cache[1]), f"{own}/linear_1")

        queries = g.by_head(g.linear(g.norm(x, audio), f"{audio}/linear_0")[0])
        weights = g.op("Softmax", g.op("FusedMatMul", queries, g.input(f"audio_keys_{n}"), **scaled))
        if heads := [head for owner, head in alignment_heads if owner == n]:
            aligned.append(g.op("Gather", weights, heads))
        x = g.feed_forward(g.add_linear(x, g.attend(weights, g.input(f"audio_values_{n}")), f"{audio}/linear_2"), layer)
    end = [np.iinfo(np.int64).max]
    g.output("logits", *g.linear(g.norm(g.op("Slice", x, first, end), "decoder"), "decoder/projection"))
    attention = g.op("ReduceMean", g.op("Concat", *aligned, axis=0), [0], keepdims=0)
    g.output("attention", g.op("Slice", attention, first, end))
    return g


def write_graphs(ct2_folder: Path, output: Path) -> None:
    variables = read_variables(ct2_folder / "model.bin")
    config = json.loads((ct2_folder / "config.json").read_bytes())
    _encoder(_Graph(variables)).save(output / "encoder.onnx")
    _decoder(_Graph(variables), config["alignment_heads"]).save(output / "decoder.onnx")
    facts = {"bands": variables["encoder/conv1/weight"].shape[1], "suppress_ids": config["suppress_ids"]}
    (output / "whisper.json").write_text(json.dumps(facts), encoding="utf-8")
