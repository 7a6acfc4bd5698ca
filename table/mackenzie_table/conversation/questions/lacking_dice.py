"""Only some dice of his throw have landed in view."""

from dataclasses import dataclass, replace

from mackenzie_engine.dice import Colour, Die
from mackenzie_engine.notation import FACE_WORDS, fold
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.questions.unsure_die import face_options
from mackenzie_table.conversation.replies import GivenDice, GivenFace, Reply
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game.entries import Roll
from mackenzie_table.telling.language import N_, _, _n
from mackenzie_table.telling.names import colours, counted

LACKING_DICE = Topic("<dice>", N_("blue horseshoe"), prompt="die")


@dataclass(frozen=True)
class LackingDice(Question):
    seen: Roll
    from_camera = True

    @property
    def _missing(self) -> list[Colour]:
        return [each for each in self.game.standing.rollable if each not in (die.colour for die in self.seen.dice)]

    def is_urgent(self) -> bool:
        return len(self._missing) == 1

    def words(self) -> str:
        facts = {"seen": colours(self.seen.dice), "missing": counted(self._missing)}
        return _n(
            "I see {seen}. Where is {missing}?", "I see {seen}. Where are {missing}?", len(self._missing), **facts
        )

    def example(self) -> str:
        return _("blue horseshoe")

    def options(self) -> Options:
        return face_options(self._missing[0]) if len(self._missing) == 1 else {}

    def topics(self) -> tuple[Topic, ...]:
        return (LACKING_DICE,)

    def commands(self, allowed: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return tuple(topic for topic in allowed if topic is not topics.CORRECT)

    def read(self, line: str) -> Reply | None:
        return GivenFace(FACE_WORDS[fold(line)]) if self.options() and fold(line) in FACE_WORDS else None

    def answer(self, reply: Reply) -> Effects | None:
        if isinstance(reply, GivenFace):
            reply = GivenDice((Die(self._missing[0], reply.face),))
        if isinstance(reply, GivenDice) and sorted(die.colour for die in reply.dice) == sorted(self._missing):
            return [replace(self.seen, dice=self.seen.dice + reply.dice)]
        return None
