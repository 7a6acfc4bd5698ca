"""After a run of wins or losses: shall he play the next game at another level?"""

from dataclasses import dataclass

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.replies import ForCamera, No, Reply, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.race import Race
from mackenzie_table.telling import levels
from mackenzie_table.telling.language import _


@dataclass(frozen=True)
class UseLevel(ForCamera):
    level: str


@dataclass(frozen=True)
class OtherLevel(Question):
    level: str
    waits = False

    def words(self) -> str:
        text = _("You keep winning. Shall I play the next game one level up, as {level}?")
        if (Race.of(self.game).his_lead or 0) > 0:
            text = _("I have had the luck lately. Shall I play the next game one level down, as {level}?")
        return text.format(level=levels.level_name(self.level))

    def hint(self) -> str:
        return levels.how_he_plays(self.level)

    def options(self) -> Options:
        return {Option("yes", _("Yes")): Yes(), Option("no", _("No")): No()}

    def topics(self) -> tuple[Topic, ...]:
        return topics.YES, topics.NO

    def answer(self, reply: Reply) -> Effects | None:
        if not isinstance(reply, Yes | No):
            return None
        level = self.level if isinstance(reply, Yes) else self.game.rules.level
        said = Note(Remark.EXPLANATION, {"text": _("Next time I play as {level}.", level=levels.level_name(level))})
        return [said, UseLevel(level)] if isinstance(reply, Yes) else [said]
