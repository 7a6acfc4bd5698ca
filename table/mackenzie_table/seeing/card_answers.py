"""All that the camera has to say to a card question: from the tray first, and else from the row."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from mackenzie_engine.cards import Card, Kind, choose
from mackenzie_engine.errors import RuleError, UnbrokenTieError
from mackenzie_table.conversation.events import Changed
from mackenzie_table.game.entries import Answer, NameCard, Yours
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import ROW_LENGTH, Game
from mackenzie_table.seeing.lessons import Forget, LearnCard, NewCard
from mackenzie_table.seeing.pairing import Offer, card_of, paired
from mackenzie_table.seeing.row_reading import RowCard
from mackenzie_table.seeing.rows import CardRows
from mackenzie_table.seeing.shown_cards import ShownCards
from mackenzie_table.seeing.sights import CardSight, Still
from mackenzie_vision.cards.recognition import CardReader, SeenCard

HIDDEN_PATIENCE = 1.5
"""Seconds that a row which he needs may be out of sight, before he says so."""


class CardAnswers:
    def __init__(self, game: Game, reader: Callable[[], CardReader]) -> None:
        self.shown = ShownCards()
        self.rows = CardRows(game, reader)
        self._latest: CardSight | None = None
        self._answered: CardSight | None = None
        """The cards that were shown for the last answer."""
        self._chosen: RowCard | None = None
        """The card in the row that the camera's last answer gave him."""
        self._asked_at = 0.0

    def take_note_of(self, sight: CardSight) -> None:
        self.shown.see_cards(sight)
        self._latest = sight

    def in_view(self, still: Still | None) -> list[SeenCard]:
        """The unknown cards of the rows, and those in the tray if they were read in this still."""
        shown = self._latest.shown if self._latest and self._latest.still is still else []
        return [*shown, *(card.as_seen_now for row in self.rows.rows.values() for card in row.cards if not card.card)]

    def from_row(self, game: Game, kind: Kind) -> Offer:
        rows, row = self.rows, self.rows.rows.get(kind)
        if row is None or not row.in_view:
            is_late = rows.now - self._asked_at >= HIDDEN_PATIENCE and kind in rows.marked
            return Offer(hindrance=Note(Remark.ROW_HIDDEN, urgent=True) if is_late else None, waits=kind in rows.marked)
        if row.needs_another_look:
            return Offer(waits=True)
        if not row.tidy or (len(row.cards) > ROW_LENGTH and not all(card.card for card in row.cards)):
            return Offer(hindrance=Note(Remark.ROW_UNCLEAR, urgent=True))
        if rows.to_put_back(kind):
            return Offer(hindrance=Note(Remark.ROW_LACKS_HIS), waits=True)
        if rows.lingering(kind) or rows.is_being_refilled(kind):
            return Offer(hindrance=Note(Remark.ROW_NOT_READY), waits=True)
        lying = rows.on_display(kind)
        cards = tuple(each.card for each in lying if each.card)
        if len(cards) < len(lying):
            return Offer(unknown=next(each for each in lying if not each.card))
        if any(card.kind is not kind for card in cards):
            return Offer(hindrance=Note(Remark.OTHER_KIND, urgent=True))
        try:
            self._chosen = lying[choose(cards, game.rules.rarity)] if cards else None
        except UnbrokenTieError:
            return Offer(unknown=next(each for each in lying if each.card and not each.card.complete))
        return Offer(Answer(cards))

    def in_row(self, named: NameCard) -> RowCard:
        kind = named.card.kind
        if kind not in self.rows.rows or not 0 <= named.slot < len(self.rows.on_display(kind)):
            raise NotNowError(Reason.NOT_IN_ROW)
        return self.rows.on_display(kind)[named.slot]

    def completed(self, typed: Answer, game: Game, kind: Kind) -> Answer:
        """The answer with the known cards that lie beside it."""
        cards = paired(self._beside(kind), typed.cards, kind)
        with suppress(RuleError, ValueError):  # With cards that tie, the player has chosen for him.
            choose(cards, game.rules.rarity)
            return Answer(tuple(cards))
        return typed

    def follow(self, change: Changed) -> Iterator[LearnCard | Forget]:
        before, entry, mark = change.before, change.entry, change.log.mark()
        if isinstance(change.given, Answer) and before.needs:
            self._chosen = None
            yield from self._learn_answer(change.given, before.needs, mark)
        if isinstance(entry, NameCard):
            yield from _named(self.in_row(entry), entry.card, mark)
        if isinstance(entry, Yours) and len(entry.yours) == len(before.yours or ()):
            for place, lying in self.rows.unknown_yours.items():
                if place < len(entry.yours) and (before.yours or ())[place] != (card := entry.yours[place]):
                    yield from [] if isinstance(card, Kind) else _named(lying, card, mark)
        if isinstance(entry, Answer):
            self._answered = self.shown.sight
        if before.needs:
            self.shown.question_closed()
        if change.asks_card_again:
            self.shown.sight = self._answered
            if self._chosen and not self._answered:  # It was the wrong card, so its name must have been wrong.
                yield from _named(self._chosen, None, None)
        if change.asks_card_again or isinstance(entry, NameCard):
            self._chosen = None
        self._asked_at = self.rows.now
        self.rows.follow(change)

    def _row_cards(self, kind: Kind) -> list[RowCard]:
        is_current = kind in self.rows.rows and self.rows.rows[kind].in_view and not self.rows.lingering(kind)
        return self.rows.on_display(kind) if is_current else []

    def _beside(self, kind: Kind) -> list[SeenCard]:
        return self.shown.sight.shown if self.shown.sight else [card.seen for card in self._row_cards(kind)]

    def _learn_answer(self, typed: Answer, kind: Kind, mark: str) -> Iterator[LearnCard | Forget]:
        """What an answer teaches about the unknown cards that it names."""
        sight, seen = self.shown.sight, self._beside(kind)
        for slot, card in enumerate(paired(seen, typed.cards, kind)):
            if card_of(seen[slot].name) is None and sight is None:
                yield from _named(self._row_cards(kind)[slot], card, mark)
            elif card_of(seen[slot].name) is None and sight and card_of(seen[slot].guess) != card:
                yield LearnCard(NewCard(card, seen[slot], sight.still), mark)


def _named(lying: RowCard, card: Card | None, mark: str | None) -> Iterator[LearnCard | Forget]:
    """Gives a card in a row the player's name for it, in place of any that they gave it before."""
    yield from [Forget({lying.mark})] if lying.mark else []
    is_news = card_of(lying.seen.guess) != card
    if card and mark and lying.still and is_news and (lying.seen.learnable or not lying.guess):
        yield LearnCard(NewCard(card, lying.seen, lying.still), mark)
    lying.rename(card, mark)
