"""The cards that lie under the camera while the player teaches the box.

A still only gives outlines. Each is compared with the book when its turn comes, so the first new card is asked about at
once, and one that was taught a moment ago is known.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import cut_out, straightened
from mackenzie_vision.cards.naming import same_picture
from mackenzie_vision.cards.outlines import area, same_place
from mackenzie_vision.cards.recognition import CardReader, SeenCard
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.stills import StillDetector

_REST = 0.15
"""Seconds."""


@dataclass(frozen=True, eq=False)
class ShownCard:
    """A new card with its own part of the picture, so that it can still be learned when it has been picked up."""

    corners: Array
    """In the whole picture."""
    part: Picture
    seen: SeenCard
    """In the `part`."""

    @classmethod
    def cut_from(cls, picture: Picture, card: SeenCard) -> "ShownCard":
        part, start = cut_out(picture, card.corners)
        return cls(card.corners, part.copy(), card.moved(-start))

    def lies_as(self, card: SeenCard) -> bool:
        """Whether that card is this one, unmoved and with no more or less on it."""
        is_there = same_place(card.corners, self.corners)
        return is_there and same_picture(self.seen.face, card.face, thresholds.HARMLESS_COVER)


class CardsShown:
    def __init__(self, reader: Callable[[], CardReader], is_enough: Callable[[str], bool]) -> None:
        """A card whose name in the book is not `is_enough` counts as new."""
        self.cards: list[SeenCard] = []
        """In reading order."""
        self.new: ShownCard | None = None
        """The one to ask about. It stays until it is dealt with, or another card lies in its place."""
        self.has_hidden_card = False
        """Whether one was passed over that is neither known nor wholly in view."""
        self._reader, self._is_enough = reader, is_enough
        self._stills = StillDetector(_REST)
        self._picture: Picture | None = None
        self._compared = 0
        self._skipped: list[ShownCard] = []

    def see(self, frame: Frame) -> None:
        if not self._stills.is_new(frame) and self._picture is not None:
            return
        self._picture = frame.picture
        self.cards = [replace(card, name=self._name_there(card)) for card in _laid_out(frame.picture)]
        if (new := self.new) and any(
            card.learnable and same_place(card.corners, new.corners) and not new.lies_as(card) for card in self.cards
        ):
            self.new = None
        self._start_over()

    def name(self, name: str) -> None:
        """The new card is in the book now."""
        self._label(name)
        self.new = None
        self._find_new()

    def skip(self) -> None:
        """Passes over the new card for as long as it lies so."""
        self._skipped += [self.new] if self.new else []
        self.new = None
        self._find_new()

    def ask_again(self, card: ShownCard) -> None:
        self._skipped = [each for each in self._skipped if each is not card]
        self.new = card
        self._label(None)
        self._start_over()

    def _start_over(self) -> None:
        self._compared, self.has_hidden_card = 0, False
        self._find_new()

    def _label(self, name: str | None) -> None:
        for place, card in enumerate(self.cards):
            if self.new and same_place(card.corners, self.new.corners):
                self.cards[place] = replace(card, name=name)

    def _name_there(self, card: SeenCard) -> str | None:
        """What lay in its place. That stands as its label until it has been compared."""
        return next((old.name for old in self.cards if same_place(old.corners, card.corners)), None)

    def _find_new(self) -> None:
        picture = self._picture
        while picture is not None and self.new is None and self._compared < len(self.cards):
            card = self.cards[self._compared]
            match = self._reader().match_at(picture, card.corners)
            is_known = match and match.sure and match.best.pattern > thresholds.WELL_KNOWN
            name = match.best.card.name if match and is_known else None
            self.cards[self._compared] = replace(card, name=name)
            self._compared += 1
            if (name and self._is_enough(name)) or any(each.lies_as(card) for each in self._skipped):
                continue
            if card.learnable:
                self.new = ShownCard.cut_from(picture, card)
            else:
                self.has_hidden_card = True


def _laid_out(picture: Picture) -> list[SeenCard]:
    """The cards in reading order. What is much larger or smaller than most is a board, a lid or a box in the print."""
    cards = [_upright(picture, card) for card in CardReader([]).read(picture)]
    usual = np.median([area(card.corners) for card in cards] or [0])
    left = [card for card in cards if 1 / thresholds.SIZE_RANGE < area(card.corners) / usual < thresholds.SIZE_RANGE]
    ordered: list[SeenCard] = []
    while left:
        top = min(card.centre[1] + card.size / 3 for card in left)
        ordered += sorted((card for card in left if card.centre[1] < top), key=lambda card: card.centre[0])
        left = [card for card in left if card.centre[1] >= top]
    return ordered


def _upright(picture: Picture, card: SeenCard) -> SeenCard:
    """With the end on top that lies towards the picture's top. Of one on its side, that is always the left end."""
    right, down = card.corners[2:].mean(axis=0) - card.corners[:2].mean(axis=0)
    corners = card.corners if right / 2 + down > 0 else np.roll(card.corners, 2, axis=0)
    return replace(card, corners=corners, face=straightened(picture, corners))
