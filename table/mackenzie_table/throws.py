"""Decides whether the dice that have come to rest are a throw of his."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from mackenzie_engine.dice import Colour
from mackenzie_vision.reader import SeenDie
from mackenzie_vision.rolls import Look


@dataclass(frozen=True)
class Throw:
    dice: dict[Colour, SeenDie]


@dataclass(frozen=True)
class NearMiss:
    dice: dict[Colour, SeenDie]


@dataclass(frozen=True)
class NotHis:
    dice: list[SeenDie]


@dataclass(frozen=True)
class Pushed:
    """All the played dice have moved, and show what they showed."""


class Throws:
    def __init__(self) -> None:
        self.near_miss: dict[Colour, SeenDie] = {}
        self._waiting: set[int] = set()
        self._old: dict[int, SeenDie] = {}

    def forget_near_miss(self) -> None:
        self._waiting, self.near_miss = set(), {}

    def see(self, look: Look, wanted: Sequence[Colour]) -> Throw | NearMiss | NotHis | Pushed | None:
        vanished = [die for number, die in self._old.items() if number not in look.dice]
        self._waiting &= look.hidden.union(look.dice)
        fresh = {number: die for number, die in look.dice.items() if number in look.fresh}
        if len(fresh) > len(wanted):  # Something that is hardly a die must not spoil a good throw.
            fresh = {number: die for number, die in fresh.items() if die.familiar and die.solid} or fresh
        if len(fresh) < len(wanted) or not any(die.solid for die in fresh.values()):  # Nor begin one.
            fresh = {number: die for number, die in fresh.items() if die.solid}
        outcome = self._judge(look, fresh, wanted, vanished)
        hidden = {
            number: die
            for number, die in self._old.items()
            if number in look.hidden and not isinstance(outcome, Throw | Pushed)
        }
        self._old = hidden | {number: die for number, die in look.dice.items() if number not in self._waiting}
        return outcome

    def _judge(
        self, look: Look, fresh: dict[int, SeenDie], wanted: Sequence[Colour], vanished: list[SeenDie]
    ) -> Throw | NearMiss | NotHis | Pushed | None:
        new = list(fresh.values())
        if new and _were_pushed(new, vanished, len(wanted)):
            return Pushed() if len(new) == len(wanted) else None
        waiting = [look.dice[number] for number in self._waiting if number in look.dice]
        together = _by_colour(waiting + new, wanted)
        for dice in _by_colour(new, wanted), together:
            if dice and len(dice) == len(wanted):
                self.forget_near_miss()
                return Throw(dice)
        self.near_miss = together or _by_colour(waiting, wanted)
        if not new or not any(die.familiar or die.clear for die in new):
            return None
        if together:
            self._waiting |= set(fresh)
            return NearMiss(together)
        return NotHis(new)


def _by_colour(dice: list[SeenDie], wanted: Sequence[Colour]) -> dict[Colour, SeenDie]:
    """Each die under a colour of its own, keeping as many as can be under the one that they were read as."""
    fitting = [order for order in permutations(wanted, len(dice)) if all(map(SeenDie.could_be, dice, order))]
    best = max(
        fitting,
        key=lambda order: sum(die.colour == colour for die, colour in zip(dice, order, strict=True)),
        default=(),
    )
    return {colour: dice[best.index(colour)] for colour in wanted if colour in best}


def _were_pushed(new: list[SeenDie], vanished: list[SeenDie], full: int) -> bool:
    """They show the faces of dice that were never seen taken away, and have not scattered as a throw does."""
    origins = []
    for die in new:
        alike = [
            old
            for old in vanished
            if old not in origins
            and die.could_be(old.colour)
            and (die.face == old.face or not die.sure or not old.sure)
        ]
        if not alike:
            return False
        origins.append(min(alike, key=lambda old: np.hypot(*(old.centre - die.centre))))
    if len(new) < full:
        return True
    ends = np.array([die.centre / die.size for die in new])
    shifts = ends - [old.centre / die.size for old, die in zip(origins, new, strict=True)]
    lengths = np.hypot(*shifts.T)
    together = np.hypot(*shifts.sum(axis=0)) > 0.93 * lengths.sum()
    return bool(together or lengths.max() < 2 or np.ptp(ends, axis=0).max() < 2.5)
