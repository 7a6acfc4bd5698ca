"""Starts a network from its ONNX file, so that a new round of training builds on the last."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

_USUAL_WEIGHT = 0.08
"""The size that weights reach in training, and that the optimiser's steps suit."""


def start_from(path: Path, network: nn.Module, pictures: Tensor) -> None:
    """The export folded each normalisation into its convolution. `pictures` give the statistics to part them again."""
    stored = _stored_layers(path)
    folded: list[Tensor] = []

    def load(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.BatchNorm2d):
            _unfold(layer, inputs[0], scale=folded.pop(), bias=folded.pop())
        elif isinstance(layer, nn.Conv2d) and layer.bias is None:
            weight, bias = next(stored)
            scale = weight.flatten(1).square().mean(1).sqrt() / _USUAL_WEIGHT + 1e-12
            _copy_into(layer.weight, weight / scale[:, None, None, None])
            folded.extend([bias, scale])
        else:
            for mine, theirs in zip(layer.state_dict().values(), next(stored), strict=False):
                _copy_into(mine, theirs)

    kinds = nn.Conv2d, nn.Linear, nn.BatchNorm1d, nn.BatchNorm2d
    hooks = [layer.register_forward_pre_hook(load) for layer in network.modules() if isinstance(layer, kinds)]
    with torch.no_grad():
        network.eval()(pictures)  # The file has the layers in the order in which they run.
    for hook in hooks:
        hook.remove()


def _stored_layers(path: Path) -> Iterator[list[Tensor]]:
    graph = onnx.load(path).graph
    values = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    for node in graph.node:
        if tensors := [values[name] for name in node.input if name in values]:
            yield [tensors[0].T] if node.op_type == "MatMul" else tensors


def _unfold(layer: nn.BatchNorm2d, inputs: Tensor, scale: Tensor, bias: Tensor) -> None:
    variance, mean = torch.var_mean(inputs, (0, 2, 3))
    layer.running_mean, layer.running_var = mean, variance
    _copy_into(layer.weight, scale * (variance[: len(scale)] + layer.eps).sqrt())
    _copy_into(layer.bias, scale * mean[: len(scale)] + bias)


def _copy_into(mine: Tensor, stored: Tensor) -> None:
    """If the layer has been widened, its new channels keep their random start, and the old ones ignore them."""
    mine[: len(stored)] = 0
    mine[tuple(slice(length) for length in stored.shape)] = stored
