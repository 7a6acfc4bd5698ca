"""Invented pictures for dice: large and dense like an engraved head, or made of many small marks."""

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_simulation.surfaces import clouds
from mackenzie_vision.arrays import Array

_CANVAS = 128
_RADII = np.hypot(*(np.mgrid[:_CANVAS, :_CANVAS] - _CANVAS / 2)) / _CANVAS * 2


def engraving(rng: Generator, icons: list[Array], side: int) -> Array:
    """A filled outline with lines cut into it, or the lines alone."""
    body = _outline(rng, icons)
    lines = _lines(rng, icons)
    rim = body & ~cv2.erode(body.view(np.uint8), np.ones((9, 9), np.uint8)).view(bool)
    inked = body & ~lines if rng.random() < 0.7 else rim | (body & lines)
    return cv2.resize(inked.astype(np.uint8) * 255, (side, side), interpolation=cv2.INTER_AREA)


def marks(rng: Generator, icons: list[Array], side: int) -> Array:
    """Rows of one small mark, as on a playing card."""
    counts = rng.integers(1, 5, rng.integers(2, 5))
    size = int(rng.uniform(0.55, 0.95) * _CANVAS / max(counts.max(), len(counts), 3))
    mark: Array = cv2.resize(icons[rng.integers(len(icons))], (size, size), interpolation=cv2.INTER_AREA)
    mark = np.asarray(cv2.dilate(mark, np.ones((3, 3), np.uint8)), np.uint8)
    mask = np.zeros((_CANVAS, _CANVAS), np.uint8)
    spare, width = _CANVAS - size, rng.uniform(0.65, 1)
    for row, count in enumerate(counts):
        left = int(spare * (0.5 + width * (row / (len(counts) - 1) - 0.5)))
        for place in range(count):
            top = int(spare * (0.5 + (place - (count - 1) / 2) / max(counts.max() - 1, 1)))
            mask[top : top + size, left : left + size] |= mark
    return cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)


def _enlarged(rng: Generator, icons: list[Array]) -> Array:
    spin = cv2.getRotationMatrix2D((_CANVAS / 2, _CANVAS / 2), rng.uniform(0, 360), rng.uniform(0.8, 1.1))
    return cv2.warpAffine(cv2.resize(icons[rng.integers(len(icons))], _RADII.shape), spin, _RADII.shape)


def _outline(rng: Generator, icons: list[Array]) -> Array:
    ragged = _RADII + rng.uniform(0.08, 0.25) * clouds(rng, _CANVAS, _CANVAS, rng.uniform(14, 40))[..., 0]
    if rng.random() < 0.5:
        return np.asarray((ragged < 0.85) & (_RADII < 1.1))
    figure = cv2.morphologyEx(_enlarged(rng, icons), cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8)) > 128
    return np.asarray((figure | (ragged < 0.5)) & (_RADII < 1.1))


def _lines(rng: Generator, icons: list[Array]) -> Array:
    stroke = int(rng.integers(3, 8))
    edges = cv2.morphologyEx(_enlarged(rng, icons), cv2.MORPH_GRADIENT, np.ones((stroke, stroke), np.uint8)) > 128
    folds = np.abs(clouds(rng, _CANVAS, _CANVAS, rng.uniform(10, 26), rng.uniform(1, 3))[..., 0]) < rng.uniform(
        0.1, 0.4
    )
    patches = clouds(rng, _CANVAS, _CANVAS, 40)[..., 0]
    return np.asarray((edges & (patches > rng.uniform(-1.5, 0))) | (folds & (patches < rng.uniform(-0.3, 1.5))))
