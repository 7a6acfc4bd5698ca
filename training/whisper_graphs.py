"""Writes Whisper's two networks as ONNX graphs without weights: `python -m training.whisper_graphs`.

Each weight is only named, as in OpenAI's `model.safetensors`, and `mackenzie_models.whisper` supplies it at load.
"""

import argparse
import json
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from mackenzie_models.whisper import AUDIO_POSITIONS, HEAD_WIDTH, MEL_BANDS, TEXT_POSITIONS, VOCABULARY_SIZE

_OPSET, _FILE_FORMAT = 17, 8
"""Old enough for ONNX Runtime 1.18."""
FLOAT, INT8, INT64 = TensorProto.FLOAT, TensorProto.INT8, TensorProto.INT64


@dataclass(frozen=True)
class Size:
    width: int
    layers: int


SIZES = {"tiny": Size(384, 4), "base": Size(512, 6), "small": Size(768, 12)}


class _Graph:
    def __init__(self, size: Size) -> None:
        self.width, self.layers, self.heads = size.width, size.layers, size.width // HEAD_WIDTH
        self._nodes: list[onnx.NodeProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._constants: list[TensorProto] = []
        self._weights: list[str] = []
        self._numbers = count()

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, results: int, *inputs: str, **attributes: Any) -> list[str]:
        names = [str(next(self._numbers)) for _ in range(results)]
        self._nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names

    def input(self, name: str, kind: int, *shape: int | str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, FLOAT, None))

    def constant(self, value: float | list[int]) -> str:
        array = np.array(value, np.int64 if isinstance(value, list) else np.float32)
        self._constants.append(numpy_helper.from_array(array, str(next(self._numbers))))
        return str(self._constants[-1].name)

    def weight(self, name: str, *shape: int, kind: int = FLOAT) -> str:
        if name not in self._weights:
            tensor = TensorProto(name=name, data_type=kind, dims=shape, data_location=TensorProto.EXTERNAL)
            tensor.external_data.add(key="location", value="given-at-load")
            self._constants.append(tensor)
            self._weights.append(name)
        return name

    def write(self, path: Path) -> None:
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, self._outputs, self._constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", _OPSET)], ir_version=_FILE_FORMAT)
        path.write_bytes(model.SerializeToString())
        path.with_suffix(".json").write_text(json.dumps(self._weights, indent=0) + "\n", encoding="utf-8")

    def linear(self, x: str, name: str, wide: int, out: int, bias: bool = True) -> str:
        y = self._product(x, name, wide, out)
        return self.op("Add", y, self.weight(f"{name}.bias", out)) if bias else y

    def _product(self, x: str, name: str, wide: int, out: int) -> str:
        """In whole numbers. Each row is scaled by itself, since a few rows are far larger than the others."""
        largest = self.op("Add", self.op("ReduceMax", self.op("Abs", x), axes=[1]), self.constant(1e-6))
        steps, step, zero = self.ops("DynamicQuantizeLinear", 3, self.op("Div", x, largest))
        product = self.op("MatMulInteger", steps, self.weight(f"{name}.weight:steps", wide, out, kind=INT8), zero)
        scale = self.op("Mul", step, self.weight(f"{name}.weight:step", out))
        return self.op("Mul", self.op("Mul", self.op("Cast", product, to=FLOAT), scale), largest)

    def norm(self, x: str, name: str) -> str:
        scale, shift = (self.weight(f"{name}.{part}", self.width) for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, scale, shift)

    def gelu(self, x: str) -> str:
        curve = self.op("Add", self.op("Erf", self.op("Div", x, self.constant(2**0.5))), self.constant(1.0))
        return self.op("Mul", self.op("Mul", x, curve), self.constant(0.5))

    def in_heads(self, x: str, name: str, part: str) -> str:
        """Queries and values come as heads × places × width, and keys as heads × width × places."""
        x = self.linear(x, f"{name}.{part}_proj", self.width, self.width, bias=part != "k")
        x = self.op("Reshape", x, self.constant([-1, self.heads, HEAD_WIDTH]))
        return self.op("Transpose", x, perm=[1, 2, 0] if part == "k" else [1, 0, 2])

    def attend(self, x: str, name: str, keys: str, values: str, bias: str) -> str:
        queries = self.op("Mul", self.in_heads(x, name, "q"), self.constant(HEAD_WIDTH**-0.5))
        shares = self.op("Softmax", self.op("Add", self.op("MatMul", queries, keys), bias))
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        mixed = self.op("Reshape", mixed, self.constant([-1, self.width]))
        return self.linear(mixed, f"{name}.out_proj", self.width, self.width)

    def feed_forward(self, x: str, layer: str) -> str:
        y = self.norm(x, f"{layer}.final_layer_norm")
        y = self.gelu(self.linear(y, f"{layer}.fc1", self.width, 4 * self.width))
        return self.op("Add", x, self.linear(y, f"{layer}.fc2", 4 * self.width, self.width))


