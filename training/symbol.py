"""Trains the symbol network, which learns what "the same symbol" means."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional as F

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import FACE_SIDE, FACE_SPAN, turn, warp

from . import glyphs
from .fitting import Training, fit, recoloured
from .networks import EMBEDDING, SymbolNet

_BATCH = 96
_LOGIT_SCALE, _MARGIN = 20.0, 0.2
_CHARACTERS = range(len(glyphs.PIPS), len(glyphs.PIPS) + len(glyphs.CHARACTERS))


def _own_angle(symbol: int, quarter: int) -> float:
    """Characters come in all four quarter turns, each a class. Any other symbol has one angle of its own."""
    return quarter * np.pi / 2 + (0 if symbol < _CHARACTERS.stop else symbol * (np.pi / 2 if symbol % 7 else 1))


def _example(training: Training, rng: Generator, dice: Array) -> tuple[Picture, Array, int, int]:
    photo = training.photos[rng.integers(len(training.photos))]
    if photo.tops and rng.random() < 0.14:
        top = photo.tops[rng.integers(len(photo.tops))]
        picture, centre, axes, symbol = photo.picture, top.centre, top.axes, top.symbol
        if symbol < len(glyphs.PIPS):
            axes = axes @ turn(rng.integers(4) * np.pi / 2)
    else:
        die = dice[rng.integers(len(dice))]
        picture, symbol = training.scenes.picture(die["scene"]), int(die["symbol"])
        centre, axes = die["centre"] + die["projection"][:, 2] / 2, die["projection"][:, :2]
    quarter = int(rng.integers(4)) if symbol in _CHARACTERS else 0
    axes = axes @ turn(_own_angle(symbol, quarter))
    # As far off as the pose network and the steps between taught angles leave a face.
    askew = turn(rng.normal(0, 0.07)) @ (np.eye(2) + rng.normal(0, 0.04, (2, 2))) * np.exp(rng.normal(0, 0.05))
    face = warp(picture, centre + axes @ rng.normal(0, 0.035, 2), axes @ askew * FACE_SPAN, FACE_SIDE)
    ink = face[..., 3] / np.float32(255) if face.shape[2] == 4 else np.full(face.shape[:2], np.nan, np.float32)
    face = recoloured(rng, np.ascontiguousarray(face[..., :3]))
    if rng.random() < 0.15:
        face = cv2.bitwise_not(face)
    return face, ink, symbol, quarter


def _plainly_drawn(rng: Generator, symbol: int, quarter: int) -> Picture:
    axes = turn(_own_angle(symbol, quarter)) * glyphs.SIDE * FACE_SPAN
    soft = cv2.GaussianBlur(glyphs.face(rng, symbol), (0, 0), 1)
    return cv2.cvtColor(warp(soft, np.full(2, (glyphs.SIDE - 1) / 2), axes, FACE_SIDE), cv2.COLOR_GRAY2BGR)


def train(training: Training, steps: int) -> SymbolNet:
    classes = [(symbol, way) for symbol in range(glyphs.count()) for way in range(4 if symbol in _CHARACTERS else 1)]
    owners = torch.tensor([symbol for symbol, _ in classes])
    network, prototypes = SymbolNet(), nn.Linear(EMBEDDING, len(owners), bias=False)
    dice = training.scenes.dice[training.scenes.dice["seen"] > 0.9]
    training.start("symbol", network, lambda rng: _example(training, rng, dice)[0])
    if training.earlier:  # The file has no class prototypes, and random ones would undo what the network knows.
        rng = np.random.default_rng(training.seed)
        with torch.no_grad():
            drawn = np.stack([_plainly_drawn(rng, *each) for each in classes])
            prototypes.weight.copy_(network(torch.from_numpy(drawn))[0])

    def loss(rng: Generator) -> Tensor:
        examples = [_example(training, rng, dice) for _ in range(_BATCH)]
        faces, ink, symbols, quarters = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        vectors, logits = network(faces)
        likeness = vectors @ F.normalize(prototypes.weight).T
        answers = torch.searchsorted(owners, symbols) + quarters
        right = F.one_hot(answers, len(owners))
        turned = (owners == symbols[:, None]) & (right == 0)  # An 8 upside down is no mistake.
        naming = F.cross_entropy(_LOGIT_SCALE * (likeness - _MARGIN * right - 2 * turned), answers)
        inking = F.binary_cross_entropy_with_logits(logits, ink.nan_to_num(), reduction="none") * ~ink.isnan()
        return naming + 12 * inking.mean()

    fit(training, "symbol", nn.ModuleList([network, prototypes]), loss, steps)
    return network
