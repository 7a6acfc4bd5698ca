"""Marks the areas one after another, each by two opposite corners: points on the preview, or dice laid there.

Any of them can also be dragged, and every step can be taken back.
"""

from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from mackenzie_calibration.areas import NAMES, Areas, outline_around
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards.outlines import contains, overlap
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.dice.reference import Reference
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.rolls import RollTracker

_OVERLAP = 0.1
"""The share of the smaller area from which two are said to overlap. Less is a pointer's inexactness."""
_HANDLE = 0.25
"""A drag takes hold of a corner within this share of the way to the area's middle."""


@dataclass(frozen=True, eq=False)
class _Draft:
    outlines: dict[str, Array]
    left: tuple[str, ...]
    """The areas that are still to be marked."""
    found: bool


class Marking:
    def __init__(self, reference: Reference, old: Areas | None = None, one_by_one: bool = True) -> None:
        """It begins with the `old` areas, which stay unless they are marked anew or removed."""
        self.corners: list[Array] = []
        self.picture: Picture | None = None
        self._old = old or Areas()
        self._drafts = [_Draft({}, NAMES if one_by_one else (), self._old.found)]
        self._tracker = RollTracker(Reader(reference))
        self._laid: set[int] = set()

    @property
    def outlines(self) -> dict[str, Array]:
        return self._drafts[-1].outlines

    @property
    def area(self) -> str | None:
        """The name of the area to mark now."""
        return next(iter(self._drafts[-1].left), None)

    @property
    def can_go_back(self) -> bool:
        return bool(self.corners) or len(self._drafts) > 1

    @property
    def is_changed(self) -> bool:
        return self.outlines is not self._drafts[0].outlines

    @property
    def overlaps(self) -> tuple[tuple[str, str], ...]:
        pairs = combinations([name for name in NAMES if name in self.outlines], 2)
        return tuple(pair for pair in pairs if overlap(*(self.outlines[name] for name in pair)) > _OVERLAP)

    def see(self, frame: Frame) -> None:
        if self.picture is None:
            placed = self._old.placed_in(frame.picture).outlines or self._old.fitted(*frame.picture.shape[1::-1])
            self._drafts = [replace(draft, outlines=placed) for draft in self._drafts]
        self.picture, at_rest = frame.picture, self._tracker.see(frame)
        if at_rest and self.area:
            self._laid = (self._laid | at_rest.fresh) & set(at_rest.dice)
            if len(self._laid) in (2, 4):
                self._close(np.array([at_rest.dice[number].centre for number in self._laid]))

    def point(self, corner: Array) -> None:
        if self.area:
            self.corners.append(corner)
        if len(self.corners) == 2:
            self._close(np.array(self.corners))

    def drag(self, start: Array, end: Array) -> None:
        """Moves the area that was taken hold of, or only its corner."""
        held = self._held_at(start)
        if held is None:
            return
        name, corners = held
        outline = self.outlines[name] + corners[:, None] * (end - start)
        if self._is_large_enough(outline):
            self._go_on(self.outlines | {name: outline_around(outline)}, self._drafts[-1].left)

    def skip(self) -> None:
        self._go_on(self.outlines, self._drafts[-1].left[1:])

    def remove(self) -> None:
        others = {name: corners for name, corners in self.outlines.items() if name != self.area}
        self._go_on(others, self._drafts[-1].left[1:])

    def one_by_one(self, on: bool) -> None:
        self._go_on(self.outlines, NAMES if on else ())

    def adopt(self, found: Areas) -> None:
        self._go_on(found.with_stock_of(self.areas()).outlines, ())
        self._drafts[-1] = replace(self._drafts[-1], found="stock" not in self.outlines)

    def back(self) -> None:
        if not self.corners and self.can_go_back:
            self._drafts.pop()
        self.corners, self._laid = [], set()

    def areas(self) -> Areas:
        """As they are now. Whoever has marked only a tray is not asked about the rest of the table."""
        if self.picture is None:
            return self._old
        marked = Areas.seen_in(self.picture, self.outlines, self._drafts[-1].found)
        return replace(marked, declined=not marked.has_table and (self._old.declined or self._old.has_table))

    def _go_on(self, outlines: dict[str, Array], left: tuple[str, ...]) -> None:
        self._drafts.append(_Draft(outlines, left, self._drafts[-1].found and outlines is self.outlines))
        self.corners, self._laid = [], set()

    def _held_at(self, point: Array) -> tuple[str, Array] | None:
        """An area, and which of its corners go along. Where areas meet, it is the one that the point is in."""
        inside = [name for name, outline in self.outlines.items() if contains(outline, point)]
        gaps = {name: np.linalg.norm(self.outlines[name] - point, axis=1) for name in inside or self.outlines}
        name = min(gaps, key=lambda each: gaps[each].min(), default=None)
        if name is None:
            return None
        nearest, outline = gaps[name].argmin(), self.outlines[name]
        if gaps[name][nearest] < _HANDLE * np.linalg.norm(outline[nearest] - outline.mean(axis=0)):
            return name, np.arange(len(outline)) == nearest
        return (name, np.ones(len(outline), bool)) if inside else None

    def _close(self, corners: Array) -> None:
        self.corners = []
        if self.area and self._is_large_enough(corners):
            self._go_on(self.outlines | {self.area: outline_around(corners)}, self._drafts[-1].left[1:])

    def _is_large_enough(self, corners: Array) -> bool:
        least = np.inf if self.picture is None else 2 * self._tracker.reader.die_size(self.picture)
        return bool(min(cv2.minAreaRect(outline_around(corners).astype(np.float32))[1]) > least)
