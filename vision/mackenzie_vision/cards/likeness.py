"""Whether a card in a picture is a taught one, down to the smallest symbol."""

from dataclasses import dataclass
from functools import cached_property

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.alignment import Landmarks
from mackenzie_vision.cards.difference import difference
from mackenzie_vision.cards.faces import INSIDE, grown, in_view, paper, straightened, thumbnail
from mackenzie_vision.cards.features import Features
from mackenzie_vision.cards.occlusions import has_symbol, occluded
from mackenzie_vision.cards.symbols import relief, symbols_of


@dataclass(frozen=True, eq=False)
class TaughtCard:
    """A card in the book. Each measure of its face is computed when it is first needed, and cached."""

    name: str
    face: Picture

    @cached_property
    def thumbnail(self) -> Array:
        return thumbnail(self.face)

    @cached_property
    def features(self) -> Features:
        return Features.of_face(self.face)

    @cached_property
    def landmarks(self) -> Landmarks:
        return Landmarks(self.face)

    @cached_property
    def symbols(self) -> Array:
        return symbols_of(self.face)

    @cached_property
    def is_all_text(self) -> bool:
        """It is nearly all paper, with no symbol, as a text box is."""
        return not self.symbols.any() and bool(paper(self.face).mean() > thresholds.TEXT_BOX)

    @cached_property
    def relief(self) -> Array:
        return relief(self.face)


@dataclass(frozen=True, eq=False)
class Likeness:
    card: TaughtCard
    corners: Array
    hidden: Array
    """The pixels of the face that are covered, washed out, or out of view."""
    covered: float
    """The share of the face that is in view, yet hidden."""
    pattern: float
    """How well the print that can be seen correlates."""
    agrees: bool
    """All that can be seen is the same."""
    gap: float
    """The largest difference on a symbol that can be seen."""

    @property
    def related(self) -> bool:
        return self.pattern > thresholds.RELATED

    @property
    def settles(self) -> bool:
        """Whether this is the card or a look-alike, so that no other search of the place is needed."""
        return self.agrees or (self.pattern > thresholds.SAME_PATTERN and self.covered < thresholds.MOST_COVERED / 2)


def likeness(card: TaughtCard, picture: Picture, corners: Array) -> Likeness | None:
    """Compares the card at about `corners` with a taught one. None if they cannot even be laid over each other."""
    exact = card.landmarks.placed(picture, corners)
    return None if exact is None else compared(card, picture, exact)


def compared(card: TaughtCard, picture: Picture, corners: Array) -> Likeness | None:
    seen, outside = straightened(picture, corners), grown(~in_view(picture, corners), 2)
    hidden = outside
    if hidden[INSIDE].mean() > thresholds.MOST_HIDDEN:
        return None
    found = difference(card.face, seen, INSIDE & ~hidden)
    covered = occluded(found, card.face, card.symbols, ~hidden)
    if covered[INSIDE].any() and (hidden | covered)[INSIDE].mean() < thresholds.MOST_HIDDEN:
        # What lies on the card has misled the first fit of light and sharpness.
        found = difference(card.face, seen, INSIDE & ~hidden & ~covered)
    hidden = (hidden | covered | found.washed_out) & INSIDE
    shown = INSIDE & ~hidden
    gap = float(found.sharp_gap[shown & card.symbols].max(initial=0))
    pattern = found.correlation(shown) if hidden[INSIDE].mean() < thresholds.MOST_HIDDEN else 0.0
    agrees = pattern > thresholds.SAME_PATTERN and gap < thresholds.SAME and not has_symbol(found, card.face, shown)
    return Likeness(card, corners, hidden, float((hidden & ~outside).mean()), pattern, agrees, gap)
