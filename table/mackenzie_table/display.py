"""Answers a card question from what the camera sees: a card that is shown, or the row on display."""

from dataclasses import dataclass, replace

import numpy as np

from mackenzie_engine.cards import Card, Kind, choose
from mackenzie_engine.errors import RuleError
from mackenzie_engine.notation import read_card
from mackenzie_engine.rules import Rules
from mackenzie_table.entries import Answer
from mackenzie_table.language import _
from mackenzie_table.sights import CardSight, Row
from mackenzie_table.words.names import card_name, joined
from mackenzie_vision.cards.outlines import corner_gap
from mackenzie_vision.cards.recognition import SeenCard

FULL_ROW = 3
REFILL_WAIT = 6.0
"""Seconds that a row may stay short, after he took from it, until the deck counts as empty."""


@dataclass(frozen=True)
class Resolved:
    answer: Answer
    learned: list[tuple[Card, SeenCard]]


def _card_of(seen: SeenCard) -> Card | None:
    try:
        return read_card(seen.name) if seen.name else None
    except RuleError:  # A book may hold any name.
        return None


class Display:
    def __init__(self) -> None:
        self._sight = CardSight(0, [])
        self._since = -np.inf
        self._deck_is_empty = False
        self._unknown_shown: SeenCard | None = None
        self._typed: SeenCard | None = None
        self._leaving: dict[Kind, SeenCard] = {}
        """Cards that he has taken in this turn, but that still lie in their row."""
        self._taken: set[Kind] = set()

    def begin_turn(self) -> None:
        self._leaving, self._taken, self._unknown_shown, self._typed = {}, set(), None, None
        self._sight = replace(self._sight, shown=[])

    def table_changed(self, time: float) -> None:
        """The rows are unknown until a sight of this time or later comes."""
        self._since = time

    def see(self, sight: CardSight) -> None:
        # A card that was typed as it lay there is now known, but has been answered with already.
        shown = [card for card in sight.shown if not (self._typed and _lies_as(card, self._typed))]
        self._sight = sight = replace(sight, shown=shown)
        unknown = [card for card in sight.shown if card.name is None]
        if sight.shown:
            self._unknown_shown = unknown[0] if len(sight.shown) == 1 and unknown else None
        for kind, row in sight.rows.items():
            leaving = self._leaving.get(kind)
            if row.occupied and kind is Kind.TRIBE:  # He is asked for a tribe only once that claim is won.
                self._leaving[kind] = replace(row.occupied, name=None)
                self._taken.add(kind)
            elif leaving and not any(_lies_as(card, leaving) for card in row.cards):
                del self._leaving[kind]

    def shown_answer(self, kind: Kind) -> Answer | str | None:
        """An answer, or what keeps the shown cards from being one."""
        shown, self._sight = self._sight.shown, replace(self._sight, shown=[])
        cards = [_card_of(seen) for seen in shown]
        if None in cards:
            return _("That card is new to me. Type it once, and I will know it next time.")
        fitting = tuple(card for card in cards if card and card.kind is kind)
        if cards and not fitting:
            return _("That is the other kind of card.")
        return Answer(fitting) if fitting else None

    def row_answer(self, kind: Kind, now: float, opening: bool) -> Answer | str | None:
        row = self._row(kind)
        if row is None:
            return None
        cards = self._cards(row, kind)
        if len(cards) < FULL_ROW:
            if not row.tidy or not (cards or self._deck_is_empty):
                return _("I cannot make out every card in the row. Give the card that he takes.")
            if opening or (kind in self._taken and now - self._sight.time < REFILL_WAIT):  # It is still being laid out.
                return None
            self._deck_is_empty = True
        unknown = [str(slot + 1) for slot, card in enumerate(cards) if card is None]
        if not unknown:
            return Answer(tuple(card for card in cards if card))
        known = ", ".join(card_name(card) if card else "?" for card in cards)
        text = _(
            "I see {row}. Card {numbers}, from the picture's left, is new to me: type #{first} and the card, "
            "or give the card that he takes."
        )
        return text.format(row=known, numbers=joined(unknown), first=unknown[0])

    def name_card(self, kind: Kind, slot: int, card: Card) -> SeenCard | None:
        row = self._row(kind)
        if row is None or slot >= len(row.cards):
            return None
        row.cards[slot] = replace(row.cards[slot], name=str(card))
        return row.cards[slot]

    def resolve(self, kind: Kind, typed: Answer, rules: Rules) -> Resolved:
        """Pairs what the player typed with the unknown cards in view, where that can be done beyond doubt."""
        if self._unknown_shown and len(typed.cards) == 1:
            self._typed = self._unknown_shown
            return Resolved(typed, [(typed.cards[0], self._unknown_shown)])
        row = self._row(kind)
        known = self._cards(row, kind) if row else []
        cards = typed.cards
        if (
            len(cards) == 1
            and known.count(None) == 1
            and not any(
                each and _bare(each) == _bare(cards[0]) and (not cards[0].complete or each == cards[0])
                for each in known
            )
        ):
            cards = tuple(each or cards[0] for each in known)
        # With no known card to go by, the player's left may be the picture's right.
        anchored = (
            len(known) == 1 or any(known[: len(known) // 2] + known[(len(known) + 1) // 2 :]) or known.count(None) == 1
        )
        if (
            row
            and anchored
            and len(cards) == len(known)
            and all(old in (None, new) for old, new in zip(known, cards, strict=True))
        ):
            learned = [(new, seen) for old, new, seen in zip(known, cards, row.cards, strict=True) if old is None]
            try:
                choose(cards, rules.rarity)
            except (RuleError, ValueError):
                return Resolved(typed, learned)
            return Resolved(Answer(cards), learned)
        return Resolved(typed, [])

    def took(self, kind: Kind, card: Card | None, slot: int | None) -> None:
        """The row is not read again until that card has left it."""
        row, self._unknown_shown = self._row(kind), None
        self._taken.add(kind)
        if row and row.cards and card:
            known = self._cards(row, kind)
            if slot is None or slot >= len(known):
                slot = known.index(card) if card in known else known.index(None) if None in known else None
            if slot is not None:
                self._leaving[kind] = replace(row.cards[slot], name=row.cards[slot].name if known[slot] else None)
        self._sight = replace(
            self._sight, rows={each: row for each, row in self._sight.rows.items() if each is not kind}
        )

    def _row(self, kind: Kind) -> Row | None:
        current = self._sight.time >= self._since and kind not in self._leaving
        return self._sight.rows.get(kind) if current else None

    @staticmethod
    def _cards(row: Row, kind: Kind) -> list[Card | None]:
        return [card if card and card.kind is kind else None for card in map(_card_of, row.cards)]


def _bare(card: Card) -> str:
    return str(card).split()[0]


def _lies_as(card: SeenCard, earlier: SeenCard) -> bool:
    gap = corner_gap(card.corners, earlier.corners)
    return gap < 0.012 * card.size and (card.name == earlier.name or None in (card.name, earlier.name))
