"""Our own drawings of the four symbols. No training picture uses them.

Style 0 is the built-in profile's. Every other number gives other proportions, strokes and lettering.
"""

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_engine.dice import Face
from mackenzie_vision.arrays import Array

_CANVAS, _SIDE = 256, 96


def drawings(style: int) -> dict[Face, Array]:
    rng = np.random.default_rng([17, style])
    artists = {Face.FOOTPRINTS: _footprints, Face.HORSESHOE: _horseshoe, Face.JOURNAL: _journal, Face.NATIVE: _native}
    masks = {face: np.zeros((_CANVAS, _CANVAS), np.uint8) for face in artists}
    for face, draw in artists.items():
        draw(masks[face], rng)
    return {face: cv2.resize(mask, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) for face, mask in masks.items()}


def _oval(mask: Array, x: float, y: float, across: float, along: float, angle: float = 0, ink: int = 255) -> None:
    cv2.ellipse(mask, (round(x), round(y)), (round(across), round(along)), angle, 0, 360, (ink,), -1)


def _footprints(mask: Array, rng: Generator) -> None:
    apart, stride, width, barefoot = rng.uniform(28, 38), rng.uniform(8, 22), rng.uniform(17, 23), rng.random() < 0.5
    for side in -1, 1:
        x, y = 128 + side * apart, 128 + side * stride
        _oval(mask, x, y - 14, width, 34, side * 8)
        _oval(mask, x - side * 5, y + (30 if barefoot else 44), width * 0.72, 24 if barefoot else 16)
        for toe in range(4 * barefoot):
            _oval(mask, x + side * (toe * 12 - 12), y - 60 + toe**2 * 1.6, 7 - toe, 8 - toe)


def _horseshoe(mask: Array, rng: Generator) -> None:
    radii, gap, stroke = (
        (int(rng.uniform(50, 62)), int(rng.uniform(62, 72))),
        rng.uniform(32, 48),
        int(rng.uniform(18, 30)),
    )
    arc = cv2.ellipse2Poly((128, 126), radii, -90, int(gap), int(360 - gap), 4)
    cv2.polylines(mask, [np.array(arc)], False, (255,), stroke)
    for (x, y), side in (arc[0], 1), (arc[-1], -1):
        cv2.line(mask, (x, y), (x + side * int(stroke * 0.6), y - 6), (255,), int(stroke * 0.7))
    for x, y in arc[6 : -5 : int(rng.integers(8, 13))]:
        _oval(mask, x, y, 4, 4, ink=0)


def _journal(mask: Array, rng: Generator) -> None:
    stroke, height, slant = int(rng.uniform(10, 16)), int(rng.uniform(80, 108)), rng.uniform(0, 0.3)
    base = 128 + height // 2
    strokes = [
        [(42, base), (74, base - height), (106, base)],
        [(55, base - height // 3), (93, base - height // 3)],
        [(126, base - height), (126, base)],
        cv2.ellipse2Poly((145, base - 25), (19, 25), 0, 0, 360, 10),
        cv2.ellipse2Poly((200, base - 25), (19, 25), 0, 50, 310, 10),
    ]
    for points in map(np.array, strokes):
        points[:, 0] += (slant * (128 - points[:, 1])).astype(int)
        cv2.polylines(mask, [points.astype(np.int32)], False, (255,), stroke)


def _native(mask: Array, rng: Generator) -> None:
    profile = [
        (96, 96),
        (88, 124),
        (74, 146),
        (88, 152),
        (86, 166),
        (94, 186),
        (116, 186),
        (122, 206),
        (160, 200),
        (150, 120),
        (128, 96),
    ]
    cv2.fillPoly(mask, [(np.array(profile) + rng.normal(0, 2, (len(profile), 2))).astype(np.int32)], (255,))
    length = rng.uniform(24, 34)
    for angle in np.linspace(rng.uniform(-115, -85), rng.uniform(0, 50), rng.integers(3, 8)):
        reach = 34 + length * 0.7
        _oval(mask, 130 + reach * np.cos(np.radians(angle)), 124 + reach * np.sin(np.radians(angle)), length, 9, angle)
    cv2.line(mask, (90, 108), (156, 134), (0,), 7)
    _oval(mask, 103, 130, 5, 4, ink=0)
