"""From a picture to cards: outline, straighten, shortlist, align, and compare."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards.features import FeatureIndex
from mackenzie_vision.cards.likeness import CORNERS, HEIGHT, SAME, WIDTH, TaughtCard, straightened, thumbnail
from mackenzie_vision.cards.outlines import Edges, area, contains, corner_gap, picture_corners, side_lengths
from mackenzie_vision.finding import find_dice

_SHORTLIST = 5
_LEAST_WIDTH = 75
"""Pixels across a card. With fewer, one digit looks like another."""


@dataclass(frozen=True, eq=False)
class SeenCard:
    name: str | None
    """None for a card that is not in the book."""
    corners: Array
    face: Picture

    @property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def size(self) -> float:
        return float(side_lengths(self.corners).max())


class CardReader:
    def __init__(self, taught: Sequence[TaughtCard]) -> None:
        self._taught = list(taught)
        self._thumbnails = np.array([card.thumbnail for card in taught])
        self._features = FeatureIndex([card.face for card in taught])

    def read(self, picture: Picture, edges: Edges | None = None) -> list[SeenCard]:
        cards = [self._identify(picture, corners) for corners in (edges or Edges(picture)).outlines()]
        for corners in (
            self._features.guesses(picture, [card.corners for card in cards if card.name]) if self._taught else []
        ):
            here = [card for card in cards if contains(card.corners, corners.mean(axis=0))]
            tried = any(card.name or corner_gap(corners, card.corners) < 0.04 * card.size for card in here)
            if not tried and contains(picture_corners(picture), corners.mean(axis=0)):
                card = self._identify(picture, corners)
                if card.name:
                    cards = [other for other in cards if other not in here] + [card]
        named = [area(card.corners) for card in cards if card.name]
        return [card for card in cards if card.name or not named or 0.4 < area(card.corners) / np.median(named) < 2.5]

    def _identify(self, picture: Picture, corners: Array) -> SeenCard:
        face = straightened(picture, corners)
        if not self._taught or side_lengths(corners).min() < _LEAST_WIDTH:
            return SeenCard(None, corners, face)
        # Any side may be the top, since a slant makes a card look square, and some cameras mirror.
        ways = [np.roll(order, turns, axis=0) for order in (corners, corners[::-1]) for turns in range(4)]
        faces = [np.rot90(each, -turns) for each in (face, face[::-1]) for turns in range(4)]
        views = np.array([thumbnail(cv2.resize(each, (WIDTH, HEIGHT))) for each in faces])
        likeness = self._thumbnails @ views.T
        shortlist = [index for index in np.argsort(-likeness.max(axis=1))[:_SHORTLIST] if likeness[index].max() > 0.45]
        aligned, gaps = [], []
        for index in shortlist:
            seen = self._taught[index].aligned(picture, ways[likeness[index].argmax()])
            if seen is not None:
                aligned.append((self._taught[index], seen, ways[likeness[index].argmax()]))
                gap = float(self._taught[index].difference(seen).max())
                if gap < SAME * 0.6:
                    return SeenCard(self._taught[index].name, corners, face)
                gaps.append((self._taught[index], gap))
        return SeenCard(_only_fit(gaps) or _name_under_dice(picture, aligned), corners, face)


def _only_fit(gaps: list[tuple[TaughtCard, float]]) -> str | None:
    best, least = min(gaps, key=lambda pair: pair[1], default=(None, 1.0))
    rivals = [gap for card, gap in gaps if best and card.name != best.name]
    return best.name if best and least < SAME and min(rivals, default=1) > max(1.3 * least, least + 0.03) else None


def _name_under_dice(picture: Picture, aligned: list[tuple[TaughtCard, Picture, Array]]) -> str | None:
    """Leaves out what dice hide, unless that could be the very symbol in which two cards differ."""
    if not aligned:
        return None
    corners = aligned[0][2]
    start, stop = np.maximum(corners.min(axis=0) - 30, 0).astype(int), corners.max(axis=0).astype(int) + 30
    finds = find_dice(picture[start[1] : stop[1], start[0] : stop[0]], side_lengths(corners).min() / 4.2)
    dice = [
        (find.centre + start - find.pose.lean * find.size / 2, find.size) for find in finds if find.pose.solid > 0.8
    ]
    gaps = []
    for card, seen, way in aligned if dice else []:
        matrix, hidden = (
            cv2.getPerspectiveTransform(way.astype(np.float32), CORNERS),
            np.zeros((HEIGHT, WIDTH), np.uint8),
        )
        for centre, size in dice:
            ring = centre + size * np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(16) * np.pi / 8])
            cv2.fillConvexPoly(hidden, cv2.perspectiveTransform(ring[None], matrix).astype(np.int32), (1,))
        covered = hidden > 0
        if covered.mean() > 0.3:
            return None
        gap = float(card.difference(seen, covered).max())
        if gap < SAME and (card.symbols & covered)[12:-12, 12:-12].sum() > 25:
            # The print under the die must be something that a card of another name has in the same place.
            alike = (
                card.difference(other)
                for rival, _, _ in aligned
                if rival.name != card.name
                if (other := card.aligned(rival.face, CORNERS)) is not None
            )
            votes = [difference[covered].max() < SAME for difference in alike if np.median(difference) < 0.08]
            gap = gap if votes and all(votes) else SAME
        gaps.append((card, gap))
    return _only_fit(gaps)
