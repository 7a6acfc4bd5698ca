"""From a picture to cards: those that have an outline, then those that are found by their print."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.changes import Change
from mackenzie_vision.cards.faces import straightened
from mackenzie_vision.cards.features import FeatureIndex
from mackenzie_vision.cards.likeness import TaughtCard
from mackenzie_vision.cards.naming import Match, Namer
from mackenzie_vision.cards.outlines import Edges, area, contains, overlap, picture_corners, same_place, side_lengths
from mackenzie_vision.cards.shapes import card_outlines, is_box_on


@dataclass(frozen=True, eq=False)
class SeenCard:
    name: str | None
    """None for a card that is not in the book, or that cannot be told from a look-alike."""
    corners: Array
    face: Picture
    guess: str | None = None
    """For a card with no name, the taught card that it is if what is hidden agrees."""
    learnable: bool = True
    """The whole card is in view and large enough, so that `face` may be stored."""

    @property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def size(self) -> float:
        return float(side_lengths(self.corners).max())


class CardReader:
    def __init__(self, taught: Sequence[TaughtCard]) -> None:
        self._taught = list(taught)
        self._namer = Namer(taught)

    def read(self, picture: Picture, edges: Edges | None = None) -> list[SeenCard]:
        edges = edges or Edges(picture)
        return self._cards(picture, edges.quads, card_outlines(picture, edges))

    def newly_laid(self, picture: Picture, before: Picture | None) -> list[SeenCard]:
        """The cards that did not lie so in `before`, an earlier still picture from the same camera."""
        if before is None or before.shape != picture.shape:
            return self.read(picture)
        change = Change(picture, before)
        if not change.is_large_enough:
            return []
        outlines = change.card_outlines()
        quads = outlines + [corners for corners in change.edges.quads if change.touches(corners)]
        return [card for card in self._cards(picture, quads, outlines) if change.has_new_card(card.corners)]

    def name_at(self, picture: Picture, corners: Array) -> str | None:
        """The name of the card with these corners, with no search of the rest of the picture."""
        match = self._namer.match(picture, corners) if self._taught else None
        return _seen(picture, match, []).name if match else None

    def _cards(self, picture: Picture, quads: list[Array], outlines: list[Array]) -> list[SeenCard]:
        """Taught cards are looked for at all `quads`. Unknown ones are believed only at the `outlines`."""
        matches = self._by_outline(picture, quads) if self._taught else []
        matches = self._by_print(picture, matches) if self._taught else []
        cards = [_seen(picture, match, outlines) for match in matches]
        known = [area(card.corners) for card in cards if card.name]
        for corners in outlines:
            in_scale = not known or 1 / thresholds.SIZE_RANGE < area(corners) / np.median(known) < thresholds.SIZE_RANGE
            if in_scale and not any(overlap(corners, card.corners) > thresholds.OVERLAP for card in cards):
                cards.append(SeenCard(None, corners, straightened(picture, corners), None, _is_whole(picture, corners)))
        return cards

    def _by_outline(self, picture: Picture, quads: list[Array]) -> list[Match]:
        matches: list[Match] = []
        for corners in quads:
            if not _is_explained(corners, matches):
                matches = _with(matches, self._namer.match(picture, corners))
        return matches

    def _by_print(self, picture: Picture, matches: list[Match]) -> list[Match]:
        for place in self._index.places(picture, [match.best.corners for match in matches if match.best.agrees]):
            if not _is_explained(place.corners, matches):
                hint = int(np.bincount(place.votes).argmax())
                matches = _with(matches, self._namer.match(picture, place.corners, hint))
        return matches

    @cached_property
    def _index(self) -> FeatureIndex:
        return FeatureIndex([card.features for card in self._taught])


def _is_explained(corners: Array, matches: list[Match]) -> bool:
    return any(
        overlap(corners, match.best.corners) > thresholds.OVERLAP
        if match.best.agrees
        else same_place(corners, match.best.corners)
        for match in matches
    )


def _with(matches: list[Match], new: Match | None) -> list[Match]:
    """One place has one card: the first that agrees, or else the first."""
    if new is None:
        return matches
    there = [match for match in matches if overlap(match.best.corners, new.best.corners) > thresholds.OVERLAP]
    if there and (not new.best.agrees or any(match.best.agrees for match in there)):
        return matches
    return [match for match in matches if match not in there] + [new]


def _seen(picture: Picture, match: Match, outlines: list[Array]) -> SeenCard:
    corners, name = match.best.corners, match.best.card.name
    # A book may hold a mere box from a card, and other cards may have the same box.
    whole = next((outline for outline in outlines if is_box_on(corners, outline)), None)
    if whole is None and not match.best.agrees:
        whole = next((outline for outline in outlines if same_place(corners, outline)), None)
    sure = match.sure and whole is None and side_lengths(corners).min() >= thresholds.LEAST_WIDTH
    corners = corners if whole is None else whole
    uncovered = match.best.hidden.mean() < thresholds.HARMLESS_COVER or (whole is not None and not match.best.agrees)
    card = SeenCard(None, corners, straightened(picture, corners), None, _is_whole(picture, corners) and uncovered)
    return replace(card, name=name) if sure else replace(card, guess=name if match.best.agrees else None)


def _is_whole(picture: Picture, corners: Array) -> bool:
    inner = corners + 0.02 * (corners.mean(axis=0) - corners)
    in_view = all(contains(picture_corners(picture), corner) for corner in inner)
    return in_view and bool(side_lengths(corners).min() >= thresholds.LEAST_WIDTH)
