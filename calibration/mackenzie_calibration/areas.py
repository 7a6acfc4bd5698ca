"""The areas of the table, as they were found or as the player has marked them."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from mackenzie_calibration.errors import CalibrationError
from mackenzie_calibration.packing import pack_picture, unpack_numbers, unpack_picture
from mackenzie_storage.records import Record
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.tracking.area_guard import AreaGuard, anchor_of
from mackenzie_vision.tracking.registration import Keyframe

NAMES = ("roll", "travel", "talk", "stock", "discoveries", "tribes")
BANKS, ROWS = ("travel", "talk"), ("discoveries", "tribes")
MAX_CORNERS = 100
_SAME_PLACE = 0.88
"""The share of the smaller of two areas that lies in the other."""


@dataclass(frozen=True)
class Areas:
    outlines: dict[str, Array] = field(default_factory=dict)
    """Corners, in pixels."""
    anchor: Picture | None = None
    """A small picture of the table when they were marked, by which they are found again after the camera has moved."""
    frame: tuple[int, int] | None = None
    """The width and height of the pictures that they were marked on, if that is known."""
    found: bool = False
    """None was drawn by hand, so they may be found anew without a question."""
    declined: bool = False
    """The player has turned down the table that was found, and is not asked again."""

    def __bool__(self) -> bool:
        return bool(self.outlines)

    @classmethod
    def seen_in(cls, picture: Picture, outlines: dict[str, Array], found: bool = False) -> "Areas":
        return cls(outlines, anchor_of(picture), (picture.shape[1], picture.shape[0]), found)

    @property
    def has_table(self) -> bool:
        """Whether there is more than a place to throw and the player's stock."""
        return any(name in self.outlines for name in BANKS + ROWS)

    @property
    def banks_are_crossed(self) -> bool:
        """Whether the footprints bank lies beside the tribes."""
        return bool(self._step(*BANKS) @ self._step(*ROWS) < 0)

    @property
    def discoveries_are_left(self) -> bool:
        """As seen from the place to throw."""
        return bool(np.linalg.det([self._step("roll", "tribes"), self._step("roll", "discoveries")]) < 0)

    def swapped(self, one: str, other: str) -> "Areas":
        names = {one: other, other: one}
        return replace(self, outlines={names.get(name, name): corners for name, corners in self.outlines.items()})

    def _step(self, start: str, end: str) -> Array:
        """From the middle of one area to that of another. Zero if either is missing."""
        if start not in self.outlines or end not in self.outlines:
            return np.zeros(2)
        return np.asarray(self.outlines[end].mean(axis=0) - self.outlines[start].mean(axis=0))

    def rolling_mask(self, width: int, height: int) -> Array | None:
        """A mask of where dice make a roll: in the rolling area, or with none marked, in no other one."""
        outlines = self.fitted(width, height)
        if not outlines:
            return None
        mask = np.zeros((height, width), np.uint8)
        for outline in [outlines["roll"]] if "roll" in outlines else outlines.values():
            cv2.fillPoly(mask, [outline.round().astype(np.int32)], (1,))
        return np.asarray(mask == ("roll" in outlines))

    def fitted(self, width: int, height: int) -> dict[str, Array]:
        """The outlines in a picture of this size. A camera that changes its shape keeps its middle."""
        marked = np.array(self.frame or (width, height))
        return {
            name: (corners - marked / 2) * width / marked[0] + (width / 2, height / 2)
            for name, corners in self.outlines.items()
        }

    def guard(self, picture: Picture) -> AreaGuard:
        """Follows the areas from their anchor on, or without one, from this picture."""
        if self.anchor is None or self.frame is None:
            return AreaGuard(self.fitted(*picture.shape[1::-1]), picture if self else anchor_of(picture), ROWS)
        return AreaGuard(self.fitted(*self.anchor.shape[1::-1]), self.anchor, ROWS)

    def placed_in(self, picture: Picture) -> "Areas":
        """The same places of the table in another picture of it. There are none if it shows something else."""
        guard = self.guard(picture)
        guard.follow(Keyframe(picture))
        return Areas.seen_in(picture, {} if guard.lost else guard.whole, self.found)

    def agree_with(self, other: "Areas") -> bool:
        """Whether each of the other's areas lies where one of these does. Both must be of one picture."""
        from mackenzie_vision.cards.outlines import overlap  # Reading dice, which loads this file, needs no cards.

        return all(
            name in self.outlines and overlap(self.outlines[name], corners) > _SAME_PLACE
            for name, corners in other.outlines.items()
        )

    def with_stock_of(self, other: "Areas") -> "Areas":
        """The player's stock is never found, so it stays as it was marked."""
        if "stock" not in other.outlines:
            return self
        return replace(self, outlines=self.outlines | {"stock": other.outlines["stock"]}, found=False)

    def as_record(self) -> Record:
        outlines = {name: corners.round(1).tolist() for name, corners in self.outlines.items()}
        anchor = None if self.anchor is None else pack_picture(self.anchor, lossless=False)
        return {
            "areas": outlines,
            "anchor": anchor,
            "frame": self.frame,
            "found": self.found,
            "declined": self.declined,
        }

    @classmethod
    def from_record(cls, record: Record) -> "Areas":
        outlines = {str(name): unpack_numbers(corners, -1, 2) for name, corners in record["areas"].items()}
        width, height = record["frame"] or (0, 0)
        anchor = unpack_picture(record["anchor"]) if record["anchor"] else None
        frame = (int(width), int(height)) if width > 0 else None
        return cls(outlines, anchor, frame, record.get("found") is True, record.get("declined") is True)

    @classmethod
    def from_json(cls, written: object) -> "Areas":
        if not isinstance(written, dict):
            raise CalibrationError('areas should look like {"roll": [[x, y], [x, y], [x, y]]}')
        outlines = {}
        for name, corners in written.items():
            if name not in NAMES:
                raise CalibrationError(
                    "{name} is not an area; they are {names}", name=repr(name[:40]), names=", ".join(NAMES)
                )
            if corners not in (None, []):
                outlines[name] = _outline(name, corners)
        return cls(outlines)


def outline_around(points: Array) -> Array:
    """Two points are opposite corners. More may come in any order."""
    if len(points) == 2:
        (left, top), (right, bottom) = points
        points = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    return cv2.convexHull(points.astype(np.float32)).reshape(-1, 2).astype(float)


def _outline(name: str, corners: object) -> Array:
    problem = CalibrationError(
        "the area {name} needs 3 to {most} corners [x, y] that enclose some of the picture",
        name=repr(name),
        most=MAX_CORNERS,
    )
    if not isinstance(corners, list) or not 3 <= len(corners) <= MAX_CORNERS:
        raise problem
    try:
        outline = unpack_numbers(corners, len(corners), 2)
    except (ValueError, TypeError, OverflowError):
        raise problem from None
    hull = outline_around(outline)
    if cv2.contourArea(hull.astype(np.float32)) < 100:
        raise problem
    return hull if len(hull) == len(outline) else outline  # Four corners listed crosswise still mean the rectangle.
