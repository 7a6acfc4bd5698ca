"""Follows the cards of one row from still to still, and reads only those that have changed."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import product

import cv2
import numpy as np

from mackenzie_engine.cards import Card
from mackenzie_table.game.state import ROW_LENGTH
from mackenzie_table.seeing.card_jobs import has_die, usable
from mackenzie_table.seeing.pairing import card_of
from mackenzie_table.seeing.sights import Still
from mackenzie_vision.arrays import Array, Picture, unlike_the_rest
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import HEIGHT, WIDTH, straightened, to_face
from mackenzie_vision.cards.likeness import Likeness
from mackenzie_vision.cards.naming import likeness_at, same_picture
from mackenzie_vision.cards.outlines import Edges, area, contains, corner_gap, overlap
from mackenzie_vision.cards.recognition import CardReader, SeenCard
from mackenzie_vision.crops import shrink

LOOKS = 3
"""A doubtful card, or a row with something else in it, is read in so many frames."""
_MAP_THICKNESS = 64
"""Pixels across the row, in the small copy that shows what has changed."""
_CHANGED, _TOUCHED = 0.16, 0.012
"""The log change of a pixel, and the share of a card's pixels that must change for it to be read again."""
_MARGIN = 0.2
"""Around what is read, in thicknesses of the row."""
_UNMOVED = 0.012
"""Of a card's length. Its replacement is seldom laid more exactly."""
_STRAY_PRINT = 1.0
"""The length of print, in thicknesses of the row, that could be another card."""


@dataclass(eq=False)
class RowCard:
    seen: SeenCard
    """The best reading so far."""
    still: Still | None
    """The one that this was read in, while the card may have to be learned from it."""
    corners: Array
    """Where it lies now."""
    looks: int = 1
    moved: bool = False
    """Since his last roll. It was nudged, or its twin has taken its place."""
    has_die: bool = False
    had_die: bool = False
    """Since he began to wait on a tribe."""
    mark: str | None = None
    """Of the entry by which the player has named it."""
    replaces: "RowCard | None" = field(default=None, repr=False)

    @property
    def card(self) -> Card | None:
        return card_of(self.seen.name)

    @property
    def as_seen_now(self) -> SeenCard:
        return replace(self.seen, corners=self.corners)

    @property
    def guess(self) -> Card | None:
        return card_of(self.seen.guess or self.seen.likeliest)

    @property
    def needs_another_look(self) -> bool:
        return not self.seen.name and bool(self.guess or not self.seen.learnable) and self.looks < LOOKS

    def rename(self, card: Card | None, mark: str | None = None) -> None:
        self.seen = replace(self.seen, name=str(card) if card else None, guess=None, likeliest=None)
        self.mark, self.looks = mark, LOOKS


