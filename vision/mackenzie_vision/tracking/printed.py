"""Tells the symbols that are printed on a board from the dice that lie on it: dice arrive, and print never does."""

from functools import cached_property

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import cut, warp
from mackenzie_vision.dice.detection import Detection, detect_in_crops
from mackenzie_vision.dice.doubts import flaws_of, is_smeared
from mackenzie_vision.tracking.registration import CameraMove
from mackenzie_vision.tracking.tracks import Track

_EDGE, _SYMBOL = 20, 14
"""The pixels at which a die's edge and its symbol are compared."""


class Print:
    """What is in the camera's first picture is print even with a taught symbol, unless it is plainly a die.

    It must be so both then and now, because the shadow of a die can make print beside it look solid.
    """

    def __init__(self, first: Picture) -> None:
        self._first = first
        self._matrix = np.eye(3)
        """From the first picture to the present view."""
        self._redrawn: Picture | None = first

    @cached_property
    def _is_spoilt(self) -> bool:
        return bool(flaws_of(self._first, []))

    def follow(self, move: CameraMove) -> None:
        self._matrix = move.matrix @ self._matrix
        self._redrawn = None

    def without(self, tracks: list[Track], picture: Picture) -> list[Track]:
        """The tracks that are not print. Those in the rolling area all stay, since no throw must be lost."""
        for track in tracks:
            if track.is_print is None and not track.in_area:
                track.is_print = self._is_print(track, picture)
        return [track for track in tracks if not track.is_print]

    def _is_print(self, track: Track, now: Picture) -> bool:
        if self._redrawn is None:
            self._redrawn = CameraMove(self._matrix).redraw(self._first, np.zeros_like(now))
        first, seen = self._redrawn, None
        likeness = _likeness(first, now, track.centre, track.size)
        if likeness < thresholds.SAME_LOOK:  # Beside a die, the finder's centre is off, and takes in a part of it.
            seen = _detected(track.crop(now), track)
            likeness = max(likeness, _likeness(first, now, seen.centre, track.size))
        if likeness < thresholds.FAINTLY_THERE:
            return False
        if not (seen or _detected(track.crop(now), track)).pose.plainly_a_die:
            return True
        crop = cut(first, track.centre, track.size)
        # A faint likeness may be chance, and a camera that was still warming up made no die look solid.
        is_comparable = likeness >= thresholds.SAME_LOOK and not (self._is_spoilt or is_smeared([crop]))
        return is_comparable and not _detected(crop, track).pose.plainly_a_die


def _detected(crop: Picture, track: Track) -> Detection:
    return detect_in_crops([(crop, track.centre, track.size)])[0]


def _likeness(first: Picture, now: Picture, centre: Array, size: float) -> float:
    """How well the symbol at `centre` matches what the first picture has near there."""
    near, symbol = (
        cv2.GaussianBlur(warp(picture, centre, np.eye(2) * size * side / _EDGE, side), (3, 3), 0)
        for picture, side in ((first, _SYMBOL + 2 * round(thresholds.DRIFT * _EDGE)), (now, _SYMBOL))
    )
    return float(cv2.matchTemplate(near, symbol, cv2.TM_CCOEFF_NORMED).max())
