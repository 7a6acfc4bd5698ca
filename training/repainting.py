"""Paints other symbols over the pips in the photographs, so that a real die need not have pips."""

import cv2
import numpy as np
import torch
from numpy.random import Generator

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import POSE_SIDE, POSE_SPAN, turn, warp

from . import glyphs
from .networks import PoseNet
from .photos import Photo, Top
from .scenes import ink_for

_CLEAR_ANGLE = 0.6
_OFFSETS = np.abs(np.mgrid[: glyphs.SIDE, : glyphs.SIDE] / (glyphs.SIDE - 1) - 0.5)
_FLAT = np.clip((0.47 - (_OFFSETS**3).sum(axis=0) ** (1 / 3)) / 0.05, 0, 1).astype(np.float32)
"""The part of a top face that is painted over. Its rounded edges stay as they were photographed."""


def with_tops(photo: Photo, pose: PoseNet) -> Photo:
    """The labels say the pips but not how the top lies, so a pose network says that."""
    tops = []
    for x, y, size, pips in photo.dice[photo.dice[:, 3] > 0]:
        crop = warp(photo.picture, np.array([x, y]), np.eye(2) * size * POSE_SPAN, POSE_SIDE)
        with torch.no_grad():
            _, _, dx, dy, a, b, c, _, _, cos, sin = pose(torch.from_numpy(crop[None]))[0].tolist()
        if np.hypot(cos, sin) > _CLEAR_ANGLE:
            axes = size * np.array([[a + 1, b], [b, c + 1]]) @ turn(np.arctan2(sin, cos) / 4)
            tops.append(Top(np.array([x + dx * size, y + dy * size]), axes, int(pips) - 1))
    return Photo(photo.picture, photo.dice, tuple(tops))


def repainted(rng: Generator, photo: Photo) -> Photo:
    picture, tops = photo.picture.copy(), []
    for top in photo.tops:
        symbol = glyphs.pick(rng, rng.choice(["drawings", "icons", "letters"], p=[0.5, 0.35, 0.15]))
        tops.append(Top(top.centre, top.axes @ turn(rng.integers(4) * np.pi / 2), symbol))
        _paint(rng, picture, tops[-1])
    return Photo(picture, photo.dice, tuple(tops))


def _paint(rng: Generator, picture: Picture, top: Top) -> None:
    bare = _without_pips(warp(picture, top.centre, top.axes, glyphs.SIDE))
    ink = np.array(ink_for(rng, tuple(np.median(bare, axis=(0, 1)))), np.float32)
    face: Array = bare + glyphs.face(rng, top.symbol)[..., None] / np.float32(255) * (ink - bare)
    size = float(np.linalg.norm(top.axes, 2))
    face = cv2.GaussianBlur(face, (0, 0), rng.uniform(0.4, 0.8) * glyphs.SIDE / size)
    start = np.maximum(top.centre - size, 0).astype(int)
    patch = picture[start[1] : start[1] + int(2 * size), start[0] : start[0] + int(2 * size)]
    step = top.axes / glyphs.SIDE
    matrix = np.column_stack([step, top.centre - start - step.sum(axis=1) * (glyphs.SIDE - 1) / 2])
    cover = cv2.warpAffine(_FLAT, matrix, patch.shape[1::-1])[..., None]
    laid = cv2.warpAffine(face, matrix, patch.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    patch[:] = np.clip(patch + cover * (laid + rng.normal(0, 1.5, cover.shape) - patch), 0, 255)


def _without_pips(face: Picture) -> Array:
    """The paint alone, with its own shading."""
    gaps = np.abs(face - np.median(face[_FLAT == 1], axis=0)).sum(axis=2)
    paint = ((gaps <= np.percentile(gaps[_FLAT == 1], 55)) * _FLAT + 1e-4).astype(np.float32)
    spread = cv2.GaussianBlur(face * paint[..., None], (0, 0), 6)
    return np.asarray(spread / cv2.GaussianBlur(paint, (0, 0), 6)[..., None])
