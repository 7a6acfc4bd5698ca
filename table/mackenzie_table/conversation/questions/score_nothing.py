"""The form at the end was sent with nothing in it for one side, which would record a false result."""

from dataclasses import dataclass

from mackenzie_engine.score import Totals
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.questions.totals import YourTotals
from mackenzie_table.conversation.replies import FinalTotals, No, Reply, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game import scoring
from mackenzie_table.telling.language import _


@dataclass(frozen=True)
class ScoreNothing(Question):
    given: FinalTotals

    def is_needed(self) -> bool:
        is_his_left_out = scoring.lacking(self.game).everything and not self.game.ended and self.given.his == Totals()
        return self.given.player == Totals() != self.game.player or (is_his_left_out and self.game.turns > 0)

    def words(self) -> str:
        if self.given.player != Totals():
            return _("You have given nothing for my pile. Do I really score nothing?")
        return _("You have given no points, species or tepees. Do you really score nothing?")

    def options(self) -> Options:
        return {Option("no", _("No, I will give them")): No(), Option("yes", _("Yes, nothing")): Yes()}

    def topics(self) -> tuple[Topic, ...]:
        return topics.YES, topics.NO

    def answer(self, reply: Reply) -> Effects | None:
        if isinstance(reply, Yes):
            return scoring.ending(self.game, self.given.player, self.given.his)
        return [YourTotals(self.game, self.given)] if isinstance(reply, No) else None