class Row:
    def __init__(self) -> None:
        self.cards: list[RowCard] = []
        """From the picture's left or top."""
        self.gone: list[RowCard] = []
        """Those that have left, until the caller has decided whose they are."""
        self.in_view = False
        self.tidy = True
        """Nothing else lies there that could be a card."""
        self.changed_at = -np.inf
        self._outline = np.zeros((0, 2))
        self._map: Array | None = None
        self._untidy_looks = 0

    @property
    def needs_another_look(self) -> bool:
        return 0 < self._untidy_looks < LOOKS or any(card.needs_another_look for card in self.cards)

    def see(self, still: Still, outline: Array, reader: CardReader) -> list[RowCard]:
        """Brings the row up to date, and returns the cards that have come."""
        picture, same_view = still.scaled.frame.picture, np.array_equal(outline, self._outline)
        changed = self._changes(picture, outline, same_view)
        touched = [card for card in self.cards if card.needs_another_look or _holds(card.corners, changed, outline)]
        looks_everywhere = not same_view or (len(self.cards) < ROW_LENGTH and (len(changed) or self.needs_another_look))
        touched = touched if same_view else list(self.cards)
        come: list[RowCard] = []
        if touched or looks_everywhere:
            kept = [card for card in self.cards if card not in touched]
            where = outline if looks_everywhere else np.vstack([changed, *(card.corners for card in touched)])
            found = _read(still, outline, where, kept, reader)
            if len(kept) + len(found) < ROW_LENGTH and not looks_everywhere:
                found = _read(still, outline, outline, kept, reader)
            come = self._follow(still, touched, found, same_view)
            self._put_in_order(picture, outline)
            self._map = _map_of(picture, outline)
        self._outline = outline
        for card in self.cards:
            card.has_die = has_die(still, card.corners)
            card.had_die |= card.has_die
        return come

    def _changes(self, picture: Picture, outline: Array, same_view: bool) -> Array:
        """The places in the row that look otherwise than when it was last read."""
        if self._map is None or not same_view:
            return np.zeros((0, 2))
        gap = _map_of(picture, outline) - self._map
        changed = unlike_the_rest(gap) > _CHANGED
        places = np.argwhere(changed)[:, ::-1] * _thickness(outline) / _MAP_THICKNESS + _box(picture, outline, 0)[0]
        return places if len(places) > _TOUCHED * _MAP_THICKNESS**2 / 2 else places[:0]

    def _follow(self, still: Still, touched: list[RowCard], found: list[SeenCard], same_view: bool) -> list[RowCard]:
        """Tells which of the cards that were `found` are old ones, and which old ones have gone."""
        missing, strange = touched + self.gone, list(found)
        self.cards = [card for card in self.cards if card not in touched]
        shifts = dict.fromkeys(self.cards, 0.0)
        # The nearest pairs go first, or a new card could pass for its twin further along the row.
        for old, seen in sorted(product(missing, found), key=lambda pair: corner_gap(pair[0].corners, pair[1].corners)):
            is_open = old in missing and seen in strange and _may_be(old, seen)
            if is_open and (again := self._found_at(old, seen.corners, still)):
                old.moved |= old in self.gone
                shifts |= {old: corner_gap(old.corners, again.corners)} if old in touched and same_view else {}
                _look_again(old, again.corners, seen, still)
                missing.remove(old)
                strange.remove(seen)
                self.cards.append(old)
        # A card that is partly covered, or in glare, has not gone, even if what shows of it has passed for a new one.
        for old in [card for card in missing if card in touched]:
            others = [seen for seen in strange if not _may_be(old, seen) or _is_free(seen.corners, [old])]
            if _is_free(old.corners, [*self.cards, *others]) and self._found_at(old, old.corners, still):
                old.looks += 1
                missing.remove(old)
                strange = others
                self.cards.append(old)
        come = [RowCard(seen, still, seen.corners) for seen in strange]
        self.cards += come
        _note_move(shifts)
        if come or missing != self.gone:
            self.changed_at = still.scaled.frame.time
        self.gone = missing
        for new in come:
            unreplaced = [old for old in missing if all(card.replaces is not old for card in self.cards)]
            new.replaces = min(unreplaced, key=lambda old: corner_gap(old.corners, new.corners), default=None)
        return come

    def _found_at(self, card: RowCard, corners: Array, still: Still) -> Likeness | None:
        """The card, if it lies at about these corners. Its print places it more exactly than an outline does.

        Cards of one name may differ in their art, and look-alikes in one symbol. So one that was seen to leave must
        show its very picture again, even if it seems to lie just as it did.
        """
        picture = still.scaled.frame.picture
        found = likeness_at(card.seen.face, picture, corners)
        if found is None:
            return None
        has_stayed = card not in self.gone and (found.agrees or _is_unmoved(card, found.corners))
        if has_stayed or has_die(still, corners):  # No card is dealt with a die on it.
            return found
        return found if same_picture(card.seen.face, straightened(picture, corners)) else None

    def _put_in_order(self, picture: Picture, outline: Array) -> None:
        along = int(np.ptp(outline, axis=0).argmax())
        self.cards.sort(key=lambda card: card.corners[:, along].mean())
        lying = [card.corners for card in self.cards]
        self.tidy = len(lying) >= ROW_LENGTH or Edges(picture).print_beside(outline, lying) < _STRAY_PRINT * _thickness(
            outline
        )
        self._untidy_looks = 0 if self.tidy else self._untidy_looks + 1


