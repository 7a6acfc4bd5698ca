"""Finds the card that the player points at with words, such as "the bird one" or "the left one"."""

from collections.abc import Sequence

from mackenzie_engine.cards import Card, Discovery
from mackenzie_table.conversation.replies import Pointed

Row = Sequence[Card | None]
"""From the picture's left or top, with None for a card that he does not know."""
_ORDINALS = "first", "second", "third"


def pointed_at(pointed: Pointed, row: Row) -> Card | None:
    """None unless all the cards that fit the clues are one known card."""
    fitting = {card for place, card in enumerate(row) if _clues(card, place, len(row)).issuperset(pointed.clues)}
    return fitting.pop() if len(fitting) == 1 else None


def _clues(card: Card | None, place: int, length: int) -> set[str]:
    clues = {*_ORDINALS[place : place + 1], *["last"] * (place == length - 1), *["middle"] * (2 * place == length - 1)}
    if card and card.tepees is not None:
        clues |= {f"t{card.tepees}", *["t"] * bool(card.tepees)}
    if isinstance(card, Discovery):
        clues |= {str(card.points), str(card.species)}
    return clues
