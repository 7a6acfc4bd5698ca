"""Finds four-sided printed things, whether or not they were ever taught."""

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import shrink

_WORKING_SIDE = 960
_SHORTEST_SIDE = 42
_EDGE_LIMITS = 45, 80, 130, 200, 300


def area(corners: Array) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


def contains(corners: Array, point: Array) -> bool:
    return cv2.pointPolygonTest(corners.astype(np.float32), (float(point[0]), float(point[1])), False) >= 0


def side_lengths(corners: Array) -> Array:
    return np.asarray(np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1))


def corner_gap(one: Array, other: Array) -> float:
    """How far the worst corner of `one` is from the nearest of `other`, whichever corner each starts at."""
    return float(np.linalg.norm(one[:, None] - other, axis=2).min(axis=1).max())


class Edges:
    """A picture's edges, at a size that is quick to search."""

    def __init__(self, picture: Picture) -> None:
        small = shrink(picture, min(1, _WORKING_SIDE / max(picture.shape[:2])))
        self.scale: float = small.shape[1] / picture.shape[1]
        small = cv2.convertScaleAbs(small, alpha=200 / max(np.percentile(small[::6, ::6], 99), 50))
        self._soft = cv2.GaussianBlur(small, (0, 0), 0.9)
        self._slopes = cv2.Sobel(self._soft, cv2.CV_16S, 1, 0), cv2.Sobel(self._soft, cv2.CV_16S, 0, 1)
        self._maps = [cv2.Canny(*self._slopes, limit / 2, limit, L2gradient=True) for limit in _EDGE_LIMITS]

    def outlines(self) -> list[Array]:
        """The corners of each card, clockwise, starting along a short side."""
        found: list[Array] = []
        for edges in self._maps:
            for rough in self._four_sided(edges):
                if not any(_same_outline(rough, other) for other in found):
                    fitted = self._fitted(rough)
                    if fitted is not None and not any(_same_outline(fitted, other) for other in found):
                        found.append(fitted)
        cards: list[Array] = []
        for corners in sorted(found, key=area, reverse=True):
            if not any(contains(card, corners.mean(axis=0)) for card in cards) and self._is_card(corners, found):
                cards.append(corners)
        return [(_short_side_first(corners) + 0.5) / self.scale - 0.5 for corners in cards]

    def print_beside(self, region: Array, cards: list[Array]) -> float:
        """The length in pixels of the strong edges in `region` that belong to none of the cards."""
        return self._print([region * self.scale], [card * self.scale for card in cards], self._maps[2])[0] / self.scale

    def _print(self, inside: list[Array], outside: list[Array], edges: Array) -> tuple[float, float]:
        mask = cv2.fillPoly(np.zeros_like(edges), [corners.astype(np.int32) for corners in inside], (255,))
        for corners in outside:
            cv2.fillConvexPoly(mask, corners.astype(np.int32), (0,))
        cv2.polylines(mask, [corners.astype(np.int32) for corners in inside + outside], True, (0,), 11)
        return cv2.countNonZero(mask & edges), cv2.countNonZero(mask) + 1

    def _is_card(self, corners: Array, others: list[Array]) -> bool:
        """A tray or a mat is four-sided too, but its print is all on the cards that lie in it."""
        inner = [
            each for each in others if 0.01 < area(each) / area(corners) < 0.65 and contains(corners, each.mean(axis=0))
        ]
        inner = [
            each
            for each in inner
            if area(each) > 0.06 * area(corners) or max(side_lengths(each)) > 1.2 * min(side_lengths(each))
        ]
        edges, pixels = self._print([corners], inner, self._maps[1])
        if inner:
            inner_edges, inner_pixels = self._print(inner, [], self._maps[1])
            return edges / pixels > 0.4 * inner_edges / inner_pixels
        return edges / pixels > 0.004

    def _four_sided(self, edges: Array) -> list[Array]:
        closed = cv2.dilate(edges, np.ones((3, 3), np.uint8))
        least = _SHORTEST_SIDE**2
        shapes = [
            each
            for each in cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
            if len(each) > 3 and cv2.contourArea(each) > least
        ]
        found = []
        for shape in shapes:
            left, top, width, height = cv2.boundingRect(shape)
            filled = cv2.drawContours(np.zeros((height, width), np.uint8), [shape], 0, (255,), -1, offset=(-left, -top))
            # Opening cuts off the wood grain that runs into a card's edge.
            filled = cv2.morphologyEx(filled, cv2.MORPH_OPEN, np.ones((13, 13), np.uint8), borderValue=(0,))
            for part in cv2.findContours(filled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))[0]:
                hull = cv2.convexHull(part)
                corners = cv2.boxPoints(cv2.minAreaRect(hull))
                if len(hull) >= 4 and cv2.contourArea(part) > max(least, 0.7 * area(corners)):
                    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2)
                    if len(corners) == 4 and cv2.contourArea(part) > 0.85 * area(corners):
                        found.append(_clockwise(corners.astype(float)))
        return [each for each in found if _SHORTEST_SIDE < min(side_lengths(each)) > 0.42 * max(side_lengths(each))]

    def _fitted(self, corners: Array) -> Array | None:
        """Moves each side onto the straight edge nearest to it. None if a side has none."""
        lines = []
        for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
            normal = np.array([end[1] - start[1], start[0] - end[0]]) / np.linalg.norm(end - start)
            along, across = start + np.linspace(0.1, 0.9, 24)[:, None] * (end - start), np.arange(-5, 6)
            points = (along[:, None] + across[:, None] * normal).round().astype(int)
            x, y = np.clip(points, 0, np.array(self._soft.shape[1::-1]) - 1).T
            slope = np.abs(self._slopes[0][y, x] * normal[0] + self._slopes[1][y, x] * normal[1]).max(axis=2).T
            strength = slope * np.exp(-((across + 1.5) ** 2) / 18)
            peaks = along + across[strength.argmax(axis=1), None] * normal
            dx, dy, x0, y0 = cv2.fitLine(peaks.astype(np.float32), cv2.DIST_WELSCH, 1.0, 0.01, 0.01).ravel()
            on_line = np.abs((peaks - (x0, y0)) @ (dy, -dx)) < 1.6
            if (on_line & (slope.max(axis=1) > 18)).mean() < 0.55:
                return None
            lines.append(np.cross((x0, y0, 1), (x0 + dx, y0 + dy, 1)))
        meets = np.cross(np.roll(lines, 1, axis=0), lines)
        fitted = meets[:, :2] / np.where(np.abs(meets[:, 2:]) < 1e-6, 1e-6, meets[:, 2:])
        return np.asarray(fitted) if np.abs(fitted - corners).max() < 12 else None


def _clockwise(corners: Array) -> Array:
    offsets = corners - corners.mean(axis=0)
    return corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]


def _short_side_first(corners: Array) -> Array:
    lengths = side_lengths(corners)
    return corners if lengths[0] + lengths[2] <= lengths[1] + lengths[3] else np.roll(corners, -1, axis=0)


def _same_outline(one: Array, other: Array) -> bool:
    return corner_gap(one, other) < 3.5


def picture_corners(picture: Picture) -> Array:
    return _short_side_first(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * picture.shape[1::-1] - 0.5)
