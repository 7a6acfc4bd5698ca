"""How sharp the camera's picture is, for a player who is aiming it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Picture, Point
from mackenzie_vision.crops import cut, shrink
from mackenzie_vision.dice.doubts import sharpness

_DICE_ACROSS = 24
"""Where no die is known, the picture is taken to be this many dice wide."""
_PLACES = 3
_MARGIN = 18
_LEAST_CONTRAST = 25
"""Grey levels. A plainer picture has no edge to judge by."""
_EMPTY, _FULL = 0.04, 0.23
"""The sharpness at the two ends of the meter."""

DiePosition = tuple[Point, float]
"""A die's centre and edge."""


class Sharpness(StrEnum):
    SHARP = "sharp"
    BLURRED = "blurred"
    UNKNOWN = "unknown"
    """Nothing is sharp, but no die is known either: the edges of an empty tray may be soft."""


@dataclass(frozen=True)
class Focus:
    level: float
    """The meter's reading, from 0 for blurred to 1 for sharp."""
    verdict: Sharpness
    close_up: Picture
    """An enlargement of the first place that was judged."""


def focus_of(picture: Picture, dice: Sequence[DiePosition] = ()) -> Focus | None:
    """The sharpness at the dice, or else at the places with most contrast. None for a plain picture."""
    height, width = picture.shape[:2]  # The dice may be from before the camera was turned.
    dice = [((x, y), size) for (x, y), size in dice if 0 <= x < width and 0 <= y < height]
    crops = [cut(picture, np.array(centre), size) for centre, size in dice[:_PLACES] or _most_contrast(picture)]
    if not crops:
        return None
    measured = sharpness(crops)
    level = float(np.clip((measured - _EMPTY) / (_FULL - _EMPTY), 0, 1))
    verdict = Sharpness.SHARP if measured >= thresholds.BLURRED else Sharpness.BLURRED if dice else Sharpness.UNKNOWN
    return Focus(level, verdict, close_up(crops[0]))


def close_up(crop: Picture) -> Picture:
    """A die's standard crop, with less of the table around it."""
    return crop[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]


def _most_contrast(picture: Picture) -> list[DiePosition]:
    size, cell = max(picture.shape[:2]) / _DICE_ACROSS, 6
    small = shrink(picture, cell / size)
    contrast = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((cell, cell), np.uint8)).max(axis=2)
    contrast = cv2.blur(contrast, (cell, cell))
    positions: list[DiePosition] = []
    for _ in range(_PLACES):
        _least, most, _where, (x, y) = cv2.minMaxLoc(contrast)
        if most >= _LEAST_CONTRAST:
            positions.append(((x * size / cell, y * size / cell), size))
            cv2.circle(contrast, (x, y), 2 * cell, (0,), -1)
    return positions
