"""The camera sees the row that he chooses from, but does not know every card in it."""

from dataclasses import dataclass

from mackenzie_engine.cards import Card, Kind
from mackenzie_table.conversation.questions.which_card import WhichCard
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.telling.language import N_, _, _n
from mackenzie_table.telling.names import joined

IN_ROW = {
    Kind.DISCOVERY: Topic("<discovery in row>", N_("card two, three rivers")),
    Kind.TRIBE: Topic("<tribe in row>", N_("card two, friendly")),
}


@dataclass(frozen=True)
class NewInRow(WhichCard):
    row: tuple[Card | None, ...]
    """From the picture's left. None is a card that is new."""
    from_camera = True

    @property
    def _unknown(self) -> list[str]:
        return [str(number) for number, card in enumerate(self.row, 1) if card is None]

    def about(self) -> None:
        return None

    def is_urgent(self) -> bool:
        return True

    def words(self) -> str:
        return _n(
            "Card {numbers} in the row is new to me. Which card does he take?",
            "Cards {numbers} in the row are new to me. Which card does he take?",
            len(self._unknown),
            numbers=joined(self._unknown),
        )

    brief = words

    def example(self) -> str:
        return _(
            "#{number} and that card, counted from the picture's left; or the card that he takes",
            number=self._unknown[0],
        )

    def topics(self) -> tuple[Topic, ...]:
        return *super().topics(), IN_ROW[self.kind]
