"""What is wrong with the camera's picture."""

from enum import StrEnum

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Picture
from mackenzie_vision.dice.detection import Detection
from mackenzie_vision.dice.doubts import Doubt, flaws_of

_TABLE_WIDTH = 45
"""Die edges, about 70 cm."""


class Flaw(StrEnum):
    DARK = "dark"
    BLURRED = "blurred"
    GLARE = "glare"
    SMALL = "small"
    STEEP = "steep"


def flaws(picture: Picture, dice: list[Detection]) -> list[Flaw]:
    spoilt = flaws_of(picture, [die.pose.crop for die in dice])
    white_tops = sum(_burnt_out(die.pose.level_face) > 1 / 2 for die in dice)
    found = {
        Flaw.DARK: Doubt.DARK in spoilt,
        Flaw.GLARE: _burnt_out(picture[::6, ::6]) > thresholds.GLARE_SHARE or white_tops > 1,
    }
    if dice:
        found[Flaw.SMALL] = bool(np.median([die.size for die in dice]) < thresholds.SMALLEST_DIE * 0.95)
        found[Flaw.BLURRED] = not found[Flaw.SMALL] and Doubt.BLURRED in spoilt
        found[Flaw.STEEP] = np.hypot(*np.median([die.pose.lean for die in dice], axis=0)) > thresholds.STEEP
    return [flaw for flaw in Flaw if found.get(flaw)]


def covers_whole_table(picture: Picture, dice: list[Detection]) -> bool:
    """The view is wide enough for banks and card rows, and dice and cards can still be read in it."""
    wide = max(picture.shape[:2]) / np.median([die.size for die in dice]) >= _TABLE_WIDTH
    return bool(wide) and not {Flaw.SMALL, Flaw.BLURRED}.intersection(flaws(picture, dice))


def _burnt_out(picture: Picture) -> float:
    return float((picture.min(axis=2) > thresholds.BURNT_OUT).mean())
