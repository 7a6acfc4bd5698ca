"""An imported book has another name for a card than the player's own."""

from dataclasses import dataclass

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.questions.box import DONE, LeaveBook
from mackenzie_table.conversation.replies import ForCamera, No, Reply, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, sentence, written_name


@dataclass(frozen=True)
class ChooseName(ForCamera):
    keeps_mine: bool


@dataclass(frozen=True)
class TwoNames(Question):
    mine: str
    theirs: str
    left: int
    """How many such cards there are still, with this one."""
    from_camera = True

    def words(self) -> str:
        mine, theirs = (written_name(each, card_name) for each in (self.mine, self.theirs))
        return _("The other book calls this card {theirs}. Is your name right: {mine}?", mine=mine, theirs=theirs)

    def example(self) -> str:
        return f"{_('yes')}, {_('no')}"

    def options(self) -> Options:
        mine, theirs = (sentence(written_name(each, card_name)) for each in (self.mine, self.theirs))
        leaving = {Option("done", _("Keep all my names")): LeaveBook()} if self.left > 1 else {}
        return {
            Option("yes", _("Yes: {card}", card=mine)): Yes(),
            Option("no", _("No: {card}", card=theirs)): No(),
            **leaving,
        }

    def topics(self) -> tuple[Topic, ...]:
        return topics.YES, topics.NO, *[DONE] * (self.left > 1)

    def commands(self, allowed: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return (topics.REQUEST,)

    def answer(self, reply: Reply) -> Effects | None:
        return [ChooseName(isinstance(reply, Yes))] if isinstance(reply, Yes | No) else None
