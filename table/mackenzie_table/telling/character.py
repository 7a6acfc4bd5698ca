"""His remarks on the race. He is an explorer and a good loser."""

import random
from collections import Counter
from enum import Enum, auto

from mackenzie_engine.cards import Species
from mackenzie_engine.score import Totals
from mackenzie_table.game.log import Log
from mackenzie_table.game.race import Race
from mackenzie_table.game.state import Game
from mackenzie_table.telling.language import N_, _

TURNS_APART = 5


class Occasion(Enum):
    HE_LEADS = auto()
    YOU_LEAD = auto()
    HIS_SET = auto()
    YOUR_SET = auto()
    HE_WINS = auto()
    YOU_WIN = auto()
    DRAW = auto()


_REMARKS = {
    Occasion.HE_LEADS: (
        N_("I am ahead. Mind my wake."),
        N_("The current is with me now."),
        N_("I seem to have found a short cut."),
        N_("My canoe is in front."),
    ),
    Occasion.YOU_LEAD: (
        N_("You are ahead. Good paddling."),
        N_("Are those your footprints in front of me?"),
        N_("You passed me while I read the map."),
        N_("The lead is yours, for now."),
    ),
    Occasion.HIS_SET: (
        N_("All four species. What a page for my journal!"),
        N_("A full set. I shall need more ink."),
        N_("Fish, bird, beast and plant. I have them all."),
    ),
    Occasion.YOUR_SET: (
        N_("All four species. May I copy your notes?"),
        N_("A full set for you. Well spotted."),
        N_("You have all four. Fine collecting."),
    ),
    Occasion.HE_WINS: (
        N_("A fine journey. The river was kind to me."),
        N_("Thank you for the company on the trail."),
        N_("There is always another river."),
    ),
    Occasion.YOU_WIN: (
        N_("Well explored. I take my hat off to you."),
        N_("Beaten fairly. I shall name a river after you."),
        N_("You reached the sea first. Well done."),
    ),
    Occasion.DRAW: (N_("We reach the sea together."), N_("Room for two names on this map.")),
}


class Character:
    """One evening's remarks. None comes twice."""

    def __init__(self) -> None:
        self._said: set[str] = set()
        self.begin(None)

    def begin(self, game: Game | None) -> None:
        self._turns = game.turns if game else 0
        self._race = Race.of(game) if game else None
        self._leader = _sign(self._race.his_lead) if self._race else 0
        self._may_speak_at = 0

    def remark(self, log: Log) -> str:
        """What he has to say once a turn is over or the game is scored. Mostly nothing."""
        game = log.game
        if not (game.ended or game.turns > self._turns) or game.mid_turn:
            return ""
        race = Race.of(game)
        occasion = self._occasion(race, game.ended)
        self._turns, self._race, self._leader = game.turns, race, _sign(race.his_lead) or self._leader
        fresh = [each for each in _REMARKS[occasion] if each not in self._said] if occasion else []
        if not fresh or game.turns < self._may_speak_at:
            return ""
        remark, self._may_speak_at = random.Random(log.mark()).choice(fresh), game.turns + TURNS_APART
        self._said.add(remark)
        return _(remark)

    def _occasion(self, race: Race, ended: bool) -> Occasion | None:
        leader, before = _sign(race.his_lead), self._race
        if ended:
            return {1: Occasion.HE_WINS, -1: Occasion.YOU_WIN, 0: Occasion.DRAW}[leader]
        if before and _full_sets(race.his) > _full_sets(before.his):
            return Occasion.HIS_SET
        if before and _full_sets(race.player) > _full_sets(before.player):
            return Occasion.YOUR_SET
        if leader and leader == -self._leader:
            return Occasion.HE_LEADS if leader > 0 else Occasion.YOU_LEAD
        return None


def _sign(lead: int | None) -> int:
    return (lead > 0) - (lead < 0) if lead else 0


def _full_sets(totals: Totals | None) -> int:
    counts = Counter(totals.species if totals else ())
    return min(counts[each] for each in Species)
