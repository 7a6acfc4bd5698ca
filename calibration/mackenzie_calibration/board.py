"""Where the camp board may lie in a picture. Places on the table are millimetres from its middle, with x along it.

Its outline alone is not enough: cards touch it, the picture cuts it, and a pale table hides it. But a row of cards
gives the table's scale and direction, and then each side of the board is only a short search away.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards.outlines import area, sides
from mackenzie_vision.crops import shrink

HALF_LENGTH, HALF_WIDTH = 200.0, 100.0
CARD = np.array([63.0, 88.0])
ROW = 3
WIDEST_GAP = 70.0
"""Between the board and a card of its rows."""
IN_LINE = 30.0
"""How far the middle of a card may be off its row."""
_ALIKE = 2.2
"""The most that the areas of two cards differ in a slanted picture, as a ratio."""
_ASKEW = 0.25
"""The slope of cards against their line, about 14°, from which they are in line only by chance."""
_WORKING_SIDE = 640
_CLEAR_SLOPE = 25.0
"""An edge of this strength counts half as much as the strongest."""
UNSEEN = 0.3
"""What a side counts for that is outside the picture: less than a clear edge, and more than busy print."""
_PER_MILLIMETRE = 0.003
"""What a side loses by being off the place where it is expected."""


def box(left: float, top: float, right: float, bottom: float) -> Array:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


BOARD = box(-HALF_LENGTH, -HALF_WIDTH, HALF_LENGTH, HALF_WIDTH)


def mapped(points: Array, matrix: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(float), matrix).reshape(points.shape)


@dataclass(frozen=True, eq=False)
class Board:
    corners: Array
    """In the picture: clockwise, starting along a long side."""

    @cached_property
    def _matrix(self) -> Array:
        return cv2.getPerspectiveTransform(BOARD.astype(np.float32), self.corners.astype(np.float32))

    def in_picture(self, places: Array) -> Array:
        return mapped(places, self._matrix)

    def on_table(self, pixels: Array) -> Array:
        return mapped(pixels, np.linalg.pinv(self._matrix))


class Slopes:
    """Says how clearly straight edges run in a picture."""

    def __init__(self, picture: Picture) -> None:
        small = shrink(picture, min(1, _WORKING_SIDE / max(picture.shape[:2])))
        self._scale = small.shape[1] / picture.shape[1]
        level = max(float(np.percentile(small[::6, ::6], 99)), 50)
        soft = cv2.GaussianBlur(small * np.float32(200 / level), (0, 0), 1)
        self._slopes = cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1)

    def along(self, lines: Array) -> Array:
        """From 0 to 1, for each line of a start and an end. Print that only crosses a line does not count."""
        return np.asarray(np.nan_to_num(self._at_points(lines), nan=UNSEEN).mean(axis=1))

    def around(self, corners: Array) -> list[float]:
        """The same for the sides of an outline, as far as they are in the picture."""
        return [
            float(np.nanmean(side))
            for side in self._at_points(np.array(sides(corners)))
            if np.isnan(side).mean() < 2 / 3
        ]

    def _at_points(self, lines: Array) -> Array:
        starts, steps = lines[:, :1] * self._scale, np.diff(lines, axis=1) * self._scale
        points = starts + np.linspace(0.03, 0.97, 24)[:, None] * steps
        inside = np.clip(points, 1, np.array(self._slopes[0].shape[1::-1]) - 2)
        x, y = np.moveaxis(inside.astype(int), 2, 0)
        dx, dy = np.moveaxis(steps / (np.linalg.norm(steps, axis=2, keepdims=True) + 1e-9), 2, 0)[..., None]
        right, down = self._slopes[0][y, x], self._slopes[1][y, x]
        across = np.maximum(np.abs(down * dx - right * dy) - 2 * np.abs(right * dx + down * dy), 0).max(axis=2)
        return np.where((inside == points).all(axis=2), across / (across + _CLEAR_SLOPE), np.nan)


def beside_rows(cards: list[Array], slopes: Slopes) -> Iterator[Board]:
    """A board on either side of every row of cards, unless other cards lie there."""
    sizes = np.array([area(card) for card in cards])
    groups = {tuple(np.flatnonzero((sizes >= size) & (sizes < _ALIKE * size))) for size in sizes}
    for group in sorted(groups):
        if len(group) > 1 and not any(set(group) < set(other) for other in groups):
            alike = np.array([cards[number] for number in group])
            for to_table in _straightenings(alike):
                yield from _beside_rows(alike, to_table, slopes)


def _straightenings(cards: Array) -> Iterator[Array]:
    """Homographies after which the cards have their true shape and size: without perspective, and with it.

    A card's area falls with the cube of its distance. A sleeve or an unseen border can feign that, so both are tried.
    """
    middle, spread = cards.mean(axis=(0, 1)), cards.std(axis=(0, 1)).max()
    nearness = np.cbrt([area(card) for card in cards])
    places = (cards.mean(axis=1) - middle) / spread
    tilt = np.linalg.lstsq(places, nearness / nearness.mean() - 1, rcond=0.2)[0]
    for x, y in (0, 0), -tilt / spread:
        flat = np.array([(1, 0, 0), (0, 1, 0), (x, y, 1)]) @ [(1, 0, -middle[0]), (0, 1, -middle[1]), (0, 0, 1)]
        first, second, third, fourth = np.moveaxis(mapped(cards, flat), 1, 0)
        edges = np.concatenate([second - first + third - fourth, third - second + fourth - first])
        edges /= 2 * np.repeat(CARD, len(cards))[:, None]
        strengths, axes = np.linalg.eigh(edges.T @ edges / len(cards))
        stretch = np.eye(3)
        stretch[:2, :2] = axes / np.sqrt(strengths) @ axes.T
        yield stretch @ flat


def _beside_rows(cards: Array, to_table: Array, slopes: Slopes) -> Iterator[Board]:
    centres, tried = mapped(cards, to_table).mean(axis=1), set()
    for start, end in permutations(centres, 2):
        if not CARD[0] / 2 < np.linalg.norm(end - start) < 2 * HALF_LENGTH:
            continue
        row = np.abs(mapped(centres, _facing(start, end))[:, 1]) < IN_LINE
        along = np.linalg.svd(centres[row] - centres[row].mean(axis=0))[2][0]
        along *= np.sign(along @ (end - start))
        if (key := (*row, along[np.abs(along).argmax()] > 0)) in tried:
            continue
        tried.add(key)
        to_row = _facing(centres[row].mean(axis=0), centres[row].mean(axis=0) + along) @ to_table
        if board := _beside(mapped(cards, to_row), row, np.linalg.inv(to_row), slopes):
            yield board


def _facing(start: Array, end: Array) -> Array:
    """The turn and shift that put `start` at the origin, and `end` on the x axis."""
    cos, sin = (end - start) / np.linalg.norm(end - start)
    return np.asarray(
        np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)]) @ [(1, 0, -start[0]), (0, 1, -start[1]), (0, 0, 1)]
    )


def _beside(cards: Array, row: Array, to_picture: Array, slopes: Slopes) -> Board | None:
    """The board under a row that lies on the x axis."""
    x, y = cards.mean(axis=1).T
    widths = np.sort(np.abs(cards[row, 1] - cards[row, 0]), axis=1)
    if np.median(widths[:, 0] / widths[:, 1]) > _ASKEW:
        return None
    near = float(np.median(cards[row, :, 1].max(axis=1)))
    if np.count_nonzero((np.abs(x) < HALF_LENGTH) & (np.abs(y - near - HALF_WIDTH) < 0.8 * HALF_WIDTH)) > 2:
        return None
    gaps = cards[:, :, 1].min(axis=1) - near - 2 * HALF_WIDTH
    opposite = (np.abs(x) < 1.5 * HALF_LENGTH) & (gaps > -HALF_WIDTH / 2) & (gaps < 2 * WIDEST_GAP)
    middle = float(np.mean(min(combinations(x[row], min(ROW, row.sum())), key=np.ptp)))  # The deck may lie in line.
    gap = float(np.median(gaps[opposite])) / 2 if opposite.any() else 10
    spare = max(gap, 0) + 10

    def side(start: tuple[float, float], end: tuple[float, float], reach: float) -> Array:
        return _edge_near(np.array([start, end]), reach, to_picture, slopes)

    top, left, right = near + max(gap, 0), middle - HALF_LENGTH, middle + HALF_LENGTH
    bottom = near + 2 * (HALF_WIDTH + gap) - max(gap, 0)
    lines = [
        side((left, top), (right, top), spare),
        side((right, top), (right, bottom), WIDEST_GAP),
        side((right, bottom), (left, bottom), spare if opposite.any() else WIDEST_GAP / 2),
        side((left, bottom), (left, top), WIDEST_GAP),
    ]
    meets = np.cross(np.roll(lines, 1, axis=0), lines)
    return Board(mapped(meets[:, :2] / meets[:, 2:], to_picture))


def _edge_near(line: Array, reach: float, to_picture: Array, slopes: Slopes) -> Array:
    """The clearest edge within `reach` of a line on the table, as the coefficients of its equation."""
    step = line[1] - line[0]
    offsets, tilts = (each.ravel() for each in np.meshgrid(np.arange(-reach, reach, 2), np.arange(-18, 19, 3)))
    shifts = np.column_stack([offsets - tilts, offsets + tilts])
    lines = line + shifts[..., None] * (-step[1], step[0]) / np.linalg.norm(step)
    best = lines[(slopes.along(mapped(lines, to_picture)) - _PER_MILLIMETRE * np.abs(shifts).max(axis=1)).argmax()]
    return np.cross((*best[0], 1), (*best[1], 1))
