"""A card in a row is not in the book, or cannot be told for sure. It is shown enlarged."""

from dataclasses import dataclass

from mackenzie_engine.cards import Card, Kind
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options
from mackenzie_table.conversation.questions.what_card import WhatCard
from mackenzie_table.conversation.replies import NameAhead, No, Reply, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game.entries import NameCard
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import card_name

IN_ROW = {
    Kind.DISCOVERY: Topic("<discovery in row>", N_("card two, three rivers")),
    Kind.TRIBE: Topic("<tribe in row>", N_("card two, friendly")),
}


@dataclass(frozen=True)
class NewInRow(WhatCard):
    slot: int
    """Counted from the picture's left or top."""
    guess: Card | None = None
    from_camera = True

    def naming(self, card: Card) -> Reply:
        return NameCard(self.slot, card)

    def is_urgent(self) -> bool:
        return self.game.needs is not None

    def words(self) -> str:
        if self.guess:
            return _("{card}: is it {guess}?", card=self._which, guess=card_name(self.guess))
        return _("{card} in the row is new to me. What is it?", card=self._which)

    def brief(self) -> str:
        return self.words() if self.guess else f"{self._which}?"

    def hint(self) -> str:
        return _("That is only a guess. If a symbol differs, give the right card.") if self.guess else super().hint()

    def options(self) -> Options:
        yes = {Option("yes", _("Yes"), self.guess): Yes()} if self.guess else {}
        later = {} if self.game.needs else {Option("later", _("Later")): NameAhead()}
        return {**yes, **super().options(), **later}

    def default(self) -> Reply | None:
        return Yes() if self.guess else None

    def topics(self) -> tuple[Topic, ...]:
        about_guess = (topics.YES, topics.NO) if self.guess else ()
        return *super().topics(), IN_ROW[self.kind], *about_guess, *(() if self.game.needs else (topics.LATER,))

    def answer(self, reply: Reply) -> Effects | None:
        if self.guess and isinstance(reply, Yes | No):
            return [self.naming(self.guess) if isinstance(reply, Yes) else Note(Remark.WHICH_THEN)]
        return super().answer(reply)

    @property
    def _which(self) -> str:
        return (_("Tribe {number}") if self._is_tribe else _("Discovery {number}")).format(number=self.slot + 1)
