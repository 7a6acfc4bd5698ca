"""Keeps track of where the camera looks, so that what is known about the table can follow it."""

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Picture
from mackenzie_vision.sources.base import Frame
from mackenzie_vision.tracking.registration import CameraMove, Keyframe, find_move


class CameraView:
    def __init__(self, picture: Picture) -> None:
        self.home = self._latest = Keyframe(picture)
        """The table as it was last reported. The places of known dice are pixels of this picture."""
        self.move: CameraMove | None = CameraMove(np.eye(3))
        """From `home` to the latest frame. None while the camera shows something else."""
        self.checked_at = self.moved_at = self._home_at = -np.inf

    def update(self, frame: Frame, tolerance: float) -> bool:
        """Locates the frame. Returns whether it is more than `tolerance` pixels off the one before."""
        previous, self._latest = self._latest, Keyframe(frame.picture)
        step = find_move(previous, self._latest)
        self.move = step if previous is self.home else find_move(self.home, self._latest)
        moved = step is None or step.distance(frame.picture) > tolerance
        self.checked_at, self.moved_at = frame.time, frame.time if moved else self.moved_at
        return moved

    def follow(self, redrawn: Picture) -> None:
        """Home has been redrawn as the camera sees it now."""
        self.home = Keyframe(redrawn)

    def reported(self, time: float, has_roll: bool) -> None:
        """The latest frame becomes home. Another view does so only once dice are thrown in it, or after a while."""
        if self.move or has_roll or time - self._home_at > thresholds.AWAY:
            self.home, self._home_at = self._latest, time
