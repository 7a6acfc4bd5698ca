"""Dice that he sent to one bank keep landing in the other."""

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.questions.table_found import SWAP_BANKS, LayoutChoice, OnLayout
from mackenzie_table.conversation.replies import No, Reply, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.telling.language import _


class OtherBank(Question):
    from_camera = True

    def is_urgent(self) -> bool:
        return True

    def words(self) -> str:
        return _("My dice keep landing in the other bank. Shall I swap the banks?")

    def options(self) -> Options:
        return {Option("banks", _("Yes")): Yes(), Option("no", _("No")): No()}

    def default(self) -> Reply:
        return Yes()

    def topics(self) -> tuple[Topic, ...]:
        return topics.YES, topics.NO, Topic(SWAP_BANKS.rule)

    def answer(self, reply: Reply) -> Effects | None:
        if isinstance(reply, Yes):
            return [OnLayout(LayoutChoice.SWAP_BANKS)]
        return [OnLayout(LayoutChoice.DECLINE)] if isinstance(reply, No) else None
