"""Why a die is unsure, and what is wrong with the picture that it is in."""

from enum import StrEnum

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Picture

_MIDDLE = np.s_[22:-22, 22:-22]
_BARE_TABLE = 0.57
"""A table is this much darker than the brightest part of a die."""


class Doubt(StrEnum):
    """The reasons for doubt, in the order in which they cause one another. The first is the one to mend."""

    OUT_OF_VIEW = "out of view"
    SHAKING = "shaking"
    DARK = "dark"
    NOISY = "noisy"
    BLURRED = "blurred"
    HIDDEN = "hidden"
    COCKED = "cocked"
    GLARE = "glare"
    UNKNOWN_FACE = "unknown face"
    TWO_FACES = "two faces"
    COLOUR = "colour"
    HARDLY_A_DIE = "hardly a die"
    CAMERA_MOVED = "camera moved"


PICTURE_FLAWS = frozenset({Doubt.OUT_OF_VIEW, Doubt.DARK, Doubt.NOISY, Doubt.BLURRED, Doubt.GLARE})


def flaws_of(picture: Picture, crops: list[Picture]) -> list[Doubt]:
    """What spoils the picture, judged by the standard `crops` of the things in it that matter."""
    middles = [crop[_MIDDLE] for crop in crops]
    sample = picture[::6, ::6]
    brightest = np.percentile(np.vstack(middles), 97) if crops else np.percentile(sample, 97) / _BARE_TABLE
    found = {
        Doubt.DARK: brightest < thresholds.DARK,
        Doubt.NOISY: _grain(picture) > thresholds.NOISY * sample.mean(),
        Doubt.BLURRED: bool(crops) and sharpness(crops) < thresholds.BLURRED,
    }
    return [doubt for doubt, is_so in found.items() if is_so]


def sharpness(crops: list[Picture]) -> float:
    return float(np.median([_sharpness(crop[_MIDDLE]) for crop in crops]))


def is_smeared(crops: list[Picture]) -> bool:
    """Whether the crops are so blurred that the finder begins to miss dice."""
    return bool(crops) and max(_sharpness(crop[_MIDDLE]) for crop in crops) < thresholds.SMEARED


def _grain(picture: Picture) -> float:
    """The usual step between near neighbours. Edges are too few to count."""
    return float(np.median(cv2.absdiff(picture[::6, :-2], picture[::6, 2:])))


def _sharpness(middle: Picture) -> float:
    """The steepest slopes, as a share of the contrast."""
    soft = cv2.GaussianBlur(middle.astype(np.float32), (0, 0), 0.8)
    slopes = np.hypot(*np.gradient(soft, axis=(0, 1)))
    contrast = np.ptp(np.percentile(soft, (1, 99), axis=(0, 1)), axis=0).max() + 1
    return float(np.percentile(slopes.max(axis=2), 98) / contrast)
