"""Decides whether the dice that have come to rest are a throw of his."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice, permutations, product

import numpy as np

from mackenzie_engine.dice import Colour
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.tracking.rolls import DiceAtRest

_IN_ONE_DIRECTION, _SHORT_PUSH, _HEAP = 0.93, 2, 2.5
"""Pushed dice go the same way, or only this many edges far, or end in a heap this many edges across."""
_SAME_FIGURE = 0.4
"""Edges by which a die may miss its place in a figure that was only turned and shifted. A slant adds a little."""
_ZOOM, _MOST_FIGURES = 1.6, 100


class Verdict(Enum):
    NOTHING = auto()
    THROW = auto()
    NEAR_MISS = auto()
    NOT_HIS = auto()
    PUSHED = auto()
    """All the played dice have moved, and show what they showed."""


@dataclass(frozen=True)
class Landing:
    verdict: Verdict
    by_colour: dict[Colour, SeenDie] = field(default_factory=dict)
    """Of a throw or a near miss."""
    dice: Sequence[SeenDie] = ()
    """Those that are not his."""


class Throws:
    def __init__(self) -> None:
        self.near_miss: dict[Colour, SeenDie] = {}
        self._waiting: set[int] = set()
        self._old: dict[int, SeenDie] = {}
        self._before_the_gap: list[SeenDie] = []

    def lose_sight(self) -> None:
        """The camera may come back from another angle, and find the same dice."""
        self._before_the_gap = list(self._old.values()) or self._before_the_gap

    def forget_near_miss(self) -> None:
        self._waiting = set()
        self.near_miss = {}

    def see(self, at_rest: DiceAtRest, wanted: Sequence[Colour]) -> Landing:
        vanished = [die for number, die in self._old.items() if number not in at_rest.dice]
        self._waiting &= at_rest.hidden.union(at_rest.dice)
        fresh = {number: die for number, die in at_rest.dice.items() if number in at_rest.fresh}
        if len(fresh) > len(wanted):  # Something that is hardly a die must not spoil a good throw.
            fresh = _best_of(fresh, len(wanted))
        if len(fresh) < len(wanted) or not any(die.solid for die in fresh.values()):  # Nor begin one.
            fresh = {number: die for number, die in fresh.items() if die.solid}
        landing = self._judge(at_rest, fresh, wanted, vanished)
        if landing.verdict is Verdict.THROW:
            self._before_the_gap = []
        hidden = {
            number: die
            for number, die in self._old.items()
            if number in at_rest.hidden and landing.verdict not in (Verdict.THROW, Verdict.PUSHED)
        }
        self._old = hidden | {number: die for number, die in at_rest.dice.items() if number not in self._waiting}
        return landing

    def _judge(
        self, at_rest: DiceAtRest, fresh: dict[int, SeenDie], wanted: Sequence[Colour], vanished: list[SeenDie]
    ) -> Landing:
        new = list(fresh.values())
        if new and _were_pushed(new, vanished, len(wanted)):
            return Landing(Verdict.PUSHED if len(new) == len(wanted) else Verdict.NOTHING)
        if len(new) > 2 and _is_same_figure(new, vanished + self._before_the_gap):
            return Landing(Verdict.PUSHED)
        waiting = [at_rest.dice[number] for number in self._waiting if number in at_rest.dice]
        together = _by_colour(waiting + new, wanted)
        for dice in _by_colour(new, wanted), together:
            if dice and len(dice) == len(wanted):
                self.forget_near_miss()
                return Landing(Verdict.THROW, dice)
        self.near_miss = together or _by_colour(waiting, wanted)
        if not new or not any(die.familiar or die.clear for die in new):
            return Landing(Verdict.NOTHING)
        if together:
            self._waiting |= set(fresh)
            return Landing(Verdict.NEAR_MISS, together)
        return Landing(Verdict.NOT_HIS, dice=new)


def _best_of(dice: dict[int, SeenDie], wanted: int) -> dict[int, SeenDie]:
    solid = {number: die for number, die in dice.items() if die.solid}
    familiar = {number: die for number, die in solid.items() if die.familiar}
    return solid if len(solid) == wanted or not familiar else familiar


def _by_colour(dice: list[SeenDie], wanted: Sequence[Colour]) -> dict[Colour, SeenDie]:
    """Each die under a colour of its own, keeping as many as can be under the one that they were read as."""
    fitting = [order for order in permutations(wanted, len(dice)) if all(map(SeenDie.could_be, dice, order))]
    best = max(
        fitting,
        key=lambda order: sum(die.colour == colour for die, colour in zip(dice, order, strict=True)),
        default=(),
    )
    return {colour: dice[best.index(colour)] for colour in wanted if colour in best}


def _may_be(die: SeenDie, old: SeenDie) -> bool:
    return die.could_be(old.colour) and (die.face == old.face or not die.sure or not old.sure)


def _is_same_figure(new: list[SeenDie], earlier: list[SeenDie]) -> bool:
    """The same faces in the same figure, seen by a camera that was turned, or picked up and laid down again."""
    ends = np.array([complex(*die.centre) for die in new])
    ends -= ends.mean()
    for origins in islice(product(*([old for old in earlier if _may_be(die, old)] for die in new)), _MOST_FIGURES):
        starts = np.array([complex(*old.centre) for old in origins])
        starts -= starts.mean()
        turn = np.vdot(starts, ends) / (np.vdot(starts, starts) or 1)
        if 1 / _ZOOM < abs(turn) < _ZOOM and np.abs(starts * turn - ends).max() < _SAME_FIGURE * new[0].size:
            return True
    return False


def _were_pushed(new: list[SeenDie], vanished: list[SeenDie], full: int) -> bool:
    """They show the faces of dice that were never seen taken away, and have not scattered as a throw does."""
    origins = []
    for die in new:
        alike = [old for old in vanished if old not in origins and _may_be(die, old)]
        if not alike:
            return False
        origins.append(min(alike, key=lambda old: np.hypot(*(old.centre - die.centre))))
    if len(new) < full:
        return True
    ends = np.array([die.centre / die.size for die in new])
    shifts = ends - [old.centre / die.size for old, die in zip(origins, new, strict=True)]
    lengths = np.hypot(*shifts.T)
    together = np.hypot(*shifts.sum(axis=0)) > _IN_ONE_DIRECTION * lengths.sum()
    return bool(together or lengths.max() < _SHORT_PUSH or np.ptp(ends, axis=0).max() < _HEAP)
