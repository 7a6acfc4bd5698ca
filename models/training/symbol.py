"""Trains the symbol network, which learns what "the same symbol" means."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional as F

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import FACE_SIDE, FACE_SPAN, POSE_SIDE, POSE_SPAN, turn, warp

from . import glyphs
from .fitting import Run, fit, recoloured
from .networks import EMBEDDING, Pose, Symbol

_BATCH = 96
_SHARPNESS, _MARGIN = 20.0, 0.2
_CHARACTERS = range(len(glyphs.PIPS), len(glyphs.PIPS) + len(glyphs.CHARACTERS))

Top = tuple[Picture, Array, Array, int]
"""A picture, the centre and axes of a top face in it, and its symbol."""


def _photographed(run: Run, pose: Pose) -> list[Top]:
    """The photographs' labels say the pips but not how the top lies, so the pose network says that."""
    tops = []
    for photo in run.photos:
        for x, y, size, pips in photo.dice[photo.dice[:, 3] > 0]:
            crop = warp(photo.picture, np.array([x, y]), np.eye(2) * size * POSE_SPAN, POSE_SIDE)
            with torch.no_grad():
                _, _, dx, dy, a, b, c, _, _, cos, sin = pose(torch.from_numpy(crop[None]))[0].tolist()
            if np.hypot(cos, sin) > 0.6:
                axes = size * np.array([[a + 1, b], [b, c + 1]]) @ turn(np.arctan2(sin, cos) / 4)
                tops.append((photo.picture, np.array([x + dx * size, y + dy * size]), axes, int(pips) - 1))
    return tops


def _example(run: Run, rng: Generator, dice: Array, photographed: list[Top]) -> tuple[Picture, Array, int, int]:
    if photographed and rng.random() < 0.06:
        picture, centre, axes, symbol = photographed[rng.integers(len(photographed))]
        axes = axes @ turn(rng.integers(4) * np.pi / 2)
    else:
        die = dice[rng.integers(len(dice))]
        picture, symbol = run.scenes.picture(die["scene"]), int(die["symbol"])
        centre, axes = die["centre"] + die["projection"][:, 2] / 2, die["projection"][:, :2]
    # Characters come in all four quarter turns, each a class. Any other symbol has one angle of its own.
    quarter = int(rng.integers(4)) if symbol in _CHARACTERS else 0
    own_angle = 0 if symbol < _CHARACTERS.stop else symbol * (np.pi / 2 if symbol % 7 else 1)
    axes = axes @ turn(quarter * np.pi / 2 + own_angle)
    # As far off as the pose network and the steps between taught angles leave a face.
    askew = turn(rng.normal(0, 0.07)) @ (np.eye(2) + rng.normal(0, 0.03, (2, 2))) * np.exp(rng.normal(0, 0.05))
    face = warp(picture, centre + axes @ rng.normal(0, 0.03, 2), axes @ askew * FACE_SPAN, FACE_SIDE)
    ink = face[..., 3] / np.float32(255) if face.shape[2] == 4 else np.full(face.shape[:2], np.nan, np.float32)
    face = recoloured(rng, np.ascontiguousarray(face[..., :3]))
    if rng.random() < 0.15:
        face = cv2.bitwise_not(face)
    return face, ink, symbol, quarter


def train(run: Run, steps: int, pose: Pose) -> Symbol:
    owners = torch.tensor(
        [symbol for symbol in range(glyphs.count()) for _ in range(4 if symbol in _CHARACTERS else 1)]
    )
    network, ideals = Symbol(), nn.Linear(EMBEDDING, len(owners), bias=False)
    dice, photographed = run.scenes.dice[run.scenes.dice["seen"] > 0.9], _photographed(run, pose)

    def loss(rng: Generator) -> Tensor:
        examples = [_example(run, rng, dice, photographed) for _ in range(_BATCH)]
        faces, ink, symbols, quarters = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        vectors, logits = network(faces)
        likeness = vectors @ F.normalize(ideals.weight).T
        classes = torch.searchsorted(owners, symbols) + quarters
        right = F.one_hot(classes, len(owners))
        turned = (owners == symbols[:, None]) & (right == 0)  # An 8 upside down is no mistake.
        naming = F.cross_entropy(_SHARPNESS * (likeness - _MARGIN * right - 2 * turned), classes)
        inking = F.binary_cross_entropy_with_logits(logits, ink.nan_to_num(), reduction="none") * ~ink.isnan()
        return naming + 12 * inking.mean()

    fit(run, "symbol", nn.ModuleList([network, ideals]), loss, steps)
    return network
