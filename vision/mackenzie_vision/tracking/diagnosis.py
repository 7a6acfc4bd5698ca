"""Finds out why something has landed in the tray and no die came of it."""

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.crops import cut
from mackenzie_vision.dice.doubts import Doubt, flaws_of, is_smeared
from mackenzie_vision.tracking.motion import ScaledFrame
from mackenzie_vision.tracking.rest_reading import RestReading


def why_unread(resting: RestReading, blobs: list[Array], die_size: float) -> Doubt | None:
    """None for a coin or a token: in a good picture, what is no die deserves no remark."""
    if not resting.thrown and any(die.sure for die in resting.seen.values()):
        return None
    picture = resting.scaled.frame.picture
    dice = [die.centre for die in resting.seen.values() if die.solid]
    extent = np.array(picture.shape[1::-1])
    blobs = [at for at in blobs if all(np.hypot(*(at - die)) > thresholds.SHADOW * die_size for die in dice)]
    inside = [at for at in blobs if np.minimum(at, extent - at).min() > die_size / 2]
    if blobs and not inside and resting.thrown:  # Alone, a thing at the edge is more likely a fingertip.
        return Doubt.OUT_OF_VIEW
    # Dice say best whether the picture is sharp: a thing may be smooth by nature.
    witnesses = [die.centre for die in resting.thrown.values()] or (dice or inside if inside else [])
    crops = [cut(picture, at, die_size) for at in witnesses]
    may_lack_one = resting.short or is_smeared(crops)
    return next(iter(flaws_of(picture, crops)), None) if inside or may_lack_one else None


class ShakeDetector:
    """Notices that dice cannot rest because the whole picture moves."""

    def __init__(self) -> None:
        self._last: ScaledFrame | None = None
        self._since = self._shaken_at = -np.inf
        self._told = False

    def begins(self, scaled: ScaledFrame, dice_wait: bool) -> bool:
        """True once in each spell."""
        last, time = self._last, scaled.frame.time
        if last and last.detail.shape == scaled.detail.shape and time - last.frame.time < thresholds.REST:
            return False
        self._last = scaled if dice_wait and not scaled.quiet else None
        if not (last and self._last and last.detail.shape == scaled.detail.shape and _moved_as_one(scaled, last)):
            return False
        if time - self._shaken_at > thresholds.SHAKING:
            self._since, self._told = time, False
        self._shaken_at = time
        begins = not self._told and time - self._since >= thresholds.SHAKING
        self._told = self._told or begins
        return begins


def _moved_as_one(scaled: ScaledFrame, last: ScaledFrame) -> bool:
    """One shift of the picture explains most of the change."""
    now, then = (cv2.blur(each.detail, (3, 3)) - 1 for each in (scaled, last))
    (right, down), _ = cv2.phaseCorrelate(then, now)
    shifted = cv2.warpAffine(then, np.array([[1, 0, right], [0, 1, down]]), then.shape[::-1])
    return cv2.norm(now, shifted) < thresholds.EXPLAINED_BY_SHAKE * cv2.norm(now, then)
