"""All that the camera has to say to a card question: from the tray first, and else from the row."""

from contextlib import suppress

from mackenzie_engine.cards import Card, Kind, choose
from mackenzie_engine.errors import RuleError
from mackenzie_engine.rules import Rules
from mackenzie_engine.steps import Choose, Visit, Win
from mackenzie_table.conversation.events import Changed
from mackenzie_table.game.entries import Answer, Correct, Roll, Undo
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.seeing.lessons import NewCard
from mackenzie_table.seeing.pairing import Offer, card_of, paired
from mackenzie_table.seeing.rows import CardRows
from mackenzie_table.seeing.shown_cards import ShownCards
from mackenzie_table.seeing.sights import CardSight, Still
from mackenzie_vision.cards.recognition import SeenCard


class CardAnswers:
    def __init__(self) -> None:
        self.shown = ShownCards()
        self.rows = CardRows()
        self._latest: CardSight | None = None
        self._answered: CardSight | None = None
        """The cards that were shown for the last answer."""

    def take_note_of(self, sight: CardSight) -> None:
        self.shown.see_cards(sight)
        self.rows.see(sight)
        self._latest = sight

    def in_view(self, still: Still | None) -> list[SeenCard]:
        """The cards that were read in this still. They are read only while a card is asked for."""
        sight = self._latest
        if sight is None or sight.still is not still:
            return []
        return [*sight.shown, *(card for row in sight.rows.values() for card in row.cards)]

    def offer(self, sight: CardSight, kind: Kind, opening: bool) -> Offer:
        if sight.shown:
            return self.shown.offer(sight, kind)
        return self.rows.offer(kind, sight.still.scaled.frame.time, opening)

    def name_in_row(self, kind: Kind, slot: int, card: Card) -> NewCard:
        sight, seen = self.rows.sight, self.rows.name_card(kind, slot, card)
        if not (seen and sight):
            raise NotNowError(Reason.NOT_IN_ROW)
        return NewCard(card, seen, sight.still)

    def completed(self, typed: Answer, kind: Kind, rules: Rules) -> tuple[Answer, list[NewCard]]:
        """Returns the answer with the known cards that lie beside it, and the unknown cards that it names."""
        row, sight = self.rows.row(kind), self.shown.sight or self.rows.sight
        if sight is None:
            return typed, []
        seen = sight.shown or (row.cards if row else [])
        cards = paired(seen, typed.cards, kind)
        new = [
            NewCard(card, each, sight.still)
            for card, each in zip(cards, seen, strict=False)
            if card_of(each.name) is None and card_of(each.guess) != card
        ]
        with suppress(RuleError, ValueError):  # With cards that tie, the player has chosen for him.
            choose(cards, rules.rarity)
            return Answer(tuple(cards)), new
        return typed, new

    def follow(self, change: Changed) -> None:
        before, entry, after = change.before, change.entry, change.log.game
        if isinstance(entry, Answer):
            self._answered = self.shown.sight
        if before.needs:
            self.shown.question_closed()
        if change.asks_card_again:
            self.shown.sight = self._answered
        if isinstance(entry, Answer) and before.needs:
            step = after.turn.steps[len(before.turn.steps) * before.mid_turn]
            card, slot = (step.card, step.slot) if isinstance(step, Choose | Visit | Win) else (None, None)
            self.rows.took(before.needs, card, slot)
        elif isinstance(entry, Roll | Undo | Correct):
            self.rows.begin_turn()
        if isinstance(entry, Undo | Correct):  # The cards have yet to be moved back.
            self.rows.table_changed(float("inf"))
