"""Marks the areas one after another, each by two opposite corners: points on the preview, or dice laid there."""

import numpy as np

from mackenzie_calibration.areas import NAMES, Areas, outline_around
from mackenzie_vision.arrays import Array
from mackenzie_vision.reader import Reader
from mackenzie_vision.reference import Reference
from mackenzie_vision.rolls import Watcher
from mackenzie_vision.sources import Frame
from mackenzie_vision.view import anchor_of


class Marking:
    def __init__(self, reference: Reference) -> None:
        self.outlines: dict[str, Array] = {}
        self.corners: list[Array] = []
        self._left = list(NAMES)
        self._watcher = Watcher(Reader(reference))
        self._laid: set[int] = set()
        self._frame: Frame | None = None

    @property
    def area(self) -> str | None:
        """The one to mark now."""
        return self._left[0] if self._left else None

    def see(self, frame: Frame) -> None:
        self._frame, look = frame, self._watcher.see(frame)
        if look and self.area:
            self._laid = (self._laid | look.fresh) & set(look.dice)
            if len(self._laid) in (2, 4):
                self._close(np.array([look.dice[number].centre for number in self._laid]))

    def point(self, corner: Array) -> None:
        self.corners.append(corner)
        if len(self.corners) == 2:
            self._close(np.array(self.corners))

    def skip(self) -> None:
        self._left, self.corners, self._laid = self._left[1:], [], set()

    def areas(self) -> Areas:
        if self._frame is None:
            return Areas()
        height, width = self._frame.picture.shape[:2]
        return Areas(dict(self.outlines), anchor_of(self._frame.picture), (width, height))

    def _close(self, corners: Array) -> None:
        self.corners = []
        if (
            self.area
            and self._frame
            and np.ptp(corners, axis=0).min() > 2 * self._watcher.reader.die_size(self._frame.picture)
        ):
            self.outlines[self.area] = outline_around(corners)
            self.skip()
