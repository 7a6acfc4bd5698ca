"""A hand and forearm, and laying flat things over a picture."""

import cv2
import numpy as np

from mackenzie_simulation.dice import Paint
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import turn

_DRAWN_EDGE = 16
_PALM = np.array([90, 110])


def lay(picture: Picture, sprite: Array, centre: Array, axes: Array, height: float = 0.0) -> None:
    """Lays a sprite with an alpha channel at `centre`, mapped by the 2×2 `axes`, its shadow `height` pixels off."""
    half = np.array(sprite.shape[1::-1]) / 2
    reach = np.abs(axes) @ half + 3 * height + 2
    limits = picture.shape[1::-1]
    start = np.clip(centre - reach, 0, limits).astype(int)
    stop = np.clip(centre + reach, 0, limits).astype(int)
    patch = picture[start[1] : stop[1], start[0] : stop[0]]
    if not patch.size:
        return
    matrix = np.column_stack([axes, centre - start - axes @ half])
    placed = cv2.warpAffine(sprite, matrix, patch.shape[1::-1])
    alpha = placed[..., 3].astype(np.float32) / 255
    if height:
        offset = np.array([[1.0, 0, height], [0, 1, height]])
        shadow = cv2.blur(cv2.warpAffine(alpha, offset, patch.shape[1::-1]), (2 * round(height) + 1,) * 2)
        patch[:] = patch * (1 - 0.35 * shadow[..., None])
    patch[:] = cv2.blendLinear(np.ascontiguousarray(placed[..., :3]), patch, alpha, 1 - alpha)


def hand(skin: Paint = (125, 150, 205), spread: float = 0.15, roundness: float = 0.35) -> Array:
    """A sprite with the fingers upwards."""
    mask = np.zeros((560, 180), np.uint8)
    cv2.ellipse(mask, tuple(_PALM), (40, 44), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    cv2.line(mask, tuple(_PALM), (90, 560), (255,), 54, cv2.LINE_AA)
    tips = []
    for place, length in (-1.5, 58), (-0.5, 68), (0.5, 64), (1.5, 48), (-2.0, 0):
        root = _PALM + np.array([place * 19, -28 if length else 12])
        tips.append((root + (turn(place * spread) @ (0, -length) if length else (-34, -30))).astype(int))
        cv2.line(mask, tuple(root.astype(int)), tuple(tips[-1]), (255,), 16, cv2.LINE_AA)
    depth = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / 8, 1)
    body = np.array(skin) * (1 - roundness + roundness * np.sqrt(depth))[..., None]
    for tip in tips:
        cv2.ellipse(body, tuple(tip), (4, 6), 0, 0, 360, [min(255, part * (1 + roundness / 2)) for part in skin], -1)
    return np.dstack([body.astype(np.uint8), mask])


def draw_hand(picture: Picture, sprite: Array, palm: Array, die_size: float, angle: float = 0.0) -> None:
    axes = turn(angle) * die_size / _DRAWN_EDGE
    lay(picture, sprite, palm + axes @ (np.array(sprite.shape[1::-1]) / 2 - _PALM), axes, die_size / 5)
