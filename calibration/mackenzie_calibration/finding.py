"""Finds the table's areas in a picture of the set-up: a board, a row of cards along each long side, and a box lid.

Places on the table are millimetres from the board's middle, with x along it. A side of the board is -1 or 1.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np

from mackenzie_calibration.areas import BANKS, ROWS, Areas
from mackenzie_calibration.board import (
    BOARD,
    CARD,
    HALF_LENGTH,
    HALF_WIDTH,
    IN_LINE,
    ROW,
    UNSEEN,
    WIDEST_GAP,
    Board,
    Slopes,
    beside_rows,
    box,
)
from mackenzie_calibration.errors import NoTableError, TableError
from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards.faces import straightened
from mackenzie_vision.cards.outlines import Edges, area, overlap, picture_corners, side_lengths
from mackenzie_vision.cards.recognition import CardReader
from mackenzie_vision.cards.shapes import is_plain
from mackenzie_vision.cards.thresholds import CARD_SHAPE, OVERLAP

RowOf = Callable[[str | None], str | None]
"""From a card's name to the name of its row."""

_CARD_SIZES = 0.7, 1.35
"""A card's size by the usual one. Sleeves add to it, and a border that has the table's colour takes from it."""
_MAT = 6
"""A thing that is so many times as large as a card on it is a mat or the board."""
_NEEDED = 0.85
"""The share of the board's length, and of a card's, that must be in the picture."""
_OUTLINED = 0.55
"""How clearly each side of a board must show, if it is to be believed with few cards beside it."""
_SLOT_MARGIN, _ROW_MARGIN = 55.0, 10.0
"""From the middle of a row's last card to the end of its area, and from the cards to its outer edge."""
_LID_SIDES = 130.0, 450.0
"""The least and the most for its longer side."""
_GRAZING = 0.1
"""The share of a lid that may seem to lie over the board or a row, since its rim is nearer to the camera."""
_NARROWEST_THROW = 80.0
_FARTHEST_THROW = 330.0
"""From the board's end, if there is no lid."""


def find_areas(picture: Picture, reader: CardReader, row_of: RowOf, earlier: Areas | None = None) -> Areas:
    """Raises a `TableError` that says what is missing.

    The cards' names say which row is which. Without any, it is as in the `earlier` areas, or else as in the drawing.
    """
    table = _table_in(picture, reader)
    placed = earlier.placed_in(picture).outlines if earlier and earlier.anchor is not None else {}
    before = {name: table.board.on_table(corners) for name, corners in placed.items()}
    throw = table.place_to_throw(before.get("roll"))
    named_side = table.side_by_names(lambda corners: row_of(reader.name_at(picture, corners)))
    side = named_side or _side_of(before.get("discoveries")) or _usual_side(throw, earlier)
    rows = {"discoveries": side, "tribes": -side}
    for name, its_side in rows.items():
        if not (has_room := table.has_room(its_side)) or not table.rows[its_side]:
            raise _missing(name if named_side else None, has_room)
    if not _in_view(table.board.in_picture(_NEEDED * BOARD), picture):
        raise TableError("the board is cut off: raise the phone")
    if throw is None or np.ptp(throw, axis=0).min() < _NARROWEST_THROW:
        raise TableError("there is no room to throw: raise the phone, and put a box lid at one end of the board")
    places = {"roll": throw, "travel": _bank(side), "talk": _bank(-side)}
    places |= {name: table.row_area(its_side) for name, its_side in rows.items()}
    found = Areas.seen_in(picture, {name: table.board.in_picture(place) for name, place in places.items()}, found=True)
    return found.swapped(*BANKS) if earlier and earlier.banks_are_crossed else found


def _table_in(picture: Picture, reader: CardReader) -> "_Table":
    """Finding cards by their print is slow. So it is done only if there are a few outlines, but not all six."""
    edges = Edges(picture)
    cards = _distinct([corners for corners in edges.quads if _could_be_card(picture, corners)])
    table = _likeliest(picture, edges, cards)
    if len(cards) > 1 and not (table and table.is_full):
        table = _likeliest(picture, edges, _distinct([*cards, *(card.corners for card in reader.read(picture, edges))]))
    if table is None:
        raise NoTableError("no camp board with a row of cards along each long side is in the picture")
    return table


def _could_be_card(picture: Picture, corners: Array) -> bool:
    """Laxer than the card reader, since only those count that lie in a row."""
    top, right, bottom, left = side_lengths(corners)
    least, most = CARD_SHAPE
    is_small = (left + right) / 2 < max(picture.shape) * CARD[1] / (2 * HALF_LENGTH)  # Else no board is in view.
    return bool(is_small and least < (left + right) / (top + bottom) < most) and not is_plain(
        straightened(picture, corners)
    )


