"""At the scoring: the points, species and tepees of a whole pile."""

from dataclasses import dataclass

from mackenzie_engine.notation import read_totals
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Form, Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.replies import FinalTotals, Missing, No, Reply
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.conversation.totals_form import totals_form
from mackenzie_table.game.entries import End, His
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.state import About
from mackenzie_table.telling.language import N_, _

_EXAMPLE = N_("23 points, two birds, four tepees")
HIS_TOTALS = Topic("<his totals>", _EXAMPLE, prompt="sums")
MY_TOTALS = Topic("<my totals>", _EXAMPLE, prompt="sums")


class HisTotals(Question):
    """His cards were left to the player."""

    def about(self) -> About:
        return About.TOTALS

    def words(self) -> str:
        return _("What is on my pile?")

    def rule(self) -> str:
        return _("Give its points, species and tepees.")

    def example(self) -> str:
        return _("his 23 fish bird t4")

    def form(self) -> Form:
        return totals_form(self.game)

    def topics(self) -> tuple[Topic, ...]:
        return (HIS_TOTALS,)

    def read(self, line: str) -> Reply:
        return His(read_totals(line))

    def answer(self, reply: Reply) -> Effects | None:
        return [His(reply.totals)] if isinstance(reply, Missing) else None


@dataclass(frozen=True)
class YourTotals(Question):
    """The player has said that the game is over."""

    so_far: FinalTotals | None = None
    """What the form already held."""

    def words(self) -> str:
        return _("What are your points, species and tepees?")

    def example(self) -> str:
        return _("23 fish bird t4")

    def options(self) -> Options:
        return {Option("no", _("Play on")): No()}

    def form(self) -> Form:
        return totals_form(self.game, self.so_far)

    def topics(self) -> tuple[Topic, ...]:
        return MY_TOTALS, topics.NO

    def read(self, line: str) -> Reply | None:
        return End(read_totals(line)) if line[0].isdecimal() else None

    def answer(self, reply: Reply) -> Effects | None:
        return [Note(Remark.PLAY_ON)] if isinstance(reply, No) else None
