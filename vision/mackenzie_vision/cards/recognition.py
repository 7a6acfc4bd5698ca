"""From a picture to cards: those that have an outline, then those that are found by their print."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.changes import Change
from mackenzie_vision.cards.faces import CORNERS, straightened
from mackenzie_vision.cards.features import FeatureIndex
from mackenzie_vision.cards.likeness import TaughtCard
from mackenzie_vision.cards.naming import CardMatch, CardMatcher, ComparisonCache
from mackenzie_vision.cards.outlines import Edges, area, contains, overlap, picture_corners, side_lengths
from mackenzie_vision.cards.shapes import card_outlines, is_all_of, is_box_on, is_framed, weakest_side


@dataclass(frozen=True, eq=False)
class SeenCard:
    name: str | None
    """None for a card that is not in the book, or that cannot be told from a look-alike."""
    corners: Array
    face: Picture
    guess: str | None = None
    """The taught card that an unnamed one would be, if its hidden part agreed too."""
    learnable: bool = True
    """The whole card is in view and large enough, so that `face` may be stored."""
    likeliest: str | None = None
    """The related taught card that an unnamed one is most like, even if they differ. It may only be offered."""

    @property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def size(self) -> float:
        return float(side_lengths(self.corners).max())

    def moved(self, shift: Array) -> "SeenCard":
        return replace(self, corners=self.corners + shift)


class CardReader:
    def __init__(self, taught: Sequence[TaughtCard]) -> None:
        self._taught = list(taught)
        self._matcher = CardMatcher(taught)

    def read(
        self, picture: Picture, edges: Edges | None = None, are_all: Callable[[list[Array]], bool] = lambda found: False
    ) -> list[SeenCard]:
        """`are_all` says by the corners of the cards found so far that there are no more, which saves time."""
        edges = edges or Edges(picture)
        matches = self._at_outlines(cache := ComparisonCache(picture), edges.quads)
        if not are_all([match.best.corners for match in matches if match.best.settles]):
            matches = self._by_print(cache, matches, edges.print_outside)
        return _cards(picture, edges, matches, card_outlines(picture, edges))

    def newly_laid(self, picture: Picture, before: Picture | None) -> list[SeenCard]:
        """The cards that did not lie so in `before`, an earlier still picture from the same camera."""
        if before is None or before.shape != picture.shape:
            return self.read(picture)
        change = Change(picture, before)
        if not change.happened:
            return []
        outlines = change.card_outlines()
        matches = self._at_outlines(cache := ComparisonCache(picture), outlines + change.quads)
        matches = self._by_print(cache, matches, change.print_outside)
        matches = [match for match in matches if change.is_new(match.best.corners)]
        return _cards(picture, change.edges, matches, [corners for corners in outlines if change.is_new(corners)])

    def same_as(self, face: Picture) -> list[TaughtCard]:
        """Every taught card that shows the same card as `face`, whatever its name."""
        return self._matcher.all_alike(ComparisonCache(face), CORNERS) if self._taught else []

    def name_at(self, picture: Picture, corners: Array) -> str | None:
        """The name of the card with these corners, with no search of the rest of the picture."""
        match = self.match_at(picture, corners)
        return match.best.card.name if match and match.sure else None

    def match_at(self, picture: Picture, corners: Array) -> CardMatch | None:
        """The taught card that is most like the one with these corners, if any is related."""
        return self._matcher.match(ComparisonCache(picture), corners) if self._taught else None

    def _at_outlines(self, cache: ComparisonCache, quads: list[Array]) -> list[CardMatch]:
        matches: list[CardMatch] = []
        for corners in quads if self._taught else ():
            if not _is_explained(corners, matches):
                matches = _with(matches, self._matcher.match(cache, corners))
        return matches

    def _by_print(
        self, cache: ComparisonCache, matches: list[CardMatch], print_outside: Callable[[list[Array]], Array]
    ) -> list[CardMatch]:
        """Adds the taught cards that lie wherever print is left over."""
        settled = [match.best.corners for match in matches if match.best.settles]
        stray = print_outside(settled)
        if not self._taught or len(stray) < thresholds.LEAST_STRAY_PRINT:
            return matches
        for place in self._index.places(cache.picture, stray, settled):
            if not _is_explained(place.corners, matches):
                hint = int(np.bincount(place.votes).argmax())
                matches = _with(matches, self._matcher.match(cache, place.corners, hint))
        return matches

    @cached_property
    def _index(self) -> FeatureIndex:
        return FeatureIndex([card.features for card in self._taught])


def _cards(picture: Picture, edges: Edges, matches: list[CardMatch], outlines: list[Array]) -> list[SeenCard]:
    """The cards that were matched, and unknown ones at the other `outlines`."""
    cards = [_seen(picture, edges, match, outlines) for match in matches if match.best.settles]
    known = [area(card.corners) for card in cards if card.name]
    for corners in outlines:
        in_scale = not known or 1 / thresholds.SIZE_RANGE < area(corners) / np.median(known) < thresholds.SIZE_RANGE
        if in_scale and not any(overlap(corners, card.corners) > thresholds.OVERLAP for card in cards):
            whole = _is_whole(picture, corners) and weakest_side(edges, corners) > thresholds.SIDE_SEEN
            face = straightened(picture, corners)
            cards.append(SeenCard(None, corners, face, None, whole, _likeliest(corners, matches)))
    return cards


def _likeliest(corners: Array, matches: list[CardMatch]) -> str | None:
    there = (match.best for match in matches if overlap(corners, match.best.corners) > thresholds.OVERLAP)
    return next((best.card.name for best in there), None)


def _is_explained(corners: Array, matches: list[CardMatch]) -> bool:
    return any(match.best.settles and overlap(corners, match.best.corners) > thresholds.OVERLAP for match in matches)


def _with(matches: list[CardMatch], new: CardMatch | None) -> list[CardMatch]:
    """One place has one card: the first that agrees, or else the most alike."""
    if new is None:
        return matches
    there = [match for match in matches if overlap(match.best.corners, new.best.corners) > thresholds.OVERLAP]
    if any(old.best.agrees or (not new.best.agrees and old.best.pattern >= new.best.pattern) for old in there):
        return matches
    return [match for match in matches if match not in there] + [new]


def _seen(picture: Picture, edges: Edges, match: CardMatch, outlines: list[Array]) -> SeenCard:
    best = match.best
    own = [outline for outline in outlines if is_all_of(best.corners, outline)]
    around = [outline for outline in outlines if is_box_on(best.corners, outline)]
    # A book may hold a mere box from a card, and other cards may have the same box.
    is_box = bool(around) or (not own and best.card.is_all_text and is_framed(edges, best.corners))
    name = best.card.name if match.sure and not is_box else None
    guess = best.card.name if best.agrees and name is None else None
    # A card is learned by its own outline, and not by that of a box or a look-alike.
    outline = next(iter(around + ([] if best.agrees else own)), None)
    corners = best.corners if outline is None else outline
    bare = outline is not None or (not is_box and bool(best.hidden.mean() < thresholds.HARMLESS_COVER))
    learnable, likeliest = bare and _is_whole(picture, corners), None if name else best.card.name
    return SeenCard(name, corners, straightened(picture, corners), guess, learnable, likeliest)


def _is_whole(picture: Picture, corners: Array) -> bool:
    inner = corners + 0.02 * (corners.mean(axis=0) - corners)
    in_view = all(contains(picture_corners(picture), corner) for corner in inner)
    return in_view and bool(side_lengths(corners).min() >= thresholds.LEAST_WIDTH)
