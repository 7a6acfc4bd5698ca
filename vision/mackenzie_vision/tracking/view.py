"""Keeps track of where the camera looks, so that what is known about the table can follow it."""

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Picture
from mackenzie_vision.tracking.registration import CameraMove, Keyframe, find_move


class CameraView:
    def __init__(self, picture: Picture) -> None:
        self.home = self._latest = Keyframe(picture)
        """The table as it was last reported. The places of known dice are pixels of this picture."""
        self.move: CameraMove | None = CameraMove(np.eye(3))
        """The move from `home` to the latest frame. None while the camera shows something else."""
        self.checked_at, self._lost_at = -np.inf, np.inf

    def update(self, latest: Keyframe, time: float, tolerance: float) -> bool:
        """Locates a frame. Returns whether it is more than `tolerance` pixels off the one before."""
        previous, self._latest = self._latest, latest
        was_at_home = self.move is not None and self.move.distance(latest.picture) <= tolerance
        self.move = find_move(self.home, latest)
        step = self.move if was_at_home or previous is self.home else find_move(previous, latest)
        self.checked_at = time
        return step is None or step.distance(latest.picture) > tolerance

    def follow(self, redrawn: Picture) -> None:
        """Home has been redrawn as the camera sees it now."""
        self.home = Keyframe(redrawn)

    def reported(self, time: float, has_roll: bool) -> None:
        """The latest frame becomes home. Another view does so only once dice are thrown in it, or after a while."""
        self._lost_at = min(self._lost_at, time)
        if self.move or has_roll or time - self._lost_at > thresholds.AWAY:
            self.home, self._lost_at = self._latest, np.inf
