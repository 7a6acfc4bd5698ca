"""Finds four-sided things by their edges, and measures outlines."""

from functools import cached_property

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.crops import shrink

_WORKING_SIDE = 960
_SHORTEST_SIDE = 42
_NEAR = np.ones((5, 5), np.uint8)
_UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def area(corners: Array) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


def contains(corners: Array, point: Array) -> bool:
    return cv2.pointPolygonTest(corners.astype(np.float32), (float(point[0]), float(point[1])), False) >= 0


def side_lengths(corners: Array) -> Array:
    return np.asarray(np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1))


def corner_gap(one: Array, other: Array) -> float:
    """How far the worst corner of `one` is from the nearest of `other`, whichever corner each starts at."""
    return float(np.linalg.norm(one[:, None] - other, axis=2).min(axis=1).max())


def sides(corners: Array) -> list[tuple[Array, Array]]:
    return list(zip(corners, np.roll(corners, -1, axis=0), strict=True))


def is_plausible(corners: Array) -> bool:
    """Whether a card could look so from some side."""
    lengths = side_lengths(corners)
    in_shape = lengths.min() > max(_SHORTEST_SIDE, lengths.max() / thresholds.LONGEST_SEEN)
    return bool(in_shape) and cv2.isContourConvex(corners.astype(np.float32))


def same_place(one: Array, other: Array) -> bool:
    return corner_gap(one, other) < thresholds.SAME_PLACE * float(side_lengths(one).max())


def overlap(one: Array, other: Array) -> float:
    """The share of the smaller outline that lies in the other."""
    shared, _ = cv2.intersectConvexConvex(
        cv2.convexHull(one.astype(np.float32)), cv2.convexHull(other.astype(np.float32))
    )
    return float(shared) / (min(area(one), area(other)) + 1)


