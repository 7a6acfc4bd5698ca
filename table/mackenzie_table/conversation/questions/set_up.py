"""Before the first game: is the table set up?"""

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Options, Question
from mackenzie_table.conversation.replies import Request
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.telling.language import _


class SetUp(Question):
    waits = False

    def words(self) -> str:
        return _("Set-up")

    def options(self) -> Options:
        return {Option("start", _("Start")): Request.START}

    def commands(self, allowed: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return (topics.START,)
