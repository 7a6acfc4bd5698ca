"""What a finished game leaves in the record, and what the record as a whole shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from mackenzie_engine.dice import HIS_DICE, SIDES, Colour, Face
from mackenzie_engine.rules import LEVELS
from mackenzie_engine.score import Totals
from mackenzie_table.game.log import Log
from mackenzie_table.game.records import Parts, Result
from mackenzie_table.game.state import Game, Played

WINS_TO_GO_UP, LOSSES_TO_GO_DOWN = 2, 3
FEWEST_ROLLS = 30
"""Below this, the rarest face is expected under five times, and the chi-squared test does not hold."""
_ODD = 16.27
"""Chi-squared, with three degrees of freedom. Fair dice exceed it in one record of a thousand."""


@dataclass(frozen=True, eq=False)
class PastGame:
    result: Result
    game: Game | None
    """None if only its result was kept."""


def turns_of(game: Game) -> list[tuple[Played, Game]]:
    """Each of his turns as it stands after all corrections, with the game as it was before his next."""
    turns = []
    while game.last:
        turns.append((game.last, game))
        game = game.last.before
    return turns[::-1]


def result_of(log: Log, date: str) -> Result:
    game, turns = log.game, [played for played, _after in turns_of(log.game)]
    his, player = game.scores()
    thrown = [die for played in turns if not played.roll.by_program for die in played.roll.dice]
    faces = {colour: dict(Counter(die.face for die in thrown if die.colour is colour)) for colour in HIS_DICE}
    own_rules = bool(game.rules.own_changes) or any(played.before.rules != game.rules for played in turns)
    parts = {"mackenzie": Parts.of(game.totals), "player": Parts.of(game.player or Totals())}
    return Result(log.name, date, his.total, player.total, game.turns, game.rules.level, parts, own_rules, faces)


def streak(results: Sequence[Result]) -> list[Result]:
    """The latest games that all ended as the last one did."""
    return list(takewhile(lambda each: each.outcome == results[-1].outcome, reversed(results)))


def level_to_offer(results: Sequence[Result]) -> str | None:
    """The next level after every second win in a row at one level, or the one before after every third loss."""
    if not results:
        return None
    last, levels = results[-1], list(LEVELS)
    count = len(list(takewhile(lambda each: each.level == last.level, streak(results))))
    if last.level not in levels or count % (WINS_TO_GO_UP if last.outcome > 0 else LOSSES_TO_GO_DOWN):
        return None
    place = levels.index(last.level) + last.outcome
    return levels[place] if last.outcome and 0 <= place < len(levels) else None


def faces_rolled(results: Sequence[Result]) -> dict[Colour, Counter[Face]]:
    return {colour: sum((Counter(each.faces.get(colour)) for each in results), Counter()) for colour in HIS_DICE}


def is_odd(faces: Counter[Face]) -> bool:
    """Whether fair dice would rarely have rolled so."""
    expected = {face: faces.total() * SIDES.count(face) / len(SIDES) for face in Face}
    return (
        faces.total() >= FEWEST_ROLLS
        and sum((faces[face] - fair) ** 2 / fair for face, fair in expected.items()) > _ODD
    )
