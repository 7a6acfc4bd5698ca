"""Lays a card in a picture exactly over a taught face, whatever covers a part of it."""

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import CORNERS, straightened, to_face
from mackenzie_vision.cards.outlines import is_plausible

_MARGIN = 16
"""Pixels around the face, in which a badly placed card is still found."""


def _relief(face: Picture) -> Array:
    """The print with light and contrast evened out, as tracking needs it."""
    grey = cv2.GaussianBlur(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 0.8)
    level = cv2.blur(grey, (17, 17))
    spread = cv2.blur(np.abs(grey - level), (17, 17)) + 0.02 * level + 1
    return np.asarray(np.clip(128 + 45 * (grey - level) / spread, 0, 255).astype(np.uint8))


class Landmarks:
    """Points all over a face that are easy to find again."""

    def __init__(self, face: Picture) -> None:
        relief = _relief(face)
        points = cv2.goodFeaturesToTrack(relief[5:-5, 5:-5], 110, 0.05, 10, blockSize=7)
        self._points = np.zeros((0, 2), np.float32) if points is None else points.reshape(-1, 2) + 5
        self._relief = np.pad(relief, _MARGIN, constant_values=128)

    def placed(self, picture: Picture, corners: Array) -> Array | None:
        """The exact corners of the card at about `corners`. None if it has too little in common with this one."""
        for halvings, slack in (2, 3.0), (0, 1.2):
            moved = self._step(picture, corners, halvings, slack)
            if moved is None:
                return None
            corners = moved
        return corners

    def _step(self, picture: Picture, corners: Array, halvings: int, slack: float) -> Array | None:
        if len(self._points) < thresholds.FEWEST_LANDMARKS:
            return None
        seen, starts = _relief(straightened(picture, corners, _MARGIN)), self._points + _MARGIN
        ends, found, errors = cv2.calcOpticalFlowPyrLK(
            self._relief, seen, starts, starts.copy(), winSize=(15, 15), maxLevel=halvings, criteria=(3, 12, 0.03)
        )
        good = (found.ravel() > 0) & (errors.ravel() < thresholds.LANDMARK_ERROR)
        if good.sum() < thresholds.FEWEST_LANDMARKS:
            return None
        # The corners have a small say, so that print in one line alone does not let the rest swing.
        mine, theirs = np.vstack([self._points[good], CORNERS]), np.vstack([ends[good] - _MARGIN, CORNERS])
        matrix, agreeing = cv2.findHomography(mine, theirs, cv2.RANSAC, slack, maxIters=150)
        if matrix is None or agreeing[: good.sum()].sum() < thresholds.FEWEST_LANDMARKS:
            return None
        moved = cv2.perspectiveTransform(CORNERS[None], np.linalg.pinv(to_face(corners)) @ matrix)[0].astype(float)
        return moved if is_plausible(moved) else None
