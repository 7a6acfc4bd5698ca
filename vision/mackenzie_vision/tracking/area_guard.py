"""Whether marked areas can be trusted: the camera has not moved, and no arm lies across them."""

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.tracking.motion import ScaledFrame

_WIDTH = 240
_LEAST_ARM, _MOST_ARM = thresholds.ARM_SHARE


def anchor_of(picture: Picture) -> Picture:
    return cv2.resize(
        picture, (_WIDTH, round(_WIDTH * picture.shape[0] / picture.shape[1])), interpolation=cv2.INTER_AREA
    )


class AreaGuard:
    def __init__(self, outlines: list[Array], anchor: Picture | None) -> None:
        """Outlines are in units of the picture's width and height."""
        self.moved = False
        self._outlines, self._anchor = outlines, anchor
        self._bare: Picture | None = None
        self._bare_at = 0.0
        self._covered = np.zeros((1, 1), np.uint8)

    def update(self, scaled: ScaledFrame, time: float) -> None:
        now = anchor_of(scaled.small)
        if self._anchor is None:
            self._anchor = now
        self._anchor = cv2.resize(self._anchor, now.shape[1::-1])
        if self._bare is None or self._bare.shape != now.shape or time - self._bare_at > thresholds.ARM_PATIENCE:
            self._bare = now
        arms = _reaching_in(now, self._bare)
        if scaled.quiet and self._outlines:
            self.moved = self._has_moved(now, self._anchor, arms)
        if scaled.quiet and not arms.any():
            self._bare = now
        if self._bare is now or not self._covered.any():
            self._bare_at = time
        self._covered = arms | cv2.resize(cv2.dilate(scaled.moving, np.ones((5, 5), np.uint8)), now.shape[1::-1])

    @property
    def is_reached_into(self) -> bool:
        return bool(self._covered.any())

    def is_clear(self, outline: Array) -> bool:
        return not self.moved and not (self._covered & _filled([outline], self._covered.shape)).any()

    def _has_moved(self, now: Picture, anchor: Picture, arms: Array) -> bool:
        """Goes by the table between the areas, since what lies in them changes all the time."""
        fixed = cv2.erode(255 - _filled(self._outlines, now.shape), np.ones((3, 3), np.uint8)) > 0
        then, seen = (_pattern(picture) * fixed for picture in (anchor, now))
        reach = _WIDTH // 12
        shifts = cv2.matchTemplate(np.pad(seen, reach), then, cv2.TM_CCORR_NORMED)
        in_place, best = shifts[reach - 1 : reach + 2, reach - 1 : reach + 2].max(), shifts.max()
        if best > max(thresholds.SAME_PATTERN, thresholds.BETTER_ELSEWHERE * in_place):
            return True
        if in_place > thresholds.SAME_PATTERN or then.std() < thresholds.PLAIN_CLOTH:
            return False
        return self.moved or bool((arms > 0).mean() > _MOST_ARM or not arms.any())


def _filled(outlines: list[Array], shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillPoly(mask, [(outline * shape[1::-1]).round().astype(np.int32)], (255,))
    return mask


def _pattern(picture: Picture) -> Array:
    grey = np.log(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) + np.float32(20))
    return np.asarray(np.clip(cv2.GaussianBlur(grey, (0, 0), 0.7) - cv2.blur(grey, (7, 7)), -0.08, 0.08))


def _reaching_in(now: Picture, before: Picture) -> Array:
    """Large changes that touch the picture's edge."""
    change = np.log((now + np.float32(20)) / (before + np.float32(20)))
    change = np.abs(change - np.median(change[::4, ::4], axis=(0, 1))).max(axis=2)
    changed = (change > thresholds.ARM_CHANGE).astype(np.uint8)
    changed = cv2.morphologyEx(
        cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones((2, 2))), cv2.MORPH_CLOSE, np.ones((3, 3))
    )
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(changed)
    rim = np.unique(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))
    arms = [label for label in rim if label and boxes[label, cv2.CC_STAT_AREA] > _LEAST_ARM * changed.size]
    return cv2.dilate(np.isin(labels, arms).astype(np.uint8) * 255, np.ones((5, 5), np.uint8))