def _distinct(cards: list[Array]) -> list[Array]:
    """Without the frames and boxes that are printed on a card."""
    kept: list[Array] = []
    for card in sorted(cards, key=area, reverse=True):
        if not any(overlap(card, other) > OVERLAP and area(other) < _MAT * area(card) for other in kept):
            kept.append(card)
    return kept


def cut_off(outlines: dict[str, Array], picture: Picture) -> TableError | None:
    """Names an area that the camera has lost too much of, after a move."""
    view = picture_corners(picture)
    cut = [name for name, corners in outlines.items() if overlap(corners, view) < thresholds.AREA_IN_VIEW]
    if rows := [name for name in ROWS if name in cut]:
        return _missing(rows[0], has_room=False)
    return TableError("the board is cut off: raise the phone") if any(name in cut for name in BANKS) else None


def _missing(row: str | None, has_room: bool) -> TableError:
    match row, has_room:
        case "tribes", False:
            return TableError("the tribes are cut off: raise the phone")
        case "discoveries", False:
            return TableError("the discoveries are cut off: raise the phone")
        case _, False:
            return TableError("one row of cards is cut off: raise the phone")
        case "tribes", True:
            return TableError("the tribes are missing: lay three along the board's other long side")
        case "discoveries", True:
            return TableError("the discoveries are missing: lay three along the board's other long side")
    return TableError("one row of cards is missing: lay three along the board's other long side")


def _bank(side: int) -> Array:
    return box(-HALF_LENGTH, side, HALF_LENGTH, side * HALF_WIDTH)


@dataclass(frozen=True, eq=False)
class _Card:
    pixels: Array
    corners: Array

    @property
    def x(self) -> float:
        return float(self.corners[:, 0].mean())

    @property
    def y(self) -> float:
        return float(self.corners[:, 1].mean())

    @property
    def is_in_scale(self) -> bool:
        scale = np.sort(side_lengths(self.corners)) / np.repeat(CARD, 2)
        return bool(_CARD_SIZES[0] < scale.min() and scale.max() < _CARD_SIZES[1])


