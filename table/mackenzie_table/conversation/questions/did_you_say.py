"""A phrase was heard, but not surely."""

from dataclasses import dataclass

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.events import Heard
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.read_back import in_words
from mackenzie_table.conversation.replies import No, Reply, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.telling.language import _


@dataclass(frozen=True)
class DidYouSay(Question):
    """Asks about an unsure phrase. `dialogue.py` plays it on a yes, like a sure one."""

    heard: Heard

    def words(self) -> str:
        return _("Did you say {words}?", words=in_words(self.heard.phrase))

    def options(self) -> Options:
        return {Option("yes", _("Yes")): Yes(), Option("no", _("No")): No()}

    def default(self) -> Reply:
        return Yes()

    def topics(self) -> tuple[Topic, ...]:
        return topics.YES, topics.NO

    def answer(self, reply: Reply) -> Effects | None:
        return [Note(Remark.SAY_AGAIN)] if isinstance(reply, No) else None
