"""How the networks' inputs are cut from a picture. Training and reading share this, so that they cannot differ."""

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture

FINDER_EDGE = 14.0
"""A die's edge, in pixels, in the picture that the finder is given."""
FINDER_STRIDE = 4
POSE_SIDE, POSE_SPAN = 48, 2.2
"""The pose network's input: its pixels, and how many die edges they cover."""
FACE_SIDE, FACE_SPAN = 32, 1.0
CROP_SIDE, CROP_EDGE = 104, 40.0
CROP_CENTRE = np.full(2, (CROP_SIDE - 1) / 2)
_WORTH_HALVING = 1.7


def turn(angle: float) -> Array:
    """The 2×2 matrix that turns by `angle` radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


def warp(picture: Picture, centre: Array, axes: Array, side: int) -> Picture:
    """The square of `side` pixels around `centre`, whose whole width and height are the columns of `axes`."""
    step = axes / side
    matrix = np.column_stack([step, centre - step.sum(axis=1) * (side - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def shrink(picture: Picture, scale: float) -> Picture:
    """Resizes without aliasing. Halving is several times faster than averaging by any other factor."""
    height, width = picture.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    while picture.shape[1] >= _WORTH_HALVING * size[0] and min(picture.shape[:2]) > 1:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return picture if picture.shape[1::-1] == size else cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)


def cut(picture: Picture, centre: Array, size: float) -> Picture:
    """The standard crop of a die: all that later stages see of it, and what a profile keeps."""
    reach = size * CROP_SIDE / CROP_EDGE
    start = np.maximum(centre - reach * 0.6, 0).astype(int)
    stop = (centre + reach * 0.6).astype(int) + 2
    region, centre = picture[start[1] : stop[1], start[0] : stop[0]], centre - start
    while reach > _WORTH_HALVING * CROP_SIDE and min(region.shape[:2]) > 1:
        region, centre, reach = cv2.pyrDown(region), centre / 2, reach / 2
    return warp(region, centre, np.eye(2) * reach, CROP_SIDE)
