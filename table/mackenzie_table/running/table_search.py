"""Looks for the whole table in the camera's picture."""

from mackenzie_engine.cards import Discovery
from mackenzie_table.seeing.pairing import card_of


def row_of(name: str | None) -> str | None:
    """The area in which a card of that name belongs."""
    card = card_of(name)
    return None if card is None else "discoveries" if isinstance(card, Discovery) else "tribes"
