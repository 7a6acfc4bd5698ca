"""Which taught card lies at a place: shortlist, compare, and ask whether what is hidden could matter."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import HEIGHT, WIDTH, straightened, thumbnail
from mackenzie_vision.cards.likeness import Likeness, TaughtCard, likeness
from mackenzie_vision.cards.symbols import same_layout, ways_up


@dataclass(frozen=True, eq=False)
class Match:
    best: Likeness
    sure: bool


class Namer:
    def __init__(self, taught: Sequence[TaughtCard]) -> None:
        self._taught = list(taught)
        self._thumbnails = np.array([card.thumbnail for card in taught])
        self._symbol_places: dict[TaughtCard, Array] = {}

    def match(self, picture: Picture, corners: Array, hint: int | None = None) -> Match | None:
        """None if no taught card is even related. With a `hint`, `corners` are those of that card, the right way up."""
        found: dict[int, Likeness | None] = {}
        if hint is not None:
            found[hint] = hinted = likeness(self._taught[hint], picture, corners)
            if hinted is None:
                return None
            corners = hinted.corners
        for number, way in self._shortlist(picture, corners):
            if any(each and _is_beyond_doubt(each) for each in found.values()):
                break
            known = found.get(number)
            if not (known and known.agrees):
                found[number] = likeness(self._taught[number], picture, way) or known
        related = [each for each in found.values() if each and each.related]
        if not related:
            return None
        best, *others = sorted(related, key=lambda each: (not each.agrees, each.gap))
        rivals = [each.gap for each in others if each.agrees and each.card.name != best.card.name]
        clear = min(rivals, default=np.inf) > best.gap + thresholds.LEAD
        return Match(best, best.agrees and clear and not self._hides_symbols(best))

    def _shortlist(self, picture: Picture, corners: Array) -> list[tuple[int, Array]]:
        """The numbers of the likeliest cards, each with the corners in the order that suits it."""
        # Any side may be the top, since a slant makes a card look square, and some cameras mirror.
        face = straightened(picture, corners)
        ways = [np.roll(order, turns, axis=0) for order in (corners, corners[::-1]) for turns in range(4)]
        faces = [np.rot90(each, -turns) for each in (face, face[::-1]) for turns in range(4)]
        alike = self._thumbnails @ np.array([thumbnail(cv2.resize(each, (WIDTH, HEIGHT))) for each in faces]).T
        order = np.argsort(-alike, axis=None)[: thresholds.SHORTLIST]
        least = max(thresholds.WORTH_COMPARING, 0.7 * alike.max())
        return [(int(each) // len(ways), ways[each % len(ways)]) for each in order if alike.flat[each] > least]

    def _hides_symbols(self, found: Likeness) -> bool:
        if found.hidden.sum() <= thresholds.SPECK:
            return False
        if found.card not in self._symbol_places:
            self._symbol_places[found.card] = self._places_of_symbols(found.card)
        return bool((found.hidden & self._symbol_places[found.card]).sum() > thresholds.HIDDEN_SYMBOL)

    def _places_of_symbols(self, card: TaughtCard) -> Array:
        """Its own, and those of cards with its layout: an untaught look-alike may have one more there."""
        places = card.symbols.copy()
        for other in self._taught:
            way = same_layout(card.symbols, card.relief, other.relief)
            if way is not None:
                places |= list(ways_up(other.symbols))[way]
        return places


def _is_beyond_doubt(found: Likeness) -> bool:
    return found.agrees and found.gap < thresholds.SAME / 2 and not found.hidden.any()
