"""Image registration: how the camera has moved between two pictures of one table.

A shift comes from phase correlation, and any other move from ORB features. Each guess is then checked against the
pictures: it must fit far more of the table than the guess that the camera has not moved at all.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import shrink

KEYFRAME_SIDE = 360
_WINDOW = (11, 11)
_CLIP = 0.02
_FEWEST_MATCHES = 8


class Keyframe:
    """A picture, prepared for registration."""

    def __init__(self, picture: Picture, *copies: Picture) -> None:
        """Smaller `copies` of the picture save time."""
        self.picture = picture
        source = min((each for each in copies if max(each.shape) >= KEYFRAME_SIDE), key=np.size, default=picture)
        self.small = shrink(source, KEYFRAME_SIDE / max(source.shape[:2]))
        self.to_small = np.diag([*np.divide(self.small.shape[1::-1], picture.shape[1::-1]), 1])
        grey = cv2.log(cv2.cvtColor(self.small, cv2.COLOR_BGR2GRAY) + np.float32(20))
        self.relief = cv2.GaussianBlur(grey, (0, 0), 0.7) - cv2.blur(grey, (7, 7))
        self.pattern = np.clip(self.relief, -_CLIP, _CLIP)
        """Fine detail, clipped so that the weave of a cloth counts as much as the edge of a die."""
        self.contrast = float(np.median(np.abs(self.pattern[::4, ::4])))
        self.textured = False
        """Much of its pattern was also found in another picture, so that is the table's and not the camera's noise."""

    @cached_property
    def features(self) -> tuple[Array, Array | None]:
        """ORB points and their descriptors."""
        evened = cv2.convertScaleAbs(np.tanh(self.relief * 15), alpha=127, beta=128)
        detector = cv2.ORB.create(800, nlevels=6, edgeThreshold=12, fastThreshold=12)
        points, descriptors = detector.detectAndCompute(evened, None)
        return np.array([point.pt for point in points], np.float32), descriptors


@dataclass(frozen=True)
class CameraMove:
    matrix: Array
    """The homography from the earlier picture's pixels to the later one's."""
    support: float = 0.0
    """The share of the picture that bears it out. On a plain table, the camera is taken to stand without any."""

    def of(self, points: Array) -> Array:
        """Where these points of the earlier picture are in the later one."""
        return cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(float), self.matrix).reshape(points.shape)

    def zoom_at(self, point: Array) -> float:
        origin, right, below = self.of(point + np.array([(0, 0), (1, 0), (0, 1)]))
        return float(np.sqrt(abs(np.linalg.det([right - origin, below - origin]))))

    def distance(self, picture: Picture) -> float:
        """How many pixels the corner of the picture has moved that has moved farthest."""
        corners = np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * picture.shape[1::-1]
        return float(np.hypot(*(self.of(corners) - corners).T).max())

    def redraw(self, earlier: Array, later: Array) -> Array:
        """The earlier picture as the camera would see it now. What it did not show is filled in from the later one."""
        size = later.shape[1::-1]
        return cv2.warpPerspective(earlier, self.matrix, size, later.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def find_move(earlier: Keyframe, later: Keyframe) -> CameraMove | None:
    """How the camera has moved between the two. None if the later picture shows something else."""
    unmoved = _shift(np.subtract(later.small.shape[1::-1], earlier.small.shape[1::-1]) / 2)
    best, fit_unmoved = unmoved, _fit(earlier, later, unmoved)
    best_fit = fit_unmoved
    for guess in _guesses(earlier, later, unmoved, fit_unmoved):
        fit = _fit(earlier, later, guess)
        if _beats(fit, fit_unmoved) and (best is unmoved or _share(fit) > _share(best_fit)):
            best, best_fit = guess, fit
    support = _share(best_fit)
    if support < thresholds.LEAST_SUPPORT and (earlier.textured or (best is unmoved and _differ(earlier, later))):
        return None
    if support > 1 / 2 and later.contrast > thresholds.TEXTURE:
        earlier.textured = later.textured = True
    return CameraMove(np.linalg.inv(later.to_small) @ best @ earlier.to_small, support)


def _shift(step: Array) -> Array:
    return np.array([(1, 0, step[0]), (0, 1, step[1]), (0, 0, 1)], float)


def _guesses(earlier: Keyframe, later: Keyframe, unmoved: Array, fit_unmoved: Array) -> list[Array]:
    """Features are slow, so they are matched only if both pictures have detail that is out of place in the other."""
    centred = cv2.warpAffine(earlier.relief, unmoved[:2], later.relief.shape[::-1])
    half_step, _ = cv2.phaseCorrelate(shrink(np.clip(centred, -_CLIP, _CLIP), 1 / 2), shrink(later.pattern, 1 / 2))
    shifts = [_shift(2 * np.array(half_step)) @ unmoved] if math.hypot(*half_step) > 1 / 2 else []
    astray = fit_unmoved < thresholds.SAME_PATTERN
    edges = min(np.count_nonzero(astray & (np.abs(each) > thresholds.CHANGE)) for each in (centred, later.relief))
    has_detail = edges > np.prod(_WINDOW) or min(earlier.contrast, later.contrast) > thresholds.TEXTURE
    return shifts + _by_features(earlier, later) if has_detail and astray.mean() > 1 / 2 else shifts


def _by_features(earlier: Keyframe, later: Keyframe) -> list[Array]:
    """A turn with a zoom, which few points can fix, and a full change of perspective."""
    (starts, then), (ends, now) = earlier.features, later.features
    if then is None or now is None or len(now) < _FEWEST_MATCHES:
        return []
    nearest = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(then, now, k=2)
    matches = [best for best, second in nearest if best.distance < 0.85 * second.distance]
    if len(matches) < _FEWEST_MATCHES:
        return []
    starts, ends = starts[[each.queryIdx for each in matches]], ends[[each.trainIdx for each in matches]]
    similarity, _ = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=4)
    homography, _ = cv2.findHomography(starts, ends, cv2.USAC_DEFAULT, 2)
    guesses = [None if similarity is None else np.vstack([similarity, (0, 0, 1)]), homography]
    return [each for each in guesses if each is not None and 1 / 20 < np.linalg.det(each[:2, :2]) < 20]


def _fit(earlier: Keyframe, later: Keyframe, guess: Array) -> Array:
    """For each pixel, the correlation of the two patterns around it, if the camera has moved so."""
    then, now = cv2.warpPerspective(earlier.pattern, guess, later.pattern.shape[::-1]), later.pattern
    both, first, second = (cv2.blur(product, _WINDOW) for product in (then * now, then * then, now * now))
    return np.asarray(both / np.sqrt(np.abs(first * second) + 1e-11))


def _share(fit: Array) -> float:
    return float(np.count_nonzero(fit > thresholds.SAME_PATTERN) / fit.size)


def _beats(fit: Array, rival: Array) -> bool:
    """Whether a move explains the pictures, and not just one thing on a table that has stayed where it was."""
    gained, lost = (
        one > np.maximum(other + 0.2, thresholds.SAME_PATTERN) for one, other in ((fit, rival), (rival, fit))
    )
    if gained.mean() > thresholds.WIDE_SUPPORT:
        return bool(gained.sum() > 3 * lost.sum())
    # On a plain table only the things on it can tell. What reaches in from the edge may be an arm.
    _, _, boxes, _ = cv2.connectedComponentsWithStats((fit > thresholds.SAME_PATTERN + 0.15).astype(np.uint8))
    starts, ends, areas = boxes[1:, :2], boxes[1:, :2] + boxes[1:, 2:4], boxes[1:, 4]
    things = (starts > 0).all(axis=1) & (ends < fit.shape[::-1]).all(axis=1) & (areas > np.prod(_WINDOW))
    extent = (ends[things].max(axis=0) - starts[things].min(axis=0)).max() if things.any() else 0
    return bool(extent > KEYFRAME_SIDE / 5 and min(areas[things].sum(), gained.sum()) > 3 * lost.sum())


def _differ(earlier: Keyframe, later: Keyframe) -> bool:
    """Whether much of the picture has another colour, beyond what a change of light does to all of it."""
    then, now = (
        np.log(cv2.resize(each.small, (20, 20), interpolation=cv2.INTER_AREA) + 20.0) for each in (earlier, later)
    )
    change = now - then - np.median(now - then, axis=(0, 1))
    tint = np.ptp(change, axis=2) + np.abs(change.mean(axis=2)) / 3  # Flicker and shade change only the brightness.
    return bool((tint > 2 * thresholds.OTHER_COLOUR).mean() > thresholds.LARGEST_ARM)