class Edges:
    """A picture's edges, at a size that is quick to search."""

    def __init__(self, picture: Picture) -> None:
        small = shrink(picture, min(1, _WORKING_SIDE / max(picture.shape[:2])))
        self.scale: float = small.shape[1] / picture.shape[1]
        small = cv2.convertScaleAbs(small, alpha=200 / max(np.percentile(small[::6, ::6], 99), 50))
        soft = cv2.GaussianBlur(small, (0, 0), 0.9)
        slopes, tint_slopes = _slopes_of(soft), _tint_slopes(soft)
        self._slopes = [cv2.merge([*cv2.split(each), tint]) for each, tint in zip(slopes, tint_slopes, strict=True)]
        self._last = np.array(small.shape[1::-1]) - 1
        self._maps = [cv2.Canny(*slopes, limit / 2, limit, L2gradient=True) for limit in thresholds.EDGE_STRENGTHS]
        faintest = thresholds.EDGE_STRENGTHS[0]
        self._tint_map = cv2.Canny(*tint_slopes, faintest / 2, faintest, L2gradient=True)

    @cached_property
    def quads(self) -> list[Array]:
        """The corners of everything four-sided, the largest first. Each is clockwise, starting along a short side."""
        found: list[Array] = []
        for edges in *self._maps, self._tint_map:
            for rough in _four_sided(edges):
                if not any(_same_outline(rough, other) for other in found):
                    fitted = self._fitted(rough)
                    if fitted is not None and not any(_same_outline(fitted, other) for other in found):
                        found.append(fitted)
        return [self._in_picture(each) for each in sorted(found, key=area, reverse=True)]

    def snapped(self, rough: Array) -> Array | None:
        """The outline that lies near `rough`, which is in pixels of the small picture."""
        corners: Array | None = _clockwise(rough.astype(float))
        for _ in range(2):
            corners = self._fitted(corners) if corners is not None and is_plausible(corners) else None
        return None if corners is None else self._in_picture(corners)

    def _in_picture(self, corners: Array) -> Array:
        return (_short_side_first(corners) + 0.5) / self.scale - 0.5

    def along(self, start: Array, end: Array, reach: int = 1) -> Array:
        """At points from `start` to `end`: whether an edge runs that way, within `reach` small pixels."""
        _, slope = self._across(start * self.scale, end * self.scale, np.arange(-reach, reach + 1), 0.06)
        return np.asarray(slope.max(axis=1) > thresholds.CLEAR_EDGE)

    def is_line(self, start: Array, end: Array, reach: int) -> bool:
        """Whether the edges near a line run along it, and do not merely cross it as those of busy print do."""
        points, slope = self._across(start * self.scale, end * self.scale, np.arange(-reach, reach + 1), 0.06)
        rows, peaks = np.arange(len(points)), slope.argmax(axis=1)
        crossing = self._slope(points[rows, peaks], (end - start) / np.linalg.norm(end - start))
        runs = slope[rows, peaks] > np.maximum(thresholds.CLEAR_EDGE, 3 * crossing)
        return bool(runs.mean() > thresholds.LINE_SEEN)

    def around(self, corners: Array) -> Array:
        """For points along each side of the outline, whether an edge runs there."""
        return np.array([self.along(start, end, 2) for start, end in sides(corners)])

    def corner_gaps(self, corners: Array) -> Array:
        """How far each corner is from the nearest edge."""
        x, y = np.clip(((corners + 0.5) * self.scale).astype(int), 0, self._last).T
        return np.asarray(self._distances[y, x] / self.scale)

    @cached_property
    def _distances(self) -> Array:
        return cv2.distanceTransform(cv2.bitwise_not(cv2.bitwise_or(self._maps[0], self._tint_map)), cv2.DIST_L2, 3)

    def print_beside(self, region: Array, cards: list[Array]) -> float:
        """The length in pixels of the strong edges in `region` that belong to none of the cards."""
        return cv2.countNonZero(self._between(region, cards) & self._maps[2]) / self.scale

    def print_outside(self, cards: list[Array]) -> Array:
        """The places of the strong edges that belong to none of the cards."""
        edges = self._maps[2].copy()
        for corners in cards:
            outline = ((corners + 0.1 * (corners - corners.mean(axis=0))) * self.scale).astype(np.int32)
            cv2.fillConvexPoly(edges, outline, (0,))
        return np.asarray(np.argwhere(edges)[:, ::-1] / self.scale)

    def print_share(self, region: Array, others: list[Array]) -> float:
        """The share of the pixels in `region`, and in none of the `others`, that are on an edge."""
        mask = self._between(region, others)
        return cv2.countNonZero(mask & self._maps[1]) / (cv2.countNonZero(mask) + 1)

    def _between(self, region: Array, others: list[Array]) -> Array:
        outlines = [(corners * self.scale).astype(np.int32) for corners in (region, *others)]
        mask = cv2.fillPoly(np.zeros_like(self._maps[0]), outlines[:1], (255,))
        for corners in outlines[1:]:
            cv2.fillConvexPoly(mask, corners, (0,))
        return cv2.polylines(mask, outlines, True, (0,), 11)

    def _across(self, start: Array, end: Array, offsets: Array, spare: float) -> tuple[Array, Array]:
        """Rows of points across a line, and the slope across it at each. A `spare` share of each end is left out."""
        normal = np.array([end[1] - start[1], start[0] - end[0]]) / np.linalg.norm(end - start)
        along = start + np.linspace(spare, 1 - spare, 24)[:, None] * (end - start)
        points = along[:, None] + offsets[:, None] * normal
        return points, self._slope(points, normal)

    def _slope(self, points: Array, direction: Array) -> Array:
        x, y = np.minimum(np.maximum(points + 0.5, 0).astype(int), self._last).T
        slopes = self._slopes[0][y, x] * direction[0] + self._slopes[1][y, x] * direction[1]
        return np.asarray(np.abs(slopes).max(axis=-1).T)

    def _fitted(self, corners: Array) -> Array | None:
        """Moves each side onto the straight edge nearest to it. None if a side has none."""
        lines, offsets = [], np.arange(-5, 6)
        for start, end in sides(corners):
            points, slope = self._across(start, end, offsets, 0.1)
            strength = slope * np.exp(-((offsets + 1.5) ** 2) / 18)
            peaks = points[np.arange(len(points)), strength.argmax(axis=1)]
            dx, dy, x0, y0 = cv2.fitLine(peaks.astype(np.float32), cv2.DIST_WELSCH, 1.0, 0.01, 0.01).ravel()
            on_line = np.abs((peaks - (x0, y0)) @ (dy, -dx)) < thresholds.STRAIGHT
            if (on_line & (slope.max(axis=1) > thresholds.FAINT_EDGE)).mean() < thresholds.LINE_SEEN:
                return None
            lines.append(np.cross((x0, y0, 1), (x0 + dx, y0 + dy, 1)))
        meets = np.cross(np.roll(lines, 1, axis=0), lines)
        fitted = meets[:, :2] / np.where(meets[:, 2:] == 0, 1e-6, meets[:, 2:])
        return np.asarray(fitted) if np.abs(fitted - corners).max() < len(offsets) + 1 else None


