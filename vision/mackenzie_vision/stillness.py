"""Picks out the frames in which a changed table has come to rest."""

from mackenzie_vision.motion import Motion
from mackenzie_vision.sources.base import Frame


class Stills:
    def __init__(self, rest: float) -> None:
        self._rest = rest
        self._motion: Motion | None = None
        self._shape: tuple[int, ...] = ()
        self._since: float | None = None

    def is_new(self, frame: Frame) -> bool:
        """True once for each change, when nothing has moved for `rest` seconds more."""
        if self._motion is None or frame.picture.shape != self._shape:
            self._shape = frame.picture.shape
            self._motion = Motion(self._shape, max(self._shape) / 30)
        glance = self._motion.notice(frame.picture, frame.time)
        if self._motion.stirring:
            self._since = None if self._since is None else frame.time
        elif glance:
            self._motion.looked(glance, settled=True)
            self._since = frame.time
        elif self._since is not None and frame.time - self._since >= self._rest:
            self._since = None
            return True
        return False
