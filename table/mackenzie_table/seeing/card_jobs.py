"""Reads the cards in a still. That is slow, so a job holds all that it needs and can run on any thread."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from mackenzie_engine.cards import Kind
from mackenzie_table.seeing.sights import CardSight, Row, Still
from mackenzie_vision.arrays import Array, Picture, is_within
from mackenzie_vision.cards.outlines import Edges, contains
from mackenzie_vision.cards.recognition import CardReader, SeenCard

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
        cards = self._usable(reader.newly_laid(scaled.frame.picture, self._picture_before()))
        in_tray = [card for card in cards if is_within(self.still.tray, card.centre)]
        loose = [card for card in in_tray if not scaled.moves_at(card.centre, card.size)]
        if self.before is None:  # Nobody saw it laid. So it counts only if it is alone and known, as no coaster is.
            return loose if len(loose) == 1 and loose[0].name else []
        along = int(np.ptp([card.centre for card in loose], axis=0).argmax()) if loose else 0
        return sorted(loose, key=lambda card: card.centre[along])

    def _picture_before(self) -> Picture | None:
        """With no change outside the tray, so that none is looked into."""
        picture, tray = self.still.scaled.frame.picture, self.still.tray
        before = self.before.scaled.frame.picture if self.before else None
        if before is None or tray is None or before.shape != picture.shape:
            return before
        return np.where(_with_margin(tray)[..., None], before, picture)

    def _usable(self, cards: Iterable[SeenCard]) -> list[SeenCard]:
        """A slip is no card, and a die on a card must not become part of its picture."""
        return [
            replace(card, learnable=card.learnable and not self._has_die(card))
            for card in cards
            if not any(contains(card.corners, slip) for slip in self.still.slips)
        ]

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
