"""Keeps marked areas on their places of the table when the camera moves, and says when an arm lies across them."""

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import shrink
from mackenzie_vision.tracking.motion import ScaledFrame
from mackenzie_vision.tracking.registration import KEYFRAME_SIDE, Keyframe, find_move

_ARM_MAP_SIDE = 240


def anchor_of(picture: Picture) -> Picture:
    """The copy that is stored with the areas, by which they are found again."""
    return shrink(picture, KEYFRAME_SIDE / max(picture.shape[:2]))


class AreaGuard:
    def __init__(self, outlines: dict[str, Array], anchor: Picture) -> None:
        """The outlines are in pixels of `anchor`, a picture of the table."""
        self.outlines = outlines
        self.lost = False
        """The camera has moved, and the areas cannot be found in its picture."""
        self._anchor = Keyframe(anchor)
        self._anchor.textured = self._anchor.contrast > 2 * thresholds.TEXTURE  # More than noise could give.
        self._bare: Picture | None = None
        self._bare_at = 0.0
        self._covered = np.zeros((1, 1), np.uint8)
        self._scale = 1.0

    def update(self, scaled: ScaledFrame) -> None:
        time, picture = scaled.frame.time, scaled.frame.picture
        self._scale = _ARM_MAP_SIDE / max(picture.shape)
        now = shrink(scaled.small, self._scale / scaled.scale)
        moved = self._follow_camera(picture) if self.outlines else False
        if self._bare is None or self._bare.shape != now.shape or moved or time - self._bare_at > thresholds.AWAY:
            self._bare = now
        arms = _reaching_in(now, self._bare)
        if scaled.quiet and not arms.any():
            self._bare = now
        if self._bare is now or not self._covered.any():
            self._bare_at = time
        self._covered = arms | cv2.resize(cv2.dilate(scaled.moving, np.ones((5, 5), np.uint8)), now.shape[1::-1])

    @property
    def is_reached_into(self) -> bool:
        return bool(self._covered.any())

    def is_clear(self, name: str) -> bool:
        """Whether that area is marked and in view, with no arm across it."""
        if self.lost or name not in self.outlines:
            return False
        corners = (self.outlines[name] * self._scale).round().astype(np.int32)
        inside = cv2.fillPoly(np.zeros_like(self._covered), [corners], (255,))
        in_view = cv2.countNonZero(inside) >= thresholds.AREA_IN_VIEW * cv2.contourArea(corners)
        return in_view and not self._covered[inside > 0].any()

    def _follow_camera(self, picture: Picture) -> bool:
        """Returns whether the areas have moved. A few things on a plain table are not enough to move them."""
        latest = Keyframe(picture)
        move = find_move(self._anchor, latest)
        self.lost = move is None
        reshaped = picture.shape != self._anchor.picture.shape
        if move is None or not (reshaped or (move.support > thresholds.LEAST_SUPPORT and move.distance(picture))):
            return False
        self.outlines = {name: move.of(corners) for name, corners in self.outlines.items()}
        self._anchor = latest
        return True


def _reaching_in(now: Picture, before: Picture) -> Array:
    """A mask of the large changes that touch the picture's edge."""
    change = np.log((now + np.float32(20)) / (before + np.float32(20)))
    change = np.abs(change - np.median(change[::4, ::4], axis=(0, 1))).max(axis=2)
    changed = cv2.morphologyEx((change > thresholds.OTHER_COLOUR).astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2)))
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3))))
    rim = np.unique(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))
    arms = [label for label in rim if label and boxes[label, cv2.CC_STAT_AREA] > thresholds.SMALLEST_ARM * changed.size]
    return cv2.dilate(np.isin(labels, arms).astype(np.uint8) * 255, np.ones((5, 5), np.uint8))
