"""Reads the cards in a still. That is slow, so a job holds all that it needs and can run on any thread."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from mackenzie_engine.cards import Kind
from mackenzie_table.seeing.sights import CardSight, Row, Still
from mackenzie_vision.arrays import Array, Picture, is_within
from mackenzie_vision.cards.outlines import Edges, area, contains
from mackenzie_vision.cards.recognition import CardReader, SeenCard
from mackenzie_vision.tracking.registration import Keyframe, find_move

_SMALLEST_CARD = 12
"""In faces of a die. A real card has about 21, and three dice with their shadows up to 9."""
_STRAY_PRINT = 1.0
"""The length of print, in widths of a row, that could be another card."""


@dataclass(frozen=True)
class CardJob:
    question: int
    still: Still
    before: Still | None
    """The table as it was when the question was asked. None at the first sight of a game."""

    def run(self, reader: CardReader) -> CardSight:
        return CardSight(self.question, self.still, self._shown(reader), self._rows(reader))

    def _shown(self, reader: CardReader) -> list[SeenCard]:
        scaled = self.still.scaled
        picture = scaled.frame.picture
        before = self._picture_before()
        cards = self._usable(reader.newly_laid(picture, before))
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

    def _usable(self, cards: Iterable[SeenCard]) -> list[SeenCard]:
        """Slips and heaps of dice are no cards, and a die on a card must not become part of its picture."""
        return [
            replace(card, learnable=card.learnable and not self._has_die(card))
            for card in cards
            if not any(contains(card.corners, slip) for slip in self.still.slips) and not self._is_dice(card)
        ]

    def _is_dice(self, card: SeenCard) -> bool:
        sizes = [die.size for die in self.still.dice if contains(card.corners, die.centre)]
        return not card.name and any(area(card.corners) < _SMALLEST_CARD * size**2 for size in sizes)

    def _has_die(self, card: SeenCard) -> bool:
        return any(die.familiar and contains(card.corners, die.centre) for die in self.still.dice)

    def _rows(self, reader: CardReader) -> dict[Kind, Row]:
        if not self.still.clear_rows:
            return {}
        picture = self.still.scaled.frame.picture
        edges = Edges(picture)
        cards = self._usable(reader.read(picture, edges))
        return {kind: self._row(outline, cards, edges) for kind, outline in self.still.clear_rows.items()}

    def _row(self, outline: Array, cards: list[SeenCard], edges: Edges) -> Row:
        along = int(np.ptp(outline, axis=0).argmax())
        row = sorted((card for card in cards if contains(outline, card.centre)), key=lambda card: card.centre[along])
        stray = edges.print_beside(outline, [card.corners for card in row]) / np.ptp(outline, axis=0).min()
        return Row(row, stray < _STRAY_PRINT, next(filter(self._has_die, row), None))


def _with_margin(tray: Array) -> Array:
    """A card whose middle is in the tray may well reach beyond it."""
    margin = max(tray.shape) // 5 | 1
    return np.asarray(cv2.blur(tray.astype(np.float32), (margin, margin)) > 0)
