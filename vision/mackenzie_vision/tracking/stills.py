"""Picks out the frames in which a changed table has come to rest."""

from mackenzie_vision.sources.base import Frame
from mackenzie_vision.tracking.motion import MotionDetector, ScaledFrame


class StillDetector:
    def __init__(self, rest: float) -> None:
        self._rest = rest
        self._motion: MotionDetector | None = None
        self._shape: tuple[int, ...] = ()
        self._given: ScaledFrame | None = None
        self._quiet_since = self._time = 0.0

    def offer_again(self, seconds: float) -> None:
        """The table counts as new after so long, even if it has not changed."""
        self._given = None
        self._quiet_since = self._time + seconds - self._rest

    def is_new(self, frame: Frame) -> bool:
        """True once for each change, when nothing has moved for `rest` seconds more."""
        if self._motion is None or frame.picture.shape != self._shape:
            self._shape, self._given, self._quiet_since = frame.picture.shape, None, frame.time
            self._motion = MotionDetector(self._shape, max(self._shape) / 30)
        self._time = frame.time
        scaled = self._motion.notice(frame)
        if not scaled.quiet:
            self._quiet_since = frame.time
        if frame.time - self._quiet_since <= self._rest or (self._given and not scaled.differs_from(self._given)):
            return False
        self._given, self._quiet_since = scaled, frame.time
        return True
