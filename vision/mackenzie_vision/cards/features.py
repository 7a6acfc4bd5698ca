"""Finds taught cards by their print, where their outline does not show: overlapping, or on a table of their colour."""

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards.likeness import CORNERS, HEIGHT, WIDTH
from mackenzie_vision.cards.outlines import side_lengths
from mackenzie_vision.crops import shrink

_LEAST_VOTES, _MOST_GUESSES = 7, 10


def _features(picture: Picture, most: int, levels: int, mask: Array | None = None) -> tuple[Array, Array]:
    """Rows of x, y, size and angle, and the bits that describe each."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    grey = cv2.convertScaleAbs(grey, alpha=220 / max(np.percentile(grey[::4, ::4], 99.5), 50))
    finder = cv2.ORB.create(most, 1.25, levels, edgeThreshold=16, fastThreshold=25)
    points, bits = finder.detectAndCompute(grey, mask) if min(grey.shape) > 120 else ((), None)
    rows = np.array([(*point.pt, point.size, np.radians(point.angle)) for point in points]).reshape(-1, 4)
    return rows, np.zeros((0, 32), np.uint8) if bits is None else bits


class FeatureIndex:
    """All cards share one frame, so a match with any look-alike votes for the same place."""

    def __init__(self, faces: list[Picture]) -> None:
        self._faces = faces
        self._known: tuple[Array, Array] | None = None

    def guesses(self, picture: Picture, explained: list[Array]) -> list[Array]:
        """Corners of likely cards, outside the `explained` ones."""
        small = shrink(picture, min(1, 1400 / max(picture.shape[:2])))
        scale = small.shape[1] / picture.shape[1]
        mask = np.full(small.shape[:2], 255, np.uint8)
        for corners in explained:
            middle = corners.mean(axis=0)
            cv2.fillConvexPoly(mask, ((middle + (corners - middle) * 1.2) * scale).astype(np.int32), (0,))
        seen, bits = _features(small, 700, 7, mask)
        if len(seen) < 30:
            return []
        if self._known is None:
            points, descriptions = zip(*(_features(face, 160, 3) for face in self._faces), strict=True)
            self._known = np.concatenate(points), np.concatenate(descriptions)
        matches = [each for each in cv2.BFMatcher(cv2.NORM_HAMMING).match(bits, self._known[1]) if each.distance < 60]
        seen, known = seen[[each.queryIdx for each in matches]], self._known[0][[each.trainIdx for each in matches]]
        return [corners / scale for corners in _agreed(known, seen)]


def _agreed(known: Array, seen: Array) -> list[Array]:
    spin = seen[:, 2] / known[:, 2] * np.exp(1j * (seen[:, 3] - known[:, 3]))
    middle = seen[:, :2] @ (1, 1j) + spin * (complex(WIDTH, HEIGHT) / 2 - known[:, :2] @ (1, 1j))
    agree = (np.abs(middle[:, None] - middle) < 0.25 * WIDTH * np.abs(spin)) & (np.abs(spin[:, None] / spin - 1) < 0.45)
    guesses = []
    for _ in range(_MOST_GUESSES):
        if not len(agree) or agree.sum(axis=0).max() < _LEAST_VOTES:
            break
        voters = agree[:, agree.sum(axis=0).argmax()].copy()
        agree[voters] = False
        matrix, inliers = cv2.estimateAffine2D(
            known[voters, :2].copy(), seen[voters, :2].copy(), ransacReprojThreshold=4
        )
        if matrix is not None and inliers.sum() >= _LEAST_VOTES and np.linalg.det(matrix[:, :2]) > 0.1:
            corners = CORNERS @ matrix[:, :2].T + matrix[:, 2]
            if side_lengths(corners).max() < 2.4 * side_lengths(corners).min():
                guesses.append(corners)
    return guesses
