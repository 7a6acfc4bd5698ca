"""Tells the symbols that are printed on a board from the dice that lie on it: dice arrive, and print never does."""

from functools import cached_property

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Picture
from mackenzie_vision.crops import cut, warp
from mackenzie_vision.dice.detection import detect_in_crops
from mackenzie_vision.dice.doubts import flaws_of, is_smeared
from mackenzie_vision.tracking.registration import CameraMove
from mackenzie_vision.tracking.tracks import Track

_EDGE, _SYMBOL = 20, 14
"""The pixels at which a die's edge and its symbol are compared."""


class Print:
    """What is in the camera's first picture, and is not plainly a die there, is print even with a taught symbol.

    That picture is asked, and not the present one, because the shadow of a die can make print beside it look solid.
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
        first, reach = self._redrawn, round(thresholds.DRIFT * _EDGE)
        likeness = cv2.matchTemplate(
            _around(track, first, _SYMBOL + 2 * reach), _around(track, now, _SYMBOL), cv2.TM_CCOEFF_NORMED
        )
        if likeness.max() < thresholds.FAINTLY_THERE:
            return False
        crop = cut(first, track.centre, track.size)
        # A faint likeness may be chance, and a camera that was still warming up made no die look solid.
        if likeness.max() < thresholds.SAME_LOOK or self._is_spoilt or is_smeared([crop]):
            crop = track.crop(now)
        return not detect_in_crops([(crop, track.centre, track.size)])[0].pose.plainly_a_die


def _around(track: Track, picture: Picture, side: int) -> Picture:
    return cv2.GaussianBlur(warp(picture, track.centre, np.eye(2) * track.size * side / _EDGE, side), (3, 3), 0)
