"""The dice that his pool lacks for the next throw, and where they come from."""

from dataclasses import dataclass, field, replace

from mackenzie_engine.dice import HIS_DICE, Bank, BankChoice, Colour
from mackenzie_engine.steps import PlayerArea
from mackenzie_engine.turn import Supply
from mackenzie_table.game.state import Game


@dataclass(frozen=True)
class Need:
    colour: Colour
    sure: bool
    """False if his pool may still hold one."""
    places: tuple[Bank | PlayerArea, ...] = ()
    """Where to look for one, in that order. Empty if the banks are not known."""
    banks: BankChoice | None = field(default=None, compare=False)


def needs_of(game: Game, supply: Supply | None = None) -> tuple[Need, ...]:
    supply, pool, needs = supply or Supply(), game.pool, []
    if game.turns and not game.rows_seen:  # The player may be about to take a tribe, and a grey die with it.
        pool = pool.changed(Colour.GREY, -1, 0)
    for colour in (each for each in game.standing.rollable if not pool.least[each]):
        with_player = HIS_DICE[colour] - game.standing.dice_on_cards[colour] - supply.in_banks[colour]
        places = supply.sources_of(colour, game.rules, player_has_one=with_player > 0)
        needs.append(Need(colour, not pool.most[colour], places, supply.camp.judge(colour) if supply.camp else None))
        if supply.camp and needs[-1].sure and isinstance(places[0], Bank):  # The fuller bank is judged for each die.
            supply = replace(supply, camp=supply.camp.changed(places[0], colour, -1))
    return tuple(needs)
