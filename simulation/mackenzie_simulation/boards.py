"""Invented camp boards and box lids. A board has what misleads a reader: fields, frames, text and symbols."""

from collections.abc import Mapping

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_engine.dice import Bank, Colour, Die, Face
from mackenzie_simulation.surfaces import any_colour, cloth, clouds, shaded
from mackenzie_vision.arrays import Array, Picture

_EDGE = 48
"""Pixels of a sprite for a die's edge."""
BOARD = np.array([25, 12.5])
"""400 × 200 mm, in die edges."""
_LANDS = (92, 150, 128), (120, 176, 196), (88, 132, 96), (150, 190, 205)
_CARDBOARDS = (112, 148, 176), (205, 212, 216), (150, 160, 165), (70, 84, 104)
_WORDS = "Fort Mandan", "Great Falls", "Camp", "Missouri", "1804", "Portage", "Three Forks", "Yellowstone", "Rest"
_FONTS = cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_COMPLEX, cv2.FONT_HERSHEY_SCRIPT_COMPLEX
_PAPER, _INK = (205, 225, 235), (40, 48, 62)


def board(rng: Generator, symbols: Mapping[Face, Array], upper: Bank) -> Array:
    """A river parts the two banks. Each is printed with the `symbols` of the dice that are spent there."""
    width, height = (BOARD * _EDGE).astype(int).tolist()
    shade = sum(depth * clouds(rng, width, height, grain, channels=3) for grain, depth in ((170, 0.09), (9, 0.03)))
    land = shaded(_LANDS[rng.integers(len(_LANDS))], np.asarray(shade))
    _paint_fields(rng, land)
    _paint_river(rng, land)
    _paint_woods(rng, land)
    for word in rng.choice(_WORDS, rng.integers(3, 8), replace=False):
        x, y = rng.integers((20, 50), (width - 220, height - 20)).tolist()
        ink = _INK if rng.random() < 0.7 else _PAPER
        cv2.putText(land, word, (x, y), _FONTS[rng.integers(len(_FONTS))], rng.uniform(0.6, 1.2), ink, 2, cv2.LINE_AA)
    for half, bank in enumerate((upper, upper.other)):
        x, y = rng.integers((40, 30), (width - 200, height // 2 - 130)).tolist()
        for place, face in enumerate(face for face in Face if Die(Colour.GREY, face).bank is bank):
            _paint_symbol(land, symbols[face], x + 70 * place, y + half * (height // 2 + 50), framed=rng.random() < 0.5)
    cv2.rectangle(land, (0, 0), (width - 1, height - 1), any_colour(rng, 0.5), int(rng.integers(1, 26)))
    return cv2.cvtColor(land, cv2.COLOR_BGR2BGRA)


def lid(rng: Generator, size: Array) -> Array:
    """The inside of a box lid of that `size` in die edges, with the shadow of its walls."""
    width, height = (size * _EDGE).astype(int).tolist()
    inside = cloth(rng, width, height, _CARDBOARDS[rng.integers(len(_CARDBOARDS))], 0.012)
    wall, corner = int(rng.integers(8, 22)), (width - 1, height - 1)
    light = cv2.blur(cv2.rectangle(np.ones((height, width), np.float32), (0, 0), corner, (0.7,), 4 * wall), (41, 41))
    inside = cv2.rectangle((inside * light[..., None]).astype(np.uint8), (0, 0), corner, any_colour(rng), 2 * wall)
    return cv2.cvtColor(inside, cv2.COLOR_BGR2BGRA)


def _paint_fields(rng: Generator, land: Picture) -> None:
    fields = land.copy()
    for _ in range(rng.integers(6, 20)):
        middle, size = rng.uniform(0, land.shape[1::-1]), rng.uniform(40, 190, 2)
        corners = cv2.boxPoints((tuple(middle), tuple(size), rng.normal(0, 12))).astype(np.int32)
        cv2.fillPoly(fields, [corners], any_colour(rng, 0.6, 90), cv2.LINE_AA)
        cv2.polylines(fields, [corners], True, _INK, 2, cv2.LINE_AA)
    cv2.addWeighted(fields, 0.55, land, 0.45, 0, land)


def _paint_river(rng: Generator, land: Picture) -> None:
    height, width = land.shape[:2]
    along = np.arange(-20, width + 40, 20)
    across = height / 2 + rng.uniform(15, 70) * np.sin(along / rng.uniform(90, 220) + rng.uniform(0, 7))
    course, breadth = np.column_stack([along, across]).astype(np.int32), int(rng.integers(40, 100))
    cv2.polylines(land, [course], False, (130, 175, 195), breadth + 14, cv2.LINE_AA)
    cv2.polylines(land, [course], False, rng.normal((178, 135, 80), 12).tolist(), breadth, cv2.LINE_AA)
    for start in rng.integers(len(course) - 3, size=25):
        ripple = course[start : start + 3] + np.array([0, rng.uniform(-0.4, 0.4) * breadth], np.int32)
        cv2.polylines(land, [ripple], False, (215, 195, 165), 1, cv2.LINE_AA)


def _paint_woods(rng: Generator, land: Picture) -> None:
    """Clumps of trees, tents and boulders."""
    for middle in rng.uniform(0, land.shape[1::-1], (rng.integers(5, 12), 2)):
        colour, corners = any_colour(rng, 0.7, 50), rng.choice([3, 3, 7])
        angles = np.arange(corners) * 2 * np.pi / corners
        for at in rng.normal(middle, 32, (rng.integers(2, 9), 2)):
            shape = (at + rng.uniform(9, 24) * np.column_stack([np.sin(angles), -np.cos(angles)])).astype(np.int32)
            cv2.fillPoly(land, [shape], colour, cv2.LINE_AA)
            cv2.polylines(land, [shape], True, _INK, 1, cv2.LINE_AA)


def _paint_symbol(land: Picture, symbol: Array, x: int, y: int, framed: bool) -> None:
    """As large as on a die."""
    if framed:
        cv2.rectangle(land, (x, y), (x + _EDGE, y + _EDGE), _PAPER, -1)
        cv2.rectangle(land, (x, y), (x + _EDGE, y + _EDGE), _INK, 2)
    ink = cv2.resize(symbol, (_EDGE, _EDGE), interpolation=cv2.INTER_AREA)[..., None] / 255
    patch = land[y : y + _EDGE, x : x + _EDGE]
    patch[:] = patch + ink * (np.array(_INK) - patch)
