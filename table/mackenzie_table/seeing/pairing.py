"""Pairs the cards that the player typed with those that the camera sees, where that can be done beyond doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.errors import RuleError
from mackenzie_engine.notation import read_card
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Note
from mackenzie_vision.cards.recognition import SeenCard

if TYPE_CHECKING:
    from mackenzie_table.seeing.row_reading import RowCard


@dataclass(frozen=True)
class Offer:
    """What the camera has for a card question: an answer, a reason why it has none, or nothing yet."""

    answer: Answer | None = None
    hindrance: Note | None = None
    guess: Card | None = None
    unknown: "RowCard | None" = None
    """A card in the row that the player has to name."""
    waits: bool = False
    """The answer should come by itself, once the table has changed."""


@lru_cache
def card_of(name: str | None, kind: Kind | None = None) -> Card | None:
    try:
        return read_card(name, kind) if name else None
    except RuleError:  # A book may hold any name.
        return None


def paired(seen: Sequence[SeenCard], typed: Sequence[Card], kind: Kind) -> list[Card]:
    """Names every seen card, or none if that is ambiguous. The player gives all, or the only unknown one."""
    known = [card_of(card.name, kind) for card in seen]
    if len(typed) == known.count(None) == 1 and not any(_could_mean(typed[0], card) for card in known if card):
        return [card or typed[0] for card in known]
    for order in list(typed), list(reversed(typed)):  # The player's left may be the picture's right.
        if len(order) == len(known) and all(old in (None, new) for old, new in zip(known, order, strict=True)):
            return order
    return []


def _could_mean(typed: Card, card: Card) -> bool:
    return typed == card or (not typed.complete and str(typed) == str(card).split()[0])
