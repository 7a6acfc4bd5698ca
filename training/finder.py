"""Trains the finder, which proposes places and sizes."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional as F

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import FINDER_EDGE, FINDER_STRIDE, shrink, warp

from .fitting import Training, fit, forward, recoloured
from .networks import FinderNet

_SIDE, _BATCH = 80, 32
_CELLS = np.mgrid[: _SIDE // FINDER_STRIDE, : _SIDE // FINDER_STRIDE][::-1] * FINDER_STRIDE


def _source(training: Training, rng: Generator) -> tuple[Picture, Array]:
    """A picture, and a row for each die: x, y, size, and the share of it that shows."""
    if rng.random() < 0.15:
        photo = training.photos[rng.integers(len(training.photos))]
        return photo.picture, np.column_stack([photo.dice[:, :3], (photo.dice[:, 3] > 0) + 0.3])
    number = int(rng.integers(len(training.scenes)))
    dice = training.scenes.dice_in(number)
    return training.scenes.picture(number), np.column_stack([dice["centre"], dice["size"], dice["seen"]])


def _example(training: Training, rng: Generator) -> tuple[Picture, Array]:
    """A crop, and for each cell: heat, x and y offset, log size, and whether it counts."""
    picture, dice = _source(training, rng)
    scale = FINDER_EDGE * np.exp(np.clip(rng.normal(0, 0.24), -0.5, 0.55)) / (dice[0, 2] if len(dice) else 35)
    small = shrink(picture, scale)
    corner = np.array(
        [rng.integers(min(spare, 0), max(spare, 0) + 1) for spare in np.array(small.shape[1::-1]) - _SIDE]
    )
    crop = warp(small, corner + (_SIDE - 1) / 2, np.eye(2) * _SIDE, _SIDE)[..., :3]
    centres = (dice[:, :2] + 0.5) * scale - 0.5 - corner
    if rng.random() < 0.5:
        crop, centres[:, 0] = crop[:, ::-1], _SIDE - 1 - centres[:, 0]
    target = np.zeros((5, *_CELLS.shape[1:]), np.float32)
    target[4] = 1
    for centre, size, seen in zip(centres, dice[:, 2] * scale, dice[:, 3], strict=True):
        offsets = centre[:, None, None] - _CELLS
        distance = np.hypot(*offsets)
        if seen < 0.45 or centre.min() < 2 or centre.max() > _SIDE - 3:
            target[4, distance < size * 0.6] = 0
            continue
        heat = np.exp(-(distance**2 - distance.min() ** 2) / (2 * (size * 0.2) ** 2))
        nearer = heat > target[0]
        target[0, nearer], target[3, nearer] = heat[nearer], np.log(size / FINDER_EDGE)
        target[1:3, nearer] = offsets[:, nearer] / FINDER_STRIDE
    return recoloured(rng, np.ascontiguousarray(crop)), target


def train(training: Training, steps: int) -> FinderNet:
    network = FinderNet()
    training.start("finder", network, lambda rng: _example(training, rng)[0])

    def loss(rng: Generator) -> Tensor:
        crops, target = (
            torch.from_numpy(np.stack(part))
            for part in zip(*(_example(training, rng) for _ in range(_BATCH)), strict=True)
        )
        output = forward(network, crops)
        logit, heat = output[:, 0], target[:, 0]
        peak, chance = heat > 0.999, logit.sigmoid()
        missed = -((1 - chance) ** 2 * F.logsigmoid(logit))[peak].sum()
        false_alarms = -(target[:, 4] * (1 - heat) ** 4 * chance**2 * F.logsigmoid(-logit)).sum()
        errors = (output[:, 1:] - target[:, 1:4]).abs() * torch.tensor([1, 1, 2])[:, None, None]
        total: Tensor = missed + false_alarms + 0.4 * (errors.sum(1) * heat)[heat > 0.3].sum()
        return total / peak.sum().clamp(min=1)

    fit(training, "finder", network, loss, steps)
    return network