def encoder(size: Size) -> _Graph:
    """Each column pair of `spectrum` is put at one of `places`, and counts `exp(bias)` times in attention."""
    graph, width = _Graph(size), size.width
    x = graph.input("spectrum", FLOAT, 1, MEL_BANDS, "columns")
    places, bias = graph.input("places", INT64, "places"), graph.input("bias", FLOAT, "places")
    for name, wide, stride in ("encoder.conv1", MEL_BANDS, 1), ("encoder.conv2", width, 2):
        kernel, shift = graph.weight(f"{name}.weight", width, wide, 3), graph.weight(f"{name}.bias", width)
        x = graph.gelu(graph.op("Conv", x, kernel, shift, pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Squeeze", x, graph.constant([0])))
    x = graph.op(
        "Add", x, graph.op("Gather", graph.weight("encoder.embed_positions.weight", AUDIO_POSITIONS, width), places)
    )
    for number in range(size.layers):
        layer = f"encoder.layers.{number}"
        y = graph.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = (graph.in_heads(y, f"{layer}.self_attn", part) for part in "kv")
        x = graph.op("Add", x, graph.attend(y, f"{layer}.self_attn", keys, values, bias))
        x = graph.feed_forward(x, layer)
    x = graph.norm(x, "encoder.layer_norm")
    for number in range(size.layers):
        for part in "kv":
            heard = graph.in_heads(x, f"decoder.layers.{number}.encoder_attn", part)
            graph.output(f"sound_{part}{number}", heard)
    return graph


def decoder(size: Size) -> _Graph:
    """`mask` says which earlier tokens each new one follows, so that rival texts share one memory."""
    graph, width = _Graph(size), size.width
    x, places = graph.input("embedded", FLOAT, "new", width), graph.input("places", INT64, "new")
    mask, bias = graph.input("mask", FLOAT, "new", "all"), graph.input("bias", FLOAT, "sound")
    wanted = graph.input("wanted", INT64, "wanted")
    x = graph.op(
        "Add", x, graph.op("Gather", graph.weight("decoder.embed_positions.weight", TEXT_POSITIONS, width), places)
    )
    for number in range(size.layers):
        layer = f"decoder.layers.{number}"
        y = graph.norm(x, f"{layer}.self_attn_layer_norm")
        old_keys = graph.input(f"old_k{number}", FLOAT, graph.heads, HEAD_WIDTH, "old")
        old_values = graph.input(f"old_v{number}", FLOAT, graph.heads, "old", HEAD_WIDTH)
        keys = graph.op("Concat", old_keys, graph.in_heads(y, f"{layer}.self_attn", "k"), axis=2)
        values = graph.op("Concat", old_values, graph.in_heads(y, f"{layer}.self_attn", "v"), axis=1)
        graph.output(f"all_k{number}", keys)
        graph.output(f"all_v{number}", values)
        x = graph.op("Add", x, graph.attend(y, f"{layer}.self_attn", keys, values, mask))
        keys = graph.input(f"sound_k{number}", FLOAT, graph.heads, HEAD_WIDTH, "sound")
        values = graph.input(f"sound_v{number}", FLOAT, graph.heads, "sound", HEAD_WIDTH)
        y = graph.norm(x, f"{layer}.encoder_attn_layer_norm")
        x = graph.op("Add", x, graph.attend(y, f"{layer}.encoder_attn", keys, values, bias))
        x = graph.feed_forward(x, layer)
    x = graph.norm(graph.op("Gather", x, wanted), "decoder.layer_norm")
    graph.output("logits", graph.linear(x, "decoder.embed_tokens", width, VOCABULARY_SIZE, bias=False))
    return graph


def write(size: Size, folder: Path) -> None:
    encoder(size).write(folder / "whisper-encoder.onnx")
    decoder(size).write(folder / "whisper-decoder.onnx")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="base")
    parser.add_argument("--into", type=Path, default=Path(__file__).parents[1] / "mackenzie_models")
    given = parser.parse_args()
    write(SIZES[given.size], given.into)
