"""What has changed between two still pictures from one camera, as a witness for the cards that were just laid."""

from functools import cached_property

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import disc, straightened
from mackenzie_vision.cards.likeness import TaughtCard, likeness
from mackenzie_vision.cards.outlines import Edges, area, overlap, same_place
from mackenzie_vision.cards.shapes import card_outlines, looks_like_card
from mackenzie_vision.crops import shrink


class Change:
    def __init__(self, picture: Picture, before: Picture) -> None:
        self._picture, self._before = picture, before
        self.edges = Edges(picture)
        self._gaps = _gaps(shrink(picture, self.edges.scale), shrink(before, self.edges.scale))
        limit = max(thresholds.CHANGED, 3 * float(np.percentile(self._gaps[::4, ::4], 25)))
        self._changed = (self._gaps > limit).astype(np.uint8)

    @property
    def is_large_enough(self) -> bool:
        return cv2.countNonZero(self._changed) > 0

    def touches(self, corners: Array) -> bool:
        return self._changed_share(corners) > 0

    def card_outlines(self) -> list[Array]:
        """Of the cards that may be new, known or not."""
        quads = sorted(self.edges.quads + self._patches(), key=area, reverse=True)
        fresh = [
            each for each in quads if self._has_new_outline(each) and looks_like_card(self._picture, self.edges, each)
        ]
        replaced = [each for each in card_outlines(self._picture, self.edges) if self.touches(each)]
        cards: list[Array] = []
        for corners in fresh:
            if not any(overlap(corners, card) > thresholds.OVERLAP for card in cards):
                cards.append(corners)
        return cards + [
            each for each in replaced if not any(overlap(each, card) > thresholds.OVERLAP for card in cards)
        ]

    def has_new_card(self, corners: Array) -> bool:
        """False if the card lay there before, though dice may have come or gone."""
        if not self.touches(corners):
            return False
        for one, other in (self._picture, self._before), (self._before, self._picture):
            found = likeness(TaughtCard("", straightened(one, corners)), other, corners)
            if found and found.agrees and same_place(found.corners, corners):
                return False
        return True

    @cached_property
    def _edges_before(self) -> Edges:
        return Edges(self._before)

    def _has_new_outline(self, corners: Array) -> bool:
        if self._changed_share(corners) < thresholds.CHANGED_SHARE:
            return False
        return bool((self.edges.around(corners) & ~self._edges_before.around(corners)).mean() > thresholds.NEW_OUTLINE)

    def _changed_share(self, corners: Array) -> float:
        inside = cv2.fillConvexPoly(np.zeros_like(self._changed), (corners * self.edges.scale).astype(np.int32), (1,))
        return cv2.mean(self._changed, inside)[0]

    def _patches(self) -> list[Array]:
        return []


def _gaps(picture: Picture, before: Picture) -> Array:
    """How far each pixel is from all that were near it, as a ratio, once the light is evened out."""
    now, then = (np.log(cv2.blur(each, (3, 3)) + np.float32(25)) for each in (picture, before))
    then += np.median((now - then)[::4, ::4], axis=(0, 1))
    near = disc(5)
    gaps = [
        np.maximum(one - cv2.dilate(other, near), cv2.erode(other, near) - one)
        for one, other in ((now, then), (then, now))
    ]
    return np.asarray(np.maximum.reduce(cv2.split(np.maximum(*gaps))))
