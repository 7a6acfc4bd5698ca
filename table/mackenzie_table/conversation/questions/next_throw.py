"""Between his turns: the game waits for his next roll."""

import random
from dataclasses import dataclass

from mackenzie_engine.cards import Kind
from mackenzie_engine.dice import HIS_DICE, SIDES, Die
from mackenzie_engine.errors import MissingDieError
from mackenzie_table.conversation.question import Effects, Question
from mackenzie_table.conversation.replies import GivenDice, Reply, RollForHim
from mackenzie_table.game.entries import Roll
from mackenzie_table.game.needs import needs_of
from mackenzie_table.telling import status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.needs import needs_in_words


@dataclass(frozen=True)
class NextThrow(Question):
    seed: str
    """For the dice that the program rolls. It differs for every entry of every game."""
    waits = False

    def words(self) -> str:
        return f"{status.first_cards(self.game)} {status.next_move(self.game)}".strip()

    def brief(self) -> str:
        standing = self.game.standing
        is_usual = Kind.DISCOVERY not in standing.empty_rows and len(standing.rollable) == len(HIS_DICE)
        is_usual = is_usual and not status.first_cards(self.game)
        words = _("Your turn.") if is_usual else self.words()
        if self.game.last and self.game.last.roll.supply.camp:  # He says later what he lacks, and from where.
            return "" if is_usual and self.game.rows_seen else words  # No question has come between his moves.
        needs = needs_in_words(need for need in needs_of(self.game) if need.sure)
        return needs if needs and is_usual else f"{words} {needs}".strip()  # It always ends his turn, too.

    def hint(self) -> str:
        return status.fetching(self.game)

    def example(self) -> str:
        return _("red footprints, blue journal, grey native")

    def answer(self, reply: Reply) -> Effects | None:
        standing = self.game.standing
        if isinstance(reply, RollForHim):
            chance = random.Random(self.seed)
            return [Roll(tuple(Die(colour, chance.choice(SIDES)) for colour in standing.rollable), by_program=True)]
        if not isinstance(reply, GivenDice):
            return None
        standing.check_roll(reply.dice)
        missing = [colour for colour in standing.rollable if colour not in (die.colour for die in reply.dice)]
        if len(missing) > 1:  # One may be short, for a colour that is not to be had.
            raise MissingDieError(missing[0])
        return [Roll(reply.dice)]
