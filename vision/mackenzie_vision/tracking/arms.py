"""Says where an arm lies across the table."""

from collections.abc import Iterable
from math import inf

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture, unlike_the_rest
from mackenzie_vision.crops import shrink
from mackenzie_vision.tracking.motion import ScaledFrame

_MAP_SIDE = 240
_SLIGHT_MOVE = 1.5
"""Pixels of the map. What so slight a move changes is too thin to count."""
_GONE = 2.5
"""So many times sharper was the outline of an arm that has left. Lower overlooks one that lies along a card's edges."""
_MARGIN = np.ones((5, 5), np.uint8)


class Arms:
    def __init__(self) -> None:
        self._bare: Picture | None = None
        self._bare_until = inf
        """Then the table is taken as bare again, with whatever has stayed on it."""
        self._covered = np.zeros((1, 1), np.uint8)
        self._scale = 1.0

    @property
    def in_view(self) -> bool:
        return bool(self._covered.any())

    def notice_move(self, pixels: float) -> None:
        """After a move of the camera the next picture is taken as the bare table, with any arm that is in it.

        So a move that is too slight to show in the small map is passed over. An arm can feign one.
        """
        if pixels * self._scale > _SLIGHT_MOVE:
            self._bare = None

    def update(self, scaled: ScaledFrame, rows: Iterable[Array]) -> None:
        """A change that keeps to the outlines of the `rows` is a card, however near the picture's edge."""
        time = scaled.frame.time
        self._scale = _MAP_SIDE / max(scaled.frame.picture.shape)
        now = shrink(scaled.small, self._scale / scaled.scale)
        if self._bare is None or self._bare.shape != now.shape or (scaled.quiet and time > self._bare_until):
            self._bare, self._bare_until = now, time + thresholds.AWAY * scaled.quiet
        # A camera that shakes moves only thin lines, and those hide nothing.
        moving = cv2.morphologyEx(scaled.moving, cv2.MORPH_OPEN, np.ones((3, 3)))
        moving = cv2.resize(cv2.dilate(moving, _MARGIN), now.shape[1::-1])
        ignored = cv2.dilate(self._mask(rows, moving), _MARGIN)
        arms = _reaching_in(now, self._bare, ignored)
        if scaled.quiet:
            self._bare = np.where(arms[..., None] > 0, self._bare, now)
            self._bare_until = self._bare_until if arms.any() else inf
        if arms.any() and self._bare_until == inf:
            self._bare_until = time + thresholds.AWAY
        self._covered = arms | moving

    def cover(self, outline: Array) -> bool:
        return bool((self._covered & self._mask([outline], self._covered)).any())

    def _mask(self, outlines: Iterable[Array], like: Array) -> Array:
        mask = np.zeros_like(like)
        for outline in outlines:
            cv2.fillPoly(mask, [(outline * self._scale).round().astype(np.int32)], (255,))
        return mask


def _reaching_in(now: Picture, before: Picture, ignored: Array) -> Array:
    """A mask of the changes that touch the picture's edge, and are large outside the `ignored` mask."""
    change = unlike_the_rest(np.log((now + np.float32(20)) / (before + np.float32(20))))
    changed = cv2.morphologyEx((change > thresholds.OTHER_COLOUR).astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2)))
    count, labels = cv2.connectedComponents(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3))))
    sizes = np.bincount(labels[ignored == 0], minlength=count)
    rim = np.unique(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))
    arms = [label for label in rim if label and sizes[label] > thresholds.SMALLEST_ARM * changed.size]
    arms = [label for label in arms if not _has_gone(labels == label, now, before)]
    return cv2.dilate(np.isin(labels, arms).astype(np.uint8) * 255, _MARGIN)


def _has_gone(change: Array, now: Picture, before: Picture) -> bool:
    """Whether the change is an arm that has left, after it had been taken for a part of the table.

    The arm is in the picture whose colours step more from one side of the change's outline to the other.
    """
    inside = change.astype(np.float32)
    share = cv2.blur(inside, (3, 3))
    outline = np.abs(share - 0.5) < 0.2

    def step(picture: Array) -> float:
        inner = cv2.blur(picture * inside[..., None], (3, 3))[outline] / share[outline, None]
        return float(np.median(np.linalg.norm(inner - cv2.blur(picture, (3, 3))[outline], axis=1)))

    return bool(outline.any()) and step(before) > _GONE * step(now)
