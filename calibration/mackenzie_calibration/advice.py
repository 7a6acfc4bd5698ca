"""What is wrong with the camera's picture."""

from enum import StrEnum

import cv2
import numpy as np

from mackenzie_vision.arrays import Picture
from mackenzie_vision.finding import Find
from mackenzie_vision.reader import SMALLEST_DIE

_TABLE_WIDTH = 45
"""Die edges, about 70 cm."""


class Flaw(StrEnum):
    DARK = "dark"
    BLURRED = "blurred"
    GLARE = "glare"
    SMALL = "small"
    STEEP = "steep"


def flaws(picture: Picture, dice: list[Find]) -> list[Flaw]:
    sample = picture[::6, ::6]
    tops = [die.pose.face() for die in dice]
    found = {
        Flaw.DARK: np.percentile(np.vstack(tops) if tops else sample, 97) < (70 if tops else 40),
        Flaw.GLARE: (sample.min(axis=2) > 248).mean() > 0.02
        or sum((top.min(axis=2) > 245).mean() > 0.5 for top in tops) > 1,
    }
    if dice:
        found[Flaw.SMALL] = np.median([die.size for die in dice]) < SMALLEST_DIE * 0.95
        found[Flaw.BLURRED] = not found[Flaw.SMALL] and np.median([_sharpness(die.pose.crop) for die in dice]) < 0.135
        found[Flaw.STEEP] = np.hypot(*np.median([die.pose.lean for die in dice], axis=0)) > 0.62
    return [flaw for flaw in Flaw if found.get(flaw)]


def covers_whole_table(picture: Picture, dice: list[Find]) -> bool:
    """The view is wide enough for banks and card rows, and dice and cards can still be read in it."""
    wide = max(picture.shape[:2]) / np.median([die.size for die in dice]) >= _TABLE_WIDTH
    return bool(wide) and not {Flaw.SMALL, Flaw.BLURRED}.intersection(flaws(picture, dice))


def _sharpness(crop: Picture) -> float:
    """The steepest slopes, as a share of the contrast."""
    middle = cv2.GaussianBlur(crop[22:-22, 22:-22].astype(np.float32), (0, 0), 0.8)
    slopes = np.hypot(*np.gradient(middle, axis=(0, 1)))
    return float(
        np.percentile(slopes.max(axis=2), 98) / (np.ptp(np.percentile(middle, (1, 99), axis=(0, 1)), axis=0).max() + 1)
    )
