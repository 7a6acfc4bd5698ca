"""The training loop that all three networks share, with checkpoints, and the export to ONNX."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from rich.progress import Progress
from torch import Tensor, nn

from mackenzie_vision.arrays import Picture

from .photos import Photo
from .scenes import Scenes
from .warm_start import start_from

_CHECKPOINT_STEPS = 250
_STARTING_EXAMPLES = 512
_LEARNING_RATE, _WARM_START_LEARNING_RATE = 4e-3, 1.5e-3


@dataclass(frozen=True)
class Training:
    scenes: Scenes
    photos: list[Photo]
    folder: Path
    seed: int
    progress: Progress
    earlier: Path | None
    """A folder with the ONNX files to start from."""

    def start(self, name: str, network: nn.Module, example: Callable[[Generator], Picture]) -> None:
        if self.earlier:
            rng = np.random.default_rng(self.seed)
            pictures = np.stack([example(rng) for _ in range(_STARTING_EXAMPLES)])
            start_from(self.earlier / f"{name}.onnx", network, torch.from_numpy(pictures))


def recoloured(rng: Generator, picture: Picture) -> Picture:
    """Another paint, exposure and haze."""
    order = rng.permutation(3) if rng.random() < 0.5 else np.arange(3)
    mix = np.eye(3)[order] * np.exp(rng.normal(0, 0.07, 3) + rng.normal(0.05, 0.2))
    return cv2.transform(picture, np.column_stack([mix, np.full(3, rng.uniform(-8, 16))]))


def forward(network: nn.Module, pictures: Tensor) -> Tensor:
    """Runs the network in bfloat16 if the CPU has instructions for that, which nearly halves the training time."""
    with torch.autocast("cpu", torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16"))):
        output: Tensor = network(pictures)
    return output.float()


def fit(
    training: Training,
    name: str,
    network: nn.Module,
    loss: Callable[[Generator], Tensor],
    steps: int,
    rate_divisor: int = 1,
) -> None:
    """Trains `network` in place, going on from its checkpoint if there is one."""
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    checkpoint, done = training.folder / f"{name}.pt", 0
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    learning_rate = (_WARM_START_LEARNING_RATE if training.earlier else _LEARNING_RATE) / rate_divisor
    task, mean = training.progress.add_task(name, total=steps, completed=done), None
    for step in range(done, steps):
        optimiser.param_groups[0]["lr"] = learning_rate * min(
            (step + 1) / 200, (1 + math.cos(math.pi * step / steps)) / 2
        )
        value = loss(np.random.default_rng([training.seed, step]))
        optimiser.zero_grad()
        value.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        mean = value.item() if mean is None else 0.99 * mean + 0.01 * value.item()
        training.progress.update(task, advance=1, description=f"{name}, loss {mean:.3f}")
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            torch.save((network.state_dict(), optimiser.state_dict(), step + 1), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    network.eval()


def export(network: nn.Module, side: int, outputs: list[str], path: Path, any_size: bool = False) -> None:
    free = {0: "count", 1: "rows", 2: "columns"} if any_size else {0: "count"}
    example = torch.zeros((2, side, side, 3), dtype=torch.uint8)
    with warnings.catch_warnings(action="ignore"):  # The tracing exporter is deprecated, but needs no more packages.
        torch.onnx.export(
            network.eval(),
            (example,),
            path,
            input_names=["pictures"],
            output_names=outputs,
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )
