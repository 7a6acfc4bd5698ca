"""Keeps track of the banks, of what he must fetch from them, and of whether the areas fit."""

from collections import Counter

from mackenzie_engine.dice import Bank, Colour
from mackenzie_engine.turn import Supply
from mackenzie_table.game.entries import Took
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.needs import Need, needs_of
from mackenzie_table.game.state import Game
from mackenzie_table.seeing.sights import DiceSight

SETTLING = 0.7
"""Seconds for which the banks must not change, before they count for what he needs. Dice may take several reaches."""


class Surroundings:
    def __init__(self) -> None:
        self.supply = Supply()
        self.camera_moved = False
        self._before_fetching: Supply | None = None
        """The banks since his last turn, but for the dice that have been fetched for the next."""
        self._settled: Supply | None = None
        self._changed_at = 0.0

    def lose_sight(self) -> None:
        self.supply = Supply()
        self.begin_turn()

    def begin_turn(self) -> None:
        self._before_fetching = self._settled = None

    def needs(self, game: Game) -> tuple[Need, ...]:
        """What his pool lacks, and where it comes from. Empty until the banks have settled after his last moves."""
        return needs_of(game, self._settled) if self._settled else ()

    def pass_time(self, now: float) -> None:
        if now - self._changed_at >= SETTLING:
            self._settled = self._before_fetching

    def see(self, sight: DiceSight, game: Game) -> list[Note]:
        notes = []
        if sight.camera_moved != self.camera_moved:
            notes.append(Note(Remark.CAMERA_MOVED, urgent=True) if sight.camera_moved else Note(Remark.AREAS_FIT))
        if sight.supply != self.supply or self._before_fetching is None:
            self._changed_at = sight.at_rest.time
        self.camera_moved, self.supply = sight.camera_moved, sight.supply
        lacking = Counter(need.colour for need in needs_of(game))
        moves_are_made = not any(die.solid and die.colour in lacking for die in sight.at_rest.dice.values())
        if sight.supply.camp and moves_are_made and not self._was_only_fetched(sight.supply, lacking, game):
            self._before_fetching = sight.supply
        return notes

    def _was_only_fetched(self, new: Supply, lacking: Counter[Colour], game: Game) -> bool:
        """A rest may take just the dice that he lacks. But it empties a bank, and is the player's whole turn."""
        old = self._before_fetching
        if old is None or _places(new) - _places(old):
            return False
        is_emptied = old.camp and new.camp and any(old.camp[bank] and not new.camp[bank] for bank in Bank)
        taken = Counter(colour for _, colour in (_places(old) - _places(new)).elements())
        return taken <= lacking and not (is_emptied and _player_is_yet_to_play(game, old))


def _places(supply: Supply) -> Counter[tuple[Bank | None, Colour]]:
    """Counts the dice by their bank, which is None for the player's stock, and by their colour."""
    banked = [(bank, colour) for bank in Bank if supply.camp for colour in supply.camp[bank].elements()]
    return Counter([*banked, *((None, die.colour) for die in supply.stock or ())])


def _player_is_yet_to_play(game: Game, supply: Supply) -> bool:
    """Whether they have taken no card since his turn, and the banks are as full as it left them."""
    last = game.last
    if last is None or last.roll.supply.camp is None or any(isinstance(entry, Took) for entry in last.later):
        return False
    brought = game.tally.banked.total() - last.before.tally.banked.total()
    return supply.in_banks.total() == last.roll.supply.in_banks.total() + brought