def _read(still: Still, outline: Array, where: Array, kept: list[RowCard], reader: CardReader) -> list[SeenCard]:
    """The row's cards near the points `where`. The `kept` ones are painted over, so that no time goes to them."""
    picture = still.scaled.frame.picture
    start, stop = _box(picture, where, _MARGIN * _thickness(outline))
    part = picture[start[1] : stop[1], start[0] : stop[0]].copy()
    if not part.size:
        return []
    painted = np.zeros(part.shape[:2], np.uint8)
    for card in kept:
        cv2.fillConvexPoly(painted, (card.corners - start).round().astype(np.int32), (255,))
    part[cv2.dilate(painted, np.ones((7, 7), np.uint8)) > 0] = np.median(part[[0, -1]], axis=(0, 1))

    def fill_the_row(found: list[Array]) -> bool:
        return len(kept) + sum(contains(outline, corners.mean(axis=0) + start) for corners in found) >= ROW_LENGTH

    cards = usable(still, (card.moved(start) for card in reader.read(part, are_all=fill_the_row)))
    return [card for card in cards if contains(outline, card.centre) and _is_free(card.corners, kept)]


def _is_free(corners: Array, cards: Iterable[RowCard | SeenCard]) -> bool:
    return all(overlap(corners, card.corners) < thresholds.OVERLAP for card in cards)


def _may_be(old: RowCard, seen: SeenCard) -> bool:
    return not (old.seen.name and seen.name) or old.seen.name == seen.name or bool(old.mark)


def _look_again(card: RowCard, corners: Array, seen: SeenCard, still: Still) -> None:
    card.corners = corners
    card.looks += 1
    is_better = seen.name or (seen.learnable, bool(seen.guess)) > (card.seen.learnable, bool(card.seen.guess))
    if is_better and not card.seen.name:
        card.seen, card.still, card.corners = seen, still, seen.corners


def _note_move(shifts: dict[RowCard, float]) -> None:
    """A card has moved if it has shifted further than the others. A slight nudge of the camera shifts them all."""
    if len(shifts) > 1:
        *_, second, first = sorted(shifts, key=shifts.__getitem__)
        first.moved |= shifts[first] - shifts[second] > _UNMOVED * first.seen.size


def _is_unmoved(old: RowCard, corners: Array) -> bool:
    return corner_gap(old.corners, corners) < _UNMOVED * old.seen.size


def _holds(corners: Array, changed: Array, outline: Array) -> bool:
    """Whether enough of the changed places lie on the card, or on its edge."""
    if not len(changed):
        return False
    on_face = cv2.perspectiveTransform(changed[None], to_face(corners))[0] / (WIDTH, HEIGHT)
    count = (np.abs(on_face - 0.5) < 0.5 + _UNMOVED).all(axis=1).sum()
    return bool(count * (_thickness(outline) / _MAP_THICKNESS) ** 2 > _TOUCHED * area(corners))


def _map_of(picture: Picture, outline: Array) -> Array:
    start, stop = _box(picture, outline, 0)
    small = shrink(picture[start[1] : stop[1], start[0] : stop[0]], _MAP_THICKNESS / _thickness(outline))
    return np.asarray(np.log(small + np.float32(25)))


def _box(picture: Picture, points: Array, margin: float) -> tuple[Array, Array]:
    """The first and the last corner of the part of the picture around the points."""
    size = picture.shape[1::-1]
    start, stop = points.min(axis=0) - margin, points.max(axis=0) + margin
    return np.clip(start, 0, size).astype(int), np.clip(stop, 0, size).astype(int)


def _thickness(outline: Array) -> float:
    return float(min(cv2.minAreaRect(outline.astype(np.float32))[1]))
