"""What the questions share that show a card's picture, and ask for its name."""

from dataclasses import dataclass, replace

from mackenzie_engine.cards import Card
from mackenzie_engine.errors import WrongKindError
from mackenzie_table.conversation.forms import Form
from mackenzie_table.conversation.question import Effects, Options
from mackenzie_table.conversation.questions.which_card import WhichCard
from mackenzie_table.conversation.replies import Reply
from mackenzie_table.game.entries import Answer
from mackenzie_table.telling.language import _


@dataclass(frozen=True)
class WhatCard(WhichCard):
    def naming(self, card: Card) -> Reply:
        """What it means that the card has this name."""
        raise NotImplementedError

    def about(self) -> None:
        return None

    def rule(self) -> str:
        return ""

    def example(self) -> str:
        return (
            _("wary t2, or friendly t1")
            if self._is_tribe
            else _("RRM 4, or MMM/RR bird t1 (R river, M mountain, t tepees)")
        )

    def options(self) -> Options:
        return {option: reply for option, reply in super().options().items() if option.shows}

    def shortcuts(self) -> Options:
        return {}

    def form(self) -> Form | None:
        form = super().form()
        return form and replace(form, submit=_("That is it"))

    def read(self, line: str) -> Reply | None:
        return super(WhichCard, self).read(line) or super().read(line)

    def answer(self, reply: Reply) -> Effects | None:
        if not (isinstance(reply, Answer) and len(reply.cards) == 1):
            return None
        if reply.cards[0].kind is not self.kind:
            raise WrongKindError(reply.cards[0])
        return [self.naming(reply.cards[0])]
