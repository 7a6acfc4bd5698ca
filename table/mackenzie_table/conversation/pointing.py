"""Finds the card that the player points at with words, such as "the bird one" or "the left one"."""

from collections.abc import Sequence

from mackenzie_engine.cards import Card, Discovery
from mackenzie_table.conversation.replies import Phrase, Pointed
from mackenzie_table.game.entries import Answer

Row = Sequence[Card | None]
"""From the picture's left or top, with None for a card that he does not know."""
_ORDINALS = "first", "second", "third"


def pointed_at(phrase: Phrase, row: Row) -> Phrase | None:
    """The phrase with the whole card that it points at. None if it points, but not at exactly one known card."""
    match phrase.reply:
        case Pointed(clues):
            fitting = {card for place, card in enumerate(row) if _clues(card, place, len(row)).issuperset(clues)}
            return _naming(fitting)
        case Answer([Discovery(complete=False) as said]) if None not in row:
            fitting = {card for card in row if isinstance(card, Discovery) and set(said.routes) <= set(card.routes)}
            return _naming(fitting) or phrase
    return phrase


def _naming(fitting: set[Card | None]) -> Phrase | None:
    card = next(iter(fitting)) if len(fitting) == 1 else None
    return Phrase(str(card), Answer((card,))) if card else None


def _clues(card: Card | None, place: int, length: int) -> set[str]:
    clues = {*_ORDINALS[place : place + 1], *["last"] * (place == length - 1), *["middle"] * (2 * place == length - 1)}
    if card and card.tepees is not None:
        clues |= {f"t{card.tepees}", *["t"] * bool(card.tepees)}
    if isinstance(card, Discovery):
        clues |= {str(card.points), str(card.species)}
    return clues