class _Table:
    """What lies around a board, if it is there."""

    def __init__(self, board: Board, seen: Sequence[Array], picture: Picture, slopes: Slopes) -> None:
        self.board = board
        self._slopes, self._picture = slopes, picture
        cards = [_Card(pixels, board.on_table(pixels)) for pixels in seen]
        self.cards = [card for card in cards if card.is_in_scale]
        self.rows = {side: self._row(side) for side in (-1, 1)}

    @cached_property
    def likelihood(self) -> float:
        """More for more cards in the rows and a clearer outline. Zero if this is no table."""
        fewer, more = sorted(map(len, self.rows.values()))
        on_board = sum(abs(card.x) < HALF_LENGTH and abs(card.y) < HALF_WIDTH for card in self.cards)
        if more < 2 or on_board > more + fewer:
            return 0
        edges = self._slopes.around(self.board.corners)
        is_outlined = len(edges) > 2 and min(edges) > _OUTLINED
        is_between_rows = fewer + more >= 2 * ROW - 1 and not on_board
        if is_outlined or (is_between_rows and not is_plain(straightened(self._picture, self.board.corners))):
            return fewer + more + 2 * (sum(edges) + UNSEEN * (4 - len(edges)))
        return 0

    @property
    def is_full(self) -> bool:
        return bool(self.likelihood) and all(len(row) == ROW for row in self.rows.values())

    def _row(self, side: int) -> tuple[_Card, ...]:
        """Of more than three cards along a side, the deck is the one that spoils the spacing."""
        beside = [
            card
            for card in sorted(self.cards, key=lambda card: card.x)
            if abs(card.x) < HALF_LENGTH and -IN_LINE < (side * card.corners[:, 1]).min() - HALF_WIDTH < WIDEST_GAP
        ]
        return tuple(beside) if len(beside) <= ROW else min(combinations(beside, ROW), key=_untidiness)

    def side_by_names(self, row_at: Callable[[Array], str | None]) -> int:
        """That of the discoveries, or 0 if no card tells."""
        votes: dict[str | None, int] = {"discoveries": 1, "tribes": -1}
        cards = [(side, card) for side, row in self.rows.items() for card in row]
        return int(np.sign(sum(side * votes.get(row_at(card.pixels), 0) for side, card in cards)))

    def has_room(self, side: int) -> bool:
        """Whether the picture shows enough of the cards on that side, or of their places."""
        row = self.rows[side] or self.rows[-side]
        depth = max(np.ptp(card.corners[:, 1]) for each in self.rows.values() for card in each)
        ends = [(card.x, side * (np.abs(card.corners[:, 1]).min() + _NEEDED * depth)) for card in row]
        return _in_view(self.board.in_picture(np.array(ends)), self._picture)

    def row_area(self, side: int) -> Array:
        """It has room for a card that is missing now, and ends before the deck or a pile."""
        row = self.rows[side]
        reach = min(max(abs(card.x) for each in self.rows.values() for card in each) + _SLOT_MARGIN, HALF_LENGTH + 20)
        left, right = min(-reach, row[0].corners[:, 0].min() - 5), max(reach, row[-1].corners[:, 0].max() + 5)
        outer = max(np.abs(card.corners[:, 1]).max() for card in row) + _ROW_MARGIN
        for other in self.cards:
            if other not in row and HALF_WIDTH < side * other.y < outer + CARD[1] / 2:
                if other.x < row[0].x - CARD[0] / 2:
                    left = max(left, other.corners[:, 0].max() + 2)
                elif other.x > row[-1].x + CARD[0] / 2:
                    right = min(right, other.corners[:, 0].min() - 2)
        return box(left, side * (HALF_WIDTH + 2), right, side * outer)

    def place_to_throw(self, before: Array | None) -> Array | None:
        """A lid. Failing that, the place that was used `before`, which may be a lid with things in it."""
        if (lid := self._lid()) is not None:
            return lid
        return before if before is not None and self._is_free(before) else self._free_end()

    def _is_free(self, place: Array) -> bool:
        taken = [BOARD, *(self.row_area(side) for side, row in self.rows.items() if row)]
        return all(overlap(place, each) < _GRAZING for each in taken)

    def _lid(self) -> Array | None:
        """The largest plain, four-sided thing beside the board. A frame round the picture closes one that is cut."""
        picture, margin = self._picture, max(self._picture.shape) // 100
        framed = cv2.copyMakeBorder(picture, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=(255, 0, 255))
        for corners in Edges(framed).quads:
            place, seen = self.board.on_table(corners - margin), corners - margin
            lengths = side_lengths(place)
            in_size = _LID_SIDES[0] < lengths.max() < _LID_SIDES[1]
            is_free = in_size and self._is_free(place)
            if is_free and _sides_in_view(seen, picture, margin) > 2 and is_plain(straightened(picture, seen)):
                return place
        return None

    def _free_end(self) -> Array | None:
        """The table beyond that end of the board where the picture shows more of it."""
        view = self.board.on_table(box(0, 0, *self._picture.shape[1::-1])).astype(np.float32)
        reach, shown = HALF_WIDTH + CARD[1], []
        for end in -1, 1:
            cards = [(end * card.corners[:, 0]).max() for card in self.cards if abs(card.x) < HALF_LENGTH + CARD[0]]
            start = max(HALF_LENGTH + 22, *cards)
            beyond = box(end * start, -reach, end * (HALF_LENGTH + _FARTHEST_THROW), reach)
            shown.append(cv2.intersectConvexConvex(cv2.convexHull(beyond.astype(np.float32)), cv2.convexHull(view)))
        size, corners = max(shown, key=lambda each: each[0])
        return corners.reshape(-1, 2) if size else None


def _likeliest(picture: Picture, edges: Edges, cards: list[Array]) -> _Table | None:
    if len(cards) < 2:
        return None
    slopes = Slopes(picture)
    tables = [_Table(Board(np.roll(corners, -1, axis=0)), cards, picture, slopes) for corners in edges.quads]
    if not any(table.is_full for table in tables):
        tables += [_Table(board, cards, picture, slopes) for board in beside_rows(cards, slopes)]
    return max((table for table in tables if table.likelihood), key=lambda table: table.likelihood, default=None)


def _untidiness(row: tuple[_Card, ...]) -> float:
    left, middle, right = (card.x for card in row)
    return abs(left + right) / 2 + abs(left + right - 2 * middle) / 2 + 2 * float(np.ptp([card.y for card in row]))


def _side_of(row: Array | None) -> int:
    """0 if it lies along neither."""
    x, y = (0, 0) if row is None else row.mean(axis=0)
    return int(np.sign(y)) if abs(x) < HALF_WIDTH < abs(y) else 0


def _usual_side(throw: Array | None, earlier: Areas | None) -> int:
    """As in the drawing: seen from the place to throw, the discoveries are on the right. No turn changes that."""
    end = 1 if throw is None or throw[:, 0].mean() > 0 else -1
    return end if earlier and earlier.discoveries_are_left else -end


def _in_view(points: Array, picture: Picture, margin: float = 0) -> bool:
    return bool(((points > margin) & (points < np.array(picture.shape[1::-1]) - margin)).all())


def _sides_in_view(corners: Array, picture: Picture, margin: float) -> int:
    return sum(_in_view(middle, picture, margin / 2) for middle in (corners + np.roll(corners, 1, axis=0)) / 2)
