"""Answers a card question from the row on display, when the camera sees the whole table."""

from dataclasses import replace

import numpy as np

from mackenzie_engine.cards import Card, Kind
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.seeing.pairing import Offer, card_of
from mackenzie_table.seeing.sights import CardSight, Row
from mackenzie_vision.cards.outlines import corner_gap
from mackenzie_vision.cards.recognition import SeenCard

FULL_ROW = 3
REFILL_WAIT = 6.0
"""Seconds that a row may stay short, after he took from it, until the deck counts as empty."""
_UNMOVED = 0.012
"""Of a card's length. Its replacement is never laid more exactly."""


class CardRows:
    def __init__(self) -> None:
        self.sight: CardSight | None = None
        self._since = -np.inf
        self._deck_is_empty = False
        self._leaving: dict[Kind, SeenCard] = {}
        """Cards that he has taken in this turn, but that still lie in their row."""
        self._taken: set[Kind] = set()

    def begin_turn(self) -> None:
        self._leaving = {}
        self._taken = set()

    def table_changed(self, time: float) -> None:
        """The rows are unknown until a sight of this time or later comes."""
        self._since = time

    def see(self, sight: CardSight) -> None:
        self.sight = sight
        for kind, row in sight.rows.items():
            leaving = self._leaving.get(kind)
            if row.occupied and kind is Kind.TRIBE:  # He is asked for a tribe only once that claim is won.
                self._leaving[kind] = replace(row.occupied, name=None)
                self._taken.add(kind)
            elif leaving and not any(_lies_as(card, leaving) for card in row.cards):
                del self._leaving[kind]

    def row(self, kind: Kind) -> Row | None:
        if self.sight is None or self._seen_at < self._since or kind in self._leaving:
            return None
        return self.sight.rows.get(kind)

    def offer(self, kind: Kind, now: float, opening: bool) -> Offer:
        row = self.row(kind)
        if row is None:
            return Offer()
        cards = [card_of(seen.name, kind) for seen in row.cards]
        if len(cards) < FULL_ROW:
            if not row.tidy or not (cards or self._deck_is_empty):
                return Offer(hindrance=Note(Remark.ROW_UNCLEAR, urgent=True))
            if opening or (kind in self._taken and now - self._seen_at < REFILL_WAIT):  # It is still being laid out.
                return Offer()
            self._deck_is_empty = True
        if None in cards:
            return Offer(row=tuple(cards))
        return Offer(Answer(tuple(card for card in cards if card)))

    def name_card(self, kind: Kind, slot: int, card: Card) -> SeenCard | None:
        row = self.row(kind)
        if row is None or slot >= len(row.cards):
            return None
        row.cards[slot] = replace(row.cards[slot], name=str(card))
        return row.cards[slot]

    def took(self, kind: Kind, card: Card | None, slot: int | None) -> None:
        """Notes that he took a card. Its row is not read again until the card has left it."""
        row = self.row(kind)
        self._taken.add(kind)
        if row and row.cards and card:
            known = [card_of(seen.name, kind) for seen in row.cards]
            if slot is None or slot >= len(known):
                slot = known.index(card) if card in known else known.index(None) if None in known else None
            if slot is not None:
                self._leaving[kind] = replace(row.cards[slot], name=row.cards[slot].name if known[slot] else None)
        self.sight = None

    @property
    def _seen_at(self) -> float:
        return self.sight.still.scaled.frame.time if self.sight else -np.inf


def _lies_as(card: SeenCard, earlier: SeenCard) -> bool:
    gap = corner_gap(card.corners, earlier.corners)
    return gap < _UNMOVED * card.size and (card.name == earlier.name or None in (card.name, earlier.name))
