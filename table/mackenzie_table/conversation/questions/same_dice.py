"""Dice have turned up that may be his last throw again, after the camera or the dice were moved."""

from dataclasses import dataclass

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.replies import No, Reply, Seen, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game.entries import Roll
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.telling.language import _


@dataclass(frozen=True)
class SameDice(Question):
    roll: Roll
    from_camera = True

    def is_urgent(self) -> bool:
        return True

    def words(self) -> str:
        return _("The same dice as before?")

    def options(self) -> Options:
        return {Option("yes", _("Yes, only moved")): Yes(), Option("no", _("No, a new throw")): No()}

    def topics(self) -> tuple[Topic, ...]:
        return topics.YES, topics.NO

    def answer(self, reply: Reply) -> Effects | None:
        if isinstance(reply, No):
            return [Seen(self.roll)]
        return [Note(Remark.PLAY_ON)] if isinstance(reply, Yes) else None
