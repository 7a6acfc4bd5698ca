"""Which taught card lies at a place: shortlist, compare, and ask whether what is hidden could matter."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import CORNERS, HEIGHT, WIDTH, grown, shrunk, straightened, thumbnail
from mackenzie_vision.cards.likeness import Likeness, TaughtCard, likeness
from mackenzie_vision.cards.outlines import side_lengths
from mackenzie_vision.cards.symbols import hides_one, same_layout, symbol_cores, ways_up


@dataclass(frozen=True, eq=False)
class CardMatch:
    best: Likeness
    sure: bool


class ComparisonCache:
    """Remembers the comparisons in one picture, since an outline and the print often point to the same place."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._tried: dict[TaughtCard, list[tuple[Array, Likeness | None]]] = defaultdict(list)

    def likeness(self, card: TaughtCard, corners: Array) -> Likeness | None:
        near = thresholds.SAME_PLACE * side_lengths(corners).max()
        for place, found in self._tried[card]:
            # A failure may be due to a poor start, so it counts only for that very start.
            if np.abs(place - corners).max() < (near if found and found.related else near / 4):
                return found
        found = likeness(card, self.picture, corners)
        self._tried[card].append((found.corners if found and found.related else corners, found))
        return found


class CardMatcher:
    def __init__(self, taught: Sequence[TaughtCard]) -> None:
        self._taught = list(taught)
        self._thumbnails = np.array([card.thumbnail for card in taught])
        self._layouts: dict[TaughtCard, list[Array]] = {}

    def match(self, cache: ComparisonCache, corners: Array, hint: int | None = None) -> CardMatch | None:
        """The taught card at `corners`, if any is related. A `hint` numbers the card to try first, that way up."""
        found = []
        if hint is not None:
            hinted = cache.likeness(self._taught[hint], corners)
            if hinted is None or not hinted.related:
                return None
            found, corners = [hinted], hinted.corners
        for number, way in self._shortlist(cache.picture, corners):
            if any(map(_is_beyond_doubt, found)):
                break
            if each := cache.likeness(self._taught[number], way):
                found.append(each)
        related = [each for each in found if each.related]
        if not related:
            return None
        best, *others = sorted(related, key=lambda each: (0, each.gap) if each.agrees else (1, -each.pattern))
        rivals = [each.gap for each in others if each.agrees and each.card.name != best.card.name]
        clear = min(rivals, default=np.inf) > best.gap + thresholds.LEAD
        return CardMatch(best, clear and self._is_proved(best))

    def all_alike(self, cache: ComparisonCache, corners: Array) -> list[TaughtCard]:
        """The taught cards that would each name the card at `corners`, if the others were not there."""
        found = (cache.likeness(self._taught[number], way) for number, way in self._shortlist(cache.picture, corners))
        return list(dict.fromkeys(each.card for each in found if each and self._is_proved(each)))

    def _is_proved(self, found: Likeness) -> bool:
        enough = found.covered < thresholds.MOST_COVERED and side_lengths(found.corners).min() >= thresholds.LEAST_WIDTH
        return found.agrees and bool(enough) and not self._hides_symbols(found)

    def _shortlist(self, picture: Picture, corners: Array) -> list[tuple[int, Array]]:
        """The numbers of the likeliest cards, each with the corners in the order that suits it."""
        # Any side may be the top, since a slant makes a card look square, and some cameras mirror.
        face = straightened(picture, corners)
        ways = [np.roll(order, turns, axis=0) for order in (corners, corners[::-1]) for turns in range(4)]
        faces = [np.rot90(each, -turns) for each in (face, face[::-1]) for turns in range(4)]
        alike = self._thumbnails @ np.array([thumbnail(cv2.resize(each, (WIDTH, HEIGHT))) for each in faces]).T
        order = np.argsort(-alike, axis=None)[: thresholds.SHORTLIST]
        least = max(thresholds.WORTH_COMPARING, thresholds.NEAR_BEST * alike.max())
        return [(int(each) // len(ways), ways[each % len(ways)]) for each in order if alike.flat[each] > least]

    def _hides_symbols(self, found: Likeness) -> bool:
        """Whether a part of one of its symbols is hidden, or the whole of one that a look-alike may have besides."""
        if (
            shrunk(found.hidden, thresholds.COVER_MARGIN - 1) & symbol_cores(found.card.symbols)
        ).sum() > thresholds.SPECK:
            return True
        if not found.hidden.any():
            return False
        if found.card not in self._layouts:
            self._layouts[found.card] = self._similar_layouts(found.card)
        hidden = found.hidden & ~found.card.symbols
        return any(hides_one(hidden, symbols) for symbols in self._layouts[found.card])

    def _similar_layouts(self, card: TaughtCard) -> list[Array]:
        """The symbols of each card with this one's layout, the same way up."""
        layouts = []
        for other in self._taught:
            way = same_layout(card.symbols, card.relief, other.relief)
            if way is not None and same_layout(other.symbols, other.relief, card.relief) is not None:
                layouts.append(list(ways_up(other.symbols))[way])
        if len(layouts) < thresholds.ENOUGH_LAYOUTS:
            # Too few to show the layout. Symbols come in rows, and in the corners.
            layouts += [grown(card.symbols, thresholds.SYMBOL_PITCH), *ways_up(card.symbols)]
        return layouts


def likeness_at(face: Picture, picture: Picture, corners: Array = CORNERS) -> Likeness | None:
    """How the card at `corners` compares with that face, any way up. None if they are not even related."""
    match = CardMatcher([TaughtCard("", face)]).match(ComparisonCache(picture), corners)
    return match.best if match else None


def same_picture(face: Picture, other: Picture, cover: float = thresholds.A_THING) -> bool:
    """Whether two faces show one card, down to the smallest symbol. Either may have a share of `cover` hidden."""
    both_ways = (likeness_at(*faces) for faces in ((face, other), (other, face)))
    return any(found and found.agrees and found.covered < cover for found in both_ways)


def _is_beyond_doubt(found: Likeness) -> bool:
    return found.agrees and found.gap < thresholds.SAME / 2 and not found.hidden.any()
