"""Trains the pose network, which throws out false positives and says how a die's top face lies."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional as F

from mackenzie_simulation.hands import lay
from mackenzie_simulation.surfaces import any_colour, cloth
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import FINDER_EDGE, FINDER_STRIDE, POSE_SIDE, POSE_SPAN, shrink, turn, warp

from .fitting import Training, fit, forward, recoloured
from .networks import FinderNet, PoseNet
from .photos import bare_table
from .scenes import ink_for

_BATCH, _PRINTED_TOPS = 64, 3
_LEAST_SEEN = 0.35
_LOWEST_LOGIT = -2.5
"""The finder's logit."""
_MOST_REPEATS = 20
_UNLABELLED_BORDER = 40
"""Pixels at the edge of a photograph, where cut dice have no label."""
_WEIGHTS = torch.tensor([5, 5, 4, 4, 4, 2.5, 2.5, 0.25, 0.25])
FalsePositive = tuple[Picture, Array, float]
"""A picture, and the centre and size of something in it that is no die."""
_UNKNOWN = np.full(11, np.nan, np.float32)


def targets(centre: Array, projection: Array, seen: float) -> Array:
    """What the network should say, in units of the guessed edge.

    In order: a die; whole; the top's centre (2); the symmetric matrix that takes a square to the top, less the
    identity (3); the lean of the upright edge (2); the cosine and sine of four times the top's angle.
    """
    left, lengths, right = np.linalg.svd(projection[:, :2])
    shape, rotation = left * lengths @ left.T - np.eye(2), left @ right
    angle, lean = 4 * np.arctan2(rotation[1, 0], rotation[0, 0]), projection[:, 2]
    whole = 1 if seen > 0.95 else 0 if seen < 0.82 else np.nan
    place = [*(centre + lean / 2), *shape.ravel()[[0, 1, 3]], *lean, np.cos(angle), np.sin(angle)]
    return np.array([1, whole, *(place if seen > 0.6 else _UNKNOWN[2:])], np.float32)


def false_positives(training: Training, finder: FinderNet, prints: list[Picture]) -> list[FalsePositive]:
    """The places where the finder, at any scale, sees a die that is not there. The `prints` have no dice at all."""
    rng, scenes = np.random.default_rng(training.seed), training.scenes
    found = []
    for photo in training.photos:
        inner = np.array(photo.picture.shape[1::-1]) - _UNLABELLED_BORDER
        for find in _false_positives_in(rng, finder, photo.picture, photo.dice[:, :3]):
            found += [find] if find[1].min() > _UNLABELLED_BORDER and (find[1] < inner).all() else []
    for number in training.progress.track(range(len(scenes)), description="false positives"):
        dice = scenes.dice_in(number)
        found += _false_positives_in(
            rng, finder, scenes.picture(number), np.column_stack([dice["centre"], dice["size"]])
        )
    return found + [find for picture in prints for find in _false_positives_in(rng, finder, picture, np.zeros((0, 3)))]


