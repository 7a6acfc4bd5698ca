"""Marks the areas one after another, each by two opposite corners: points on the preview, or dice laid there."""

import numpy as np

from mackenzie_calibration.areas import NAMES, Areas, outline_around
from mackenzie_vision.arrays import Array
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.dice.reference import Reference
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.area_guard import anchor_of
from mackenzie_vision.tracking.rolls import RollTracker


class Marking:
    def __init__(self, reference: Reference) -> None:
        self.outlines: dict[str, Array] = {}
        self.corners: list[Array] = []
        self._left = list(NAMES)
        self._tracker = RollTracker(Reader(reference))
        self._laid: set[int] = set()
        self._frame: Frame | None = None

    @property
    def area(self) -> str | None:
        """The name of the area to mark now."""
        return self._left[0] if self._left else None

    def see(self, frame: Frame) -> None:
        self._frame, at_rest = frame, self._tracker.see(frame)
        if at_rest and self.area:
            self._laid = (self._laid | at_rest.fresh) & set(at_rest.dice)
            if len(self._laid) in (2, 4):
                self._close(np.array([at_rest.dice[number].centre for number in self._laid]))

    def point(self, corner: Array) -> None:
        self.corners.append(corner)
        if len(self.corners) == 2:
            self._close(np.array(self.corners))

    def skip(self) -> None:
        self._left, self.corners, self._laid = self._left[1:], [], set()

    def areas(self, old: Areas) -> Areas:
        """The marked areas, together with the `old` ones that were not marked anew."""
        if self._frame is None or not self.outlines:
            return old
        height, width = self._frame.picture.shape[:2]
        return Areas(old.fitted(width, height) | self.outlines, anchor_of(self._frame.picture), (width, height))

    def _close(self, corners: Array) -> None:
        self.corners = []
        if (
            self.area
            and self._frame
            and np.ptp(corners, axis=0).min() > 2 * self._tracker.reader.die_size(self._frame.picture)
        ):
            self.outlines[self.area] = outline_around(corners)
            self.skip()
