"""Rounds the trained networks to 8 bits, which makes them about twice as fast. Run it after training."""

from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import onnx
from numpy.random import Generator
from onnxruntime.quantization import QuantFormat, QuantType, quantize_static

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import FACE_SIDE, FACE_SPAN, FINDER_EDGE, POSE_SIDE, POSE_SPAN, shrink, warp

from . import artwork, photos, scenes
from .fitting import recoloured

_SCENES, _FINDER_SIDE = 200, 64
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


class _Examples:
    """Typical inputs, from which ONNX Runtime learns the range of each layer's values."""

    def __init__(self, pictures: list[Picture]) -> None:
        self._batches = ({"pictures": np.stack(pictures[start : start + 50])} for start in range(0, len(pictures), 50))

    def get_next(self) -> dict[str, Array] | None:
        return next(self._batches, None)


def _inputs(rng: Generator, tables: Path, clip_art: Path) -> Iterator[tuple[str, Picture]]:
    """Examples for each network, by its name."""
    for number in range(_SCENES):
        scene, rows = scenes.scene(rng, number, photos.load(tables), artwork.load(clip_art))
        picture = recoloured(rng, np.ascontiguousarray(scene[..., :3]))
        for die in np.array(rows, scenes.DIE)[:3]:
            top, axes = die["centre"] + die["projection"][:, 2] / 2, die["projection"][:, :2]
            yield "finder", shrink(picture, FINDER_EDGE / die["size"])[:_FINDER_SIDE, :_FINDER_SIDE]
            yield "pose", warp(picture, die["centre"], np.eye(2) * die["size"] * POSE_SPAN, POSE_SIDE)
            yield "symbol", warp(picture, top, axes * FACE_SPAN, FACE_SIDE)


def quantise(source: Path, target: Path, examples: list[Picture]) -> None:
    """The first convolution is slower in 8 bits and the last layer would be too coarse, so both stay as they are."""
    layers = [node.name for node in onnx.load(source).graph.node if node.op_type in ("Conv", "MatMul", "Gemm")]
    quantize_static(
        source,
        target,
        _Examples(examples),
        quant_format=QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Relu", "MatMul"],
        nodes_to_exclude=[layers[0], layers[-1]],
        per_channel=True,
        reduce_range=True,  # Full 8-bit weights overflow on CPUs without VNNI.
        activation_type=QuantType.QUInt8,
        weight_type=QuantType.QInt8,
    )


@click.command(help=__doc__)
@click.argument("tables", type=_FOLDER)
@click.option("--weights", type=_FOLDER, default="training/weights", show_default=True)
@click.option("--clip-art", type=_FOLDER, default=artwork.CLIP_ART, show_default=True)
@click.option("--out", type=_FOLDER, default="models/mackenzie_models", show_default=True)
def main(tables: Path, weights: Path, clip_art: Path, out: Path) -> None:
    inputs = list(_inputs(np.random.default_rng(0), tables, clip_art))
    for name in "finder", "pose", "symbol":
        examples = [picture for network, picture in inputs if network == name]
        quantise(weights / f"{name}.onnx", out / f"{name}.onnx", examples)


if __name__ == "__main__":
    main()
