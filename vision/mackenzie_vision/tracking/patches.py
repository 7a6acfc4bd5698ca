"""Tells a thing that was taken away from one that is only hidden."""

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.crops import warp
from mackenzie_vision.tracking.motion import ScaledFrame

_SIDE = 21
_RADII = np.hypot(*(np.mgrid[:_SIDE, :_SIDE] - _SIDE // 2)) / _SIDE * 3
_SPOT_EDGE, _RING_START, _RING_END = 0.35, 0.95, 1.5
_SPOT, _RING = _RADII < _SPOT_EDGE, (_RADII > _RING_START) & (_RADII < _RING_END)
_SAME_PLACE = 0.05
_RING_SEEN, _SPOT_KEPT = 0.45, 0.7
"""The shares that are unchanged when the table around is in view, and when the thing is still there."""


class TablePatch:
    """How the table looked around a thing of `size` pixels when it was last seen."""

    def __init__(self, scaled: ScaledFrame, centre: Array, size: float) -> None:
        self._centre, self._size = centre * scaled.scale, size * scaled.scale
        self._before = self._patch(scaled)

    def is_bare(self, scaled: ScaledFrame) -> bool:
        """Whether the table around is as it was, and runs on through the middle. A hand or card would change both."""
        now = self._patch(scaled)
        return self._only_middle_changed(now) and _standing_out(now) < thresholds.BARE

    def is_taken(self, scaled: ScaledFrame) -> bool:
        """Whether the table around is as it was, and something now lies in the middle."""
        now = self._patch(scaled)
        return self._only_middle_changed(now) and _standing_out(now) > thresholds.BARE

    def _only_middle_changed(self, now: Array) -> bool:
        unchanged = np.abs(now - self._before).max(axis=2) < thresholds.SAME_TABLE
        return bool(unchanged[_RING].mean() >= _RING_SEEN and unchanged[_SPOT].mean() <= _SPOT_KEPT)

    def _patch(self, scaled: ScaledFrame) -> Array:
        patch = cv2.blur(warp(scaled.small, self._centre, np.eye(2) * self._size * 3, _SIDE), (3, 3))
        return np.asarray(np.log((patch + 15.0) / (scaled.table + 15)))


def _standing_out(patch: Array) -> float:
    return float(np.abs(np.median(patch[_SPOT], axis=0) - np.median(patch[_RING], axis=0)).max())


class ShownItems:
    """Tells a slip that has just been shown from one that is still there, or has only been uncovered."""

    def __init__(self) -> None:
        self._in_view: set[int] = set()
        self._last_seen: dict[int, tuple[Array, TablePatch]] = {}

    def fresh(self, items: dict[int, Array], scaled: ScaledFrame) -> list[int]:
        """The numbers of the new ones, among all that are in view with their corners."""
        fresh = [number for number in items.keys() - self._in_view if not self._lay_at(number, items[number])]
        hidden = {number: last for number, last in self._last_seen.items() if not last[1].is_bare(scaled)}
        self._in_view, self._last_seen = set(items), hidden
        for number, corners in items.items():
            self._last_seen[number] = corners, TablePatch(scaled, corners.mean(axis=0), np.ptp(corners, axis=0).max())
        return fresh

    def _lay_at(self, number: int, corners: Array) -> bool:
        earlier, _ = self._last_seen.get(number, (np.inf, None))
        return bool(np.hypot(*(earlier - corners).mean(axis=0)) < _SAME_PLACE * np.ptp(corners, axis=0).max())