def _slopes_of(picture: Array) -> tuple[Array, Array]:
    return cv2.Sobel(picture, cv2.CV_16S, 1, 0), cv2.Sobel(picture, cv2.CV_16S, 0, 1)


def _tint_slopes(picture: Picture) -> tuple[Array, Array]:
    """The slopes of the warmth of pale things. White paper is bluer than pale wood, whose grain is only darker."""
    blue, green, red = cv2.split(picture)
    warmth = cv2.GaussianBlur(
        cv2.divide(blue, np.maximum(cv2.max(red, green), 1), scale=200 * thresholds.TINT_GAIN, dtype=cv2.CV_32F),
        (0, 0),
        1,
    )
    pale = cv2.erode((green > thresholds.PALE * np.percentile(green[::6, ::6], 99)).astype(np.uint8), _NEAR)
    across, down = (cv2.Sobel(warmth, cv2.CV_32F, *way) * pale for way in ((1, 0), (0, 1)))
    return across.astype(np.int16), down.astype(np.int16)


def _four_sided(edges: Array) -> list[Array]:
    closed, least = cv2.dilate(edges, np.ones((3, 3), np.uint8)), _SHORTEST_SIDE**2
    found = []
    for shape in cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(shape) > least:
            left, top, width, height = cv2.boundingRect(shape)
            filled = cv2.drawContours(np.zeros((height, width), np.uint8), [shape], 0, (255,), -1, offset=(-left, -top))
            # Opening cuts off the wood grain that runs into a card's edge.
            filled = cv2.morphologyEx(filled, cv2.MORPH_OPEN, np.ones((13, 13), np.uint8), borderValue=(0,))
            parts = cv2.findContours(filled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))[0]
            found += [_corners_of(part) for part in parts if cv2.contourArea(part) > least]
    return [each for each in found if each is not None and is_plausible(each)]


def _corners_of(shape: Array) -> Array | None:
    hull = cv2.convexHull(shape)
    if len(hull) < len(_UNIT) or cv2.contourArea(shape) < thresholds.FOUR_SIDED * cv2.contourArea(hull):
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(float)
    fills = len(corners) == len(_UNIT) and cv2.contourArea(shape) > thresholds.FOUR_SIDED * area(corners)
    return _clockwise(corners) if fills else None


def _clockwise(corners: Array) -> Array:
    offsets = corners - corners.mean(axis=0)
    return corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]


def _short_side_first(corners: Array) -> Array:
    lengths = side_lengths(corners)
    return corners if lengths[0] + lengths[2] <= lengths[1] + lengths[3] else np.roll(corners, -1, axis=0)


def _same_outline(one: Array, other: Array) -> bool:
    return corner_gap(one, other) < 2 * thresholds.STRAIGHT


def picture_corners(picture: Picture) -> Array:
    return _short_side_first(_UNIT * picture.shape[1::-1] - 0.5)
