"""What has changed between two still pictures from one camera, as a witness for the cards that were just laid."""

from functools import cached_property

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import beyond, disc, straightened
from mackenzie_vision.cards.likeness import TaughtCard, likeness
from mackenzie_vision.cards.outlines import Edges, area, overlap, same_place
from mackenzie_vision.cards.shapes import card_outlines, is_all_of, is_plain
from mackenzie_vision.crops import shrink


class Change:
    def __init__(self, picture: Picture, before: Picture) -> None:
        self._picture, self._before = picture, before
        self.edges = Edges(picture)
        self._gaps = _gaps(shrink(picture, self.edges.scale), shrink(before, self.edges.scale))
        limit = max(thresholds.CHANGED, 3 * float(np.percentile(self._gaps[::4, ::4], 25)))
        self._changed = (self._gaps > limit).astype(np.uint8)

    @property
    def happened(self) -> bool:
        return cv2.countNonZero(self._changed) > thresholds.SPECK

    @cached_property
    def quads(self) -> list[Array]:
        """The four-sided things in which something has changed."""
        return [corners for corners in self.edges.quads if self._changed_share(corners) > 0]

    def print_outside(self, cards: list[Array]) -> Array:
        """The places of the new edges that belong to none of the cards."""
        places = self.edges.print_outside(cards)
        x, y = (places * self.edges.scale).round().astype(int).T
        return np.asarray(places[self._changed[y, x] > 0])

    def card_outlines(self) -> list[Array]:
        """The corners of the cards that may be new: with a new outline, or perhaps in another's place."""
        quads = sorted(self.quads + self._patches(), key=area, reverse=True)
        fresh = [
            corners
            for corners in quads
            if self._has_new_outline(corners) and self._changed_share(corners) > thresholds.CHANGED_SHARE / 2
        ]
        cards = card_outlines(self._picture, self.edges, fresh, self._edges_before)
        for corners in card_outlines(self._picture, self.edges):
            if not any(overlap(corners, card) > thresholds.OVERLAP for card in cards) and not self._is_laid_bare(
                corners
            ):
                cards.append(corners)
        return cards

    def is_new(self, corners: Array) -> bool:
        """Whether the card at `corners` was just laid. Dice that came or went on an old card do not make it new."""
        share = self._changed_share(corners)
        if not share:
            return False
        new = share > thresholds.CHANGED_SHARE
        # Either picture may be the one with a die on the card.
        for one, other in (self._picture, self._before), (self._before, self._picture):
            found = likeness(TaughtCard("", straightened(one, corners)), other, corners)
            if found and found.agrees and same_place(found.corners, corners):
                return False
            new = new or found is not None
        return new or self._has_new_outline(corners)

    @cached_property
    def _edges_before(self) -> Edges:
        return Edges(self._before)

    def _has_new_outline(self, corners: Array) -> bool:
        return _only_in(self.edges, self._edges_before, corners) > thresholds.NEW_OUTLINE

    def _is_laid_bare(self, corners: Array) -> bool:
        """Whether this is a printed frame from which a card was taken."""
        if self._changed_share(corners) < thresholds.CHANGED_SHARE or self._has_new_outline(corners):
            return False
        inside = (old for old in self._edges_before.quads if is_all_of(old, corners))
        gone = any(_only_in(self._edges_before, self.edges, old) > 2 * thresholds.NEW_OUTLINE for old in inside)
        return gone or is_plain(straightened(self._picture, corners))

    def _changed_share(self, corners: Array) -> float:
        inside = cv2.fillConvexPoly(np.zeros_like(self._changed), (corners * self.edges.scale).astype(np.int32), (1,))
        return cv2.mean(self._changed, inside)[0]

    def _patches(self) -> list[Array]:
        """The outlines of the changed areas, which neither a mat's print nor dice at a card's edge can spoil."""
        solid = np.zeros_like(self._changed)
        joined = cv2.morphologyEx(self._changed, cv2.MORPH_CLOSE, disc(3))
        cv2.drawContours(solid, cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
        depth = cv2.distanceTransform(solid, cv2.DIST_L2, 3)
        found = []
        # What is less than half as thick as the thickest patch is no card. Without it, dice fall off and necks part.
        reach = float(depth.max()) / 2
        cores = cv2.findContours((depth > reach).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        for core in cores:
            centre, (width, height), angle = cv2.minAreaRect(core)
            found.append(self.edges.snapped(cv2.boxPoints((centre, (width + 2 * reach, height + 2 * reach), angle))))
        return [corners for corners in found if corners is not None]


def _only_in(edges: Edges, others: Edges, corners: Array) -> float:
    """The share of an outline that `edges` show and `others` do not."""
    return float((edges.around(corners) & ~others.around(corners)).mean())


def _stabilised(before: Picture, picture: Picture) -> Picture:
    """`before`, moved by as much as the camera shook."""
    then, now = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY).astype(np.float32) for each in (before, picture))
    (right, down), _ = cv2.phaseCorrelate(then, now)
    if not np.hypot(right, down) < thresholds.SHAKE:
        return before
    shift = np.array([[1, 0, right], [0, 1, down]])
    return cv2.warpAffine(before, shift, before.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _gaps(picture: Picture, before: Picture) -> Array:
    """How far each pixel is from all that were near it, as a ratio, once the light is evened out."""
    now, then = (np.log(cv2.blur(each, (3, 3)) + np.float32(25)) for each in (picture, _stabilised(before, picture)))
    then += np.median((now - then)[::4, ::4], axis=(0, 1))
    gaps = beyond(now, then, disc(3)), beyond(then, now, disc(3))
    return np.asarray(np.maximum.reduce(cv2.split(np.maximum(*gaps))))