def _false_positives_in(rng: Generator, finder: FinderNet, picture: Picture, dice: Array) -> list[FalsePositive]:
    """`dice` has a row for each true die: x, y and size."""
    scale = FINDER_EDGE / (dice[0, 2] if len(dice) else 35) * rng.choice([1, 1, 1, 0.7, 0.5, 1.4, 2, 3.5])
    small = shrink(picture, scale)
    small = np.ascontiguousarray(small[: len(small) // 8 * 8, : small.shape[1] // 8 * 8, :3])
    with torch.no_grad():
        maps = finder(torch.from_numpy(small[None]))[0].numpy()
    found = []
    for row, column in np.argwhere((maps[0] > _LOWEST_LOGIT) & (maps[0] == cv2.dilate(maps[0], np.ones((3, 3))))):
        centre = (maps[1:3, row, column] + (column, row)) * FINDER_STRIDE / scale
        size = FINDER_EDGE * np.exp(maps[3, row, column]) / scale
        if ((np.hypot(*(dice[:, :2] - centre).T) > 0.55 * dice[:, 2]) | (size < 0.45 * dice[:, 2])).all():
            found.append((picture, centre, size))
    return found


def _example(
    training: Training, rng: Generator, negatives: list[FalsePositive], dice: Array, degrade: bool = False
) -> tuple[Picture, Array]:
    kind, target, die = rng.random() * (1 if negatives else 0.7), _UNKNOWN.copy(), None
    if kind < 0.6:
        die = dice[rng.integers(len(dice))]
        picture, centre, size = training.scenes.picture(die["scene"]), die["centre"], die["size"]
    elif kind < 0.72 or not negatives:
        photo = training.photos[rng.integers(len(training.photos))]
        x, y, size, pips = photo.dice[rng.integers(len(photo.dice))]
        picture, centre, target[:2] = photo.picture, np.array([x, y]), (1, 1 if pips else np.nan)
    else:
        picture, centre, size = negatives[rng.integers(len(negatives))]
        target[0] = 0
    axes = turn(rng.normal(0, 0.15)) @ np.diag([rng.choice([-1, 1]), 1]) * size * np.exp(rng.normal(0, 0.11))
    guess = centre + rng.normal(0, rng.choice([0.04, 0.09]) * size, 2)
    if die is not None:
        inverse = np.linalg.inv(axes)
        projection = inverse @ die["projection"]
        projection[:, 0] *= np.sign(np.linalg.det(projection[:, :2]))
        target = targets(inverse @ (centre - guess), projection, die["seen"])
    crop = warp(picture, guess, axes * POSE_SPAN, POSE_SIDE)
    if degrade and die is not None and rng.random() < 0.06:  # Its symbol alone, printed on a card, is no die.
        return recoloured(rng, _faded(rng, crop, 0)), np.array([0, *_UNKNOWN[1:]], np.float32)
    return recoloured(rng, _degraded(rng, crop) if degrade else np.ascontiguousarray(crop[..., :3])), target


def _printed_top(training: Training, rng: Generator, dice: Array) -> tuple[Picture, Array]:
    """A die's own top, printed flat. The game's cards show such squares, and nothing is more like a die."""
    die = dice[rng.integers(len(dice))]
    top, axes = die["centre"] + die["projection"][:, 2] / 2, die["projection"][:, :2] * rng.uniform(0.7, 0.85)
    face = np.ascontiguousarray(warp(training.scenes.picture(die["scene"]), top, axes, 32)[..., :3])
    margin, paint = int(rng.integers(1, 6)), np.median(face, axis=(0, 1)).tolist()
    face = cv2.copyMakeBorder(face, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=paint)
    corners = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.integers(7)) * 2 + 1,) * 2)
    mask = cv2.morphologyEx(np.full(face.shape[:2], 255, np.uint8), cv2.MORPH_OPEN, corners, borderValue=(0,))
    side = 2 * POSE_SIDE
    ground = (
        cv2.resize(bare_table(rng, training.photos), (side, side))
        if rng.random() < 0.4
        else cloth(rng, side, side, any_colour(rng))
    )
    placed = (
        np.diag([1, rng.uniform(0.8, 1)])
        @ turn(rng.uniform(0, 7))
        * side
        / POSE_SPAN
        / len(face)
        * np.exp(rng.normal(0, 0.1))
    )
    centre = rng.normal(side / 2, 2.5, 2)
    for neighbour in range(rng.choice([1, 1, 2])):
        lay(ground, np.dstack([face, mask]), centre + placed @ (1.15 * len(face) * neighbour, 0), placed)
    crop = cv2.resize(cv2.GaussianBlur(ground, (0, 0), rng.uniform(0.4, 1.5)), (POSE_SIDE, POSE_SIDE))
    crop = np.clip(crop + rng.normal(0, rng.exponential(1.5), crop.shape), 0, 255).astype(np.uint8)
    return recoloured(rng, crop), np.array([0, *_UNKNOWN[1:]], np.float32)


