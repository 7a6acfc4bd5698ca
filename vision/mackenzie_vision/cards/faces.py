"""A card's face: its picture, straightened to one size, and the plain measures of it."""

from functools import cache

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.outlines import side_lengths

WIDTH, HEIGHT = 160, 224
"""Every card is straightened to this, whatever its real shape."""
CORNERS = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32) - 0.5
INSIDE = np.pad(np.ones((HEIGHT - 2 * thresholds.RIM, WIDTH - 2 * thresholds.RIM), bool), thresholds.RIM)
"""The face without its rim."""
_ALIASING_LENGTH = 1.5 * HEIGHT
"""A longer card is halved first, since a warp skips pixels."""


def to_face(corners: Array) -> Array:
    """The homography from the picture to the face."""
    return cv2.getPerspectiveTransform(corners.astype(np.float32), CORNERS)


def cut_out(picture: Picture, corners: Array, share: float = thresholds.SEARCH_ROOM) -> tuple[Picture, Array]:
    """The part of the picture with a card and a `share` of its size around it, and the place where that starts."""
    room, last = np.ptp(corners, axis=0) * share, np.array(picture.shape[1::-1]) - 1
    start = np.clip(corners.min(axis=0) - room, 0, last).astype(int)
    stop = np.clip(corners.max(axis=0) + room, 0, last).astype(int) + 2
    return picture[start[1] : stop[1], start[0] : stop[0]], start


def straightened(picture: Picture, corners: Array, margin: int = 0) -> Picture:
    region, start = cut_out(picture, corners, 0.15)
    corners = corners - start
    while side_lengths(corners).max() > _ALIASING_LENGTH:
        region, corners = cv2.pyrDown(region), corners / 2
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), CORNERS + margin)
    size = WIDTH + 2 * margin, HEIGHT + 2 * margin
    return cv2.warpPerspective(region, matrix, size, borderMode=cv2.BORDER_REPLICATE)


def in_view(picture: Picture, corners: Array) -> Array:
    """Which pixels of the face lie within the picture."""
    limits = np.array(picture.shape[1::-1])
    if ((corners >= 0) & (corners <= limits)).all():
        return np.ones((HEIGHT, WIDTH), bool)
    whole = np.ones(picture.shape[:2], np.uint8)
    return np.asarray(cv2.warpPerspective(whole, to_face(corners), (WIDTH, HEIGHT), flags=cv2.INTER_NEAREST) > 0)


def thumbnail(face: Picture) -> Array:
    """A unit vector of the card's coarse pattern, much the same in any light."""
    small = np.log(cv2.resize(face[12:-12, 10:-10], (17, 25), interpolation=cv2.INTER_AREA) + np.float32(15))
    # The root keeps one glaring spot from outweighing the rest.
    pattern = (small - cv2.blur(small, (7, 7))).ravel()
    pattern = np.sign(pattern) * np.sqrt(np.abs(pattern))
    return np.asarray(pattern / (np.linalg.norm(pattern) + 1e-6))


def contrast(face: Array) -> float:
    """The range from the darkest print to the palest, in grey levels."""
    grey = np.sort(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)[::3, ::3], axis=None)
    extremes = len(grey) // 300
    return float(grey[-1 - extremes]) - float(grey[extremes]) + 0.3 * float(grey.mean()) + 1


def paper(face: Picture) -> Array:
    """A mask of where the ground is pale, so that ink shows on it and a glint does not."""
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.medianBlur(grey, 15) > thresholds.PALE * np.percentile(grey[::3, ::3], 99))


@cache
def disc(diameter: int) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (diameter, diameter))


def grown(mask: Array, reach: int) -> Array:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), disc(2 * reach + 1)) > 0)


def shrunk(mask: Array, reach: int) -> Array:
    return ~grown(~mask, reach)


def beyond(one: Array, other: Array, near: Array) -> Array:
    """How far each pixel of `one` lies outside the range of those `near` it in `other`. Negative within it."""
    return np.asarray(np.maximum(one - cv2.dilate(other, near), cv2.erode(other, near) - one))
