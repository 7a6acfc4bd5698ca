"""Answers a card question from the cards that were laid in the tray after it was asked."""

from mackenzie_engine.cards import Card, Kind
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.seeing.card_jobs import CardJob
from mackenzie_table.seeing.pairing import Offer, card_of
from mackenzie_table.seeing.sights import CardSight, Still


class ShownCards:
    def __init__(self) -> None:
        self.sight: CardSight | None = None
        """The last that had cards for the open question. The player may pick them up to type them."""
        self._latest: Still | None = None
        self._before: Still | None = None
        self._read: tuple[int, Still] | None = None
        self._opening = False
        self._still_being_laid = False

    def look_afresh(self, opening: bool) -> None:
        """The camera comes back from other work. Only at a game's `opening` can a card that lies there count."""
        self.sight = self._latest = self._before = None
        self._opening = opening

    def see_still(self, still: Still, asked: bool) -> None:
        first = self._latest is None
        self._latest = still
        if self._still_being_laid or (first and not (asked and self._opening)) or (still.handless and not asked):
            self._before = still
        self._still_being_laid = False

    def job(self, question: int) -> CardJob | None:
        """For the latest still, unless that has been read for this question."""
        if self._latest is None or self._read == (question, self._latest):
            return None
        job = CardJob(question, self._latest, self._before)
        self._before = self._before or self._latest
        return job

    def see_cards(self, sight: CardSight) -> None:
        self._read = sight.question, sight.still
        if sight.shown:
            self.sight = sight
        elif sight.still.handless:  # So a card that was taken away counts again when it comes back.
            self._before = sight.still

    def question_closed(self, answered_from: Still | None = None, stirring: bool = False) -> None:
        """What lies there now has had its say. So has a card that the player was still laying while they typed it."""
        self.sight = None
        self._before = answered_from or self._latest
        self._still_being_laid = stirring

    def guess(self, kind: Kind) -> Card | None:
        shown = self.sight.shown if self.sight else []
        return card_of(shown[0].guess, kind) if len(shown) == 1 else None

    def offer(self, sight: CardSight, kind: Kind) -> Offer:
        cards = [card_of(seen.name) for seen in sight.shown]
        if guess := self.guess(kind):
            return Offer(guess=guess)
        if None in cards:
            remark = Remark.NEW_CARD if len(cards) == 1 else Remark.NEW_CARDS
            return Offer(hindrance=Note(remark, {"count": len(cards)}, urgent=True))
        fitting = tuple(card for card in cards if card and card.kind is kind)
        return Offer(Answer(fitting)) if fitting else Offer(hindrance=Note(Remark.OTHER_KIND, urgent=True))
