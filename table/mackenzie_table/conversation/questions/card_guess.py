"""The camera sees only a part of a card, and has a guess at it."""

from dataclasses import dataclass

from mackenzie_engine.cards import Card
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options
from mackenzie_table.conversation.questions.which_card import WhichCard
from mackenzie_table.conversation.replies import No, Reply, Seen, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name


@dataclass(frozen=True)
class CardGuess(WhichCard):
    card: Card
    from_camera = True

    def about(self) -> None:
        return None

    def is_urgent(self) -> bool:
        return True

    def words(self) -> str:
        return _("I cannot see all of that card. Is it this one: {card}?", card=card_name(self.card))

    brief = words

    def rule(self) -> str:
        return _("If not, uncover it, or give the card.")

    def options(self) -> Options:
        return {Option("yes", _("Yes"), self.card): Yes(), **super().options()}

    def default(self) -> Reply:
        return Yes()

    def topics(self) -> tuple[Topic, ...]:
        return *super().topics(), topics.YES, topics.NO

    def answer(self, reply: Reply) -> Effects | None:
        if isinstance(reply, Yes):
            return [Seen(Answer((self.card,)))]
        return [Note(Remark.WHICH_THEN)] if isinstance(reply, No) else None
