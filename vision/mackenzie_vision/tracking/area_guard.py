"""Keeps marked areas on their places of the table when the camera moves."""

from collections.abc import Collection

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import shrink
from mackenzie_vision.tracking.registration import KEYFRAME_SIDE, Keyframe, find_move

_LEAST_MOVE = 0.001
"""Of the picture's longer side. Noise feigns smaller moves, and each would have the rows read anew."""


def anchor_of(picture: Picture) -> Picture:
    """The copy that is stored with the areas, by which they are found again."""
    return shrink(picture, KEYFRAME_SIDE / max(picture.shape[:2]))


class AreaGuard:
    def __init__(self, outlines: dict[str, Array], anchor: Picture, rows: Collection[str] = ()) -> None:
        """The outlines are in pixels of `anchor`, a picture of the table. Cards lie in those that are `rows`."""
        self.whole = outlines
        self.outlines = outlines
        """The same, but a row ends at the picture's edge as long as some of each card must still be in view."""
        self.lost = False
        """The camera has moved, and the areas cannot be found in its picture."""
        self._rows = rows
        self._anchor = Keyframe(anchor)
        self._anchor.textured = self._anchor.contrast > 2 * thresholds.TEXTURE  # More than noise could give.

    def follow(self, latest: Keyframe) -> float:
        """Returns by how many pixels the areas have moved. A few things on a plain table are not enough for that."""
        if not self.whole:
            return 0
        picture, move = latest.picture, find_move(self._anchor, latest)
        self.lost = move is None
        reshaped = picture.shape != self._anchor.picture.shape
        distance = move.distance(picture) if move and (reshaped or move.support > thresholds.LEAST_SUPPORT) else 0
        if move is None or not (reshaped or distance > _LEAST_MOVE * max(picture.shape)):
            return 0
        self._anchor = latest
        self.whole = {name: move.of(corners) for name, corners in self.whole.items()}
        trimmed = {name: _trimmed(self.whole[name], picture) for name in self._rows if name in self.whole}
        self.outlines = self.whole | trimmed
        return distance


def _trimmed(row: Array, picture: Picture) -> Array:
    """The part of a row that is in the picture. One that has lost too much stays whole, and so counts as cut off."""
    size, outline = np.array(picture.shape[1::-1]), row.astype(np.float32)
    centre, sides, angle = cv2.minAreaRect(outline)
    along, across = thresholds.ROW_IN_VIEW
    needed = np.multiply(sides, (along, across) if sides[0] > sides[1] else (across, along))
    middle = cv2.boxPoints((centre, needed.tolist(), angle))
    if ((row >= 0) & (row <= size)).all() or not ((middle >= 0) & (middle <= size)).all():
        return row
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * size.astype(np.float32)
    return cv2.intersectConvexConvex(cv2.convexHull(outline), frame)[1].reshape(-1, 2).astype(float)