def train(training: Training, steps: int, negatives: list[FalsePositive], name: str = "pose") -> PoseNet:
    network, dice = PoseNet(), training.scenes.dice[training.scenes.dice["seen"] > _LEAST_SEEN]
    training.start("pose", network, lambda rng: _example(training, rng, negatives, dice)[0])
    fit(training, name, network, _loss(training, network, negatives, degrade=bool(training.earlier)), steps)
    return network


def fine_tune(training: Training, network: PoseNet, steps: int, negatives: list[FalsePositive]) -> None:
    """A last round at a lower learning rate, on degraded pictures and the hardest false positives."""
    negatives = _hardest_repeated(training, network, negatives)
    later = replace(training, seed=training.seed + 1)
    fit(later, "pose, polished", network, _loss(later, network, negatives, degrade=True), steps, rate_divisor=2)


def _hardest_repeated(training: Training, network: PoseNet, negatives: list[FalsePositive]) -> list[FalsePositive]:
    """Hard negative mining: the more the network takes a false positive for a die, the more often it is listed."""
    listed = []
    for start in range(0, len(negatives), _BATCH):
        batch = negatives[start : start + _BATCH]
        crops = [warp(picture, at, np.eye(2) * size * POSE_SPAN, POSE_SIDE) for picture, at, size in batch]
        with torch.no_grad():
            chances = network(torch.from_numpy(np.stack([crop[..., :3] for crop in crops])))[:, 0].sigmoid()
        for find, chance in zip(batch, chances.tolist(), strict=True):
            listed += [find] * (1 + round(_MOST_REPEATS * chance**0.5))
    return listed


def _degraded(rng: Generator, crop: Array) -> Array:
    """A die that hardly stands out beside its own strong ink, or a camera that crushes shadows or burns out lights."""
    kind = rng.random()
    if kind < 0.25 and crop.shape[2] == 4:
        return _faded(rng, crop, rng.uniform(0.12, 0.45))
    colours = crop[..., :3].astype(np.float32)
    if kind > 0.75:
        colours = rng.uniform(90, 255) * (colours / (colours.max() + 1)) ** rng.uniform(1.3, 3)
    elif kind > 0.63:
        colours = np.minimum(colours * rng.uniform(280, 480) / (np.percentile(colours, 90) + 25), 255)
    return np.ascontiguousarray(colours, np.uint8)


def _faded(rng: Generator, crop: Array, contrast: float) -> Array:
    """Everything but the ink on top faces keeps only that share of its contrast."""
    usual = np.median(crop[..., :3], axis=(0, 1))
    pale = usual * 0.3 + rng.uniform(90, 150)
    faded = pale + contrast * (crop[..., :3] - usual)
    inked = faded + crop[..., 3:] / 255 * (np.array(ink_for(rng, tuple(pale))) - faded)
    soft = cv2.GaussianBlur(inked, (0, 0), rng.uniform(0.3, 0.8)) + rng.normal(0, 0.7, inked.shape)
    return np.asarray(np.clip(soft, 0, 255).astype(np.uint8))


def _loss(
    training: Training, network: PoseNet, negatives: list[FalsePositive], degrade: bool
) -> Callable[[Generator], Tensor]:
    dice, whole = (training.scenes.dice[training.scenes.dice["seen"] > least] for least in (_LEAST_SEEN, 0.95))

    def loss(rng: Generator) -> Tensor:
        examples = [_example(training, rng, negatives, dice, degrade) for _ in range(_BATCH - _PRINTED_TOPS)]
        examples += [_printed_top(training, rng, whole) for _ in range(_PRINTED_TOPS)]
        crops, target = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        output, known, target = forward(network, crops), ~target.isnan(), target.nan_to_num()
        verdicts = F.binary_cross_entropy_with_logits(output[:, :2], target[:, :2], reduction="none")
        places = F.smooth_l1_loss(output[:, 2:], target[:, 2:], reduction="none", beta=0.01) * _WEIGHTS
        return (torch.cat([1.5 * verdicts, places], 1) * known).sum() / _BATCH

    return loss
