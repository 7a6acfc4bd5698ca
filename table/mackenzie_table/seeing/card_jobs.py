"""Reads the cards in the tray. That is slow, so a job holds all that it needs and can run on any thread."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from mackenzie_table.seeing.sights import CardSight, Still
from mackenzie_vision.arrays import Array, Picture, is_within
from mackenzie_vision.cards.outlines import area, contains
from mackenzie_vision.cards.recognition import CardReader, SeenCard
from mackenzie_vision.tracking.registration import Keyframe, find_move

_SMALLEST_CARD = 12
"""In faces of a die. A real card has about 21, and three dice with their shadows up to 9."""


@dataclass(frozen=True)
class CardJob:
    question: int
    still: Still
    before: Still | None
    """The table as it was when the question was asked. None at the first sight of a game."""

    def run(self, reader: CardReader) -> CardSight:
        return CardSight(self.question, self.still, self._shown(reader))

    def _shown(self, reader: CardReader) -> list[SeenCard]:
        scaled = self.still.scaled
        picture = scaled.frame.picture
        before = self._picture_before()
        cards = usable(self.still, reader.newly_laid(picture, before))
        in_tray = [card for card in cards if is_within(self.still.tray, card.centre)]
        loose = [card for card in in_tray if not scaled.moves_at(card.centre, card.size)]
        if before is None:  # Nobody saw it laid. So it counts only if it is alone and known, as no coaster is.
            known = loose if len(loose) == 1 and loose[0].name else []
            # After a camera move that cannot be followed, it may be the card that has answered already.
            return [replace(card, name=None, guess=card.name) for card in known] if self.before else known
        along = int(np.ptp([card.centre for card in loose], axis=0).argmax()) if loose else 0
        return sorted(loose, key=lambda card: card.centre[along])

    def _picture_before(self) -> Picture | None:
        """The table at the question, as the camera would see it now. None if that cannot be told.

        Outside the tray it is the present picture, so that no time is spent on changes there.
        """
        if self.before is None:
            return None
        picture, before = self.still.scaled.frame.picture, self.before.scaled.frame.picture
        move = find_move(Keyframe(before), Keyframe(picture))
        if move is None:
            return None
        if move.distance(picture) > 1 or before.shape != picture.shape:
            before = move.redraw(before, picture)
        tray = self.still.tray
        return before if tray is None else np.where(_with_margin(tray)[..., None], before, picture)


def usable(still: Still, cards: Iterable[SeenCard]) -> list[SeenCard]:
    """Slips and heaps of dice are no cards, and a die on a card must not become part of its picture."""
    return [
        replace(card, learnable=card.learnable and not has_die(still, card.corners))
        for card in cards
        if not any(contains(card.corners, slip) for slip in still.slips) and not _is_dice(still, card)
    ]


def has_die(still: Still, corners: Array) -> bool:
    return any(die.familiar and contains(corners, die.centre) for die in still.dice)


def _is_dice(still: Still, card: SeenCard) -> bool:
    sizes = [die.size for die in still.dice if contains(card.corners, die.centre)]
    return not card.name and any(area(card.corners) < _SMALLEST_CARD * size**2 for size in sizes)


def _with_margin(tray: Array) -> Array:
    """A card whose middle is in the tray may well reach beyond it."""
    margin = max(tray.shape) // 5 | 1
    return np.asarray(cv2.blur(tray.astype(np.float32), (margin, margin)) > 0)
