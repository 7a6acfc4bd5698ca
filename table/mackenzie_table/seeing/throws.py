"""Decides whether the dice that have come to rest are a throw of his."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import permutations

import numpy as np

from mackenzie_engine.dice import Colour
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.tracking.rolls import DiceAtRest

_IN_ONE_DIRECTION, _SHORT_PUSH, _HEAP = 0.93, 2, 2.5
"""Pushed dice go the same way, or only this many edges far, or end in a heap this many edges across."""
_MOST_REMEMBERED = 12


class Verdict(Enum):
    NOTHING = auto()
    THROW = auto()
    NEAR_MISS = auto()
    NOT_HIS = auto()
    PUSHED = auto()
    """All the played dice have moved, and show what they showed."""
    MAYBE_SAME = auto()
    """A throw, or the played dice in new places. Only the player can tell."""


@dataclass(frozen=True)
class Landing:
    verdict: Verdict
    by_colour: dict[Colour, SeenDie] = field(default_factory=dict)
    """Of a throw, of what may be one, or of a near miss."""
    dice: Sequence[SeenDie] = ()
    """Those that are not his."""


class Throws:
    def __init__(self) -> None:
        self.near_miss: dict[Colour, SeenDie] = {}
        self._waiting: set[int] = set()
        """The numbers of the dice of the near miss."""
        self._old: dict[int, SeenDie] = {}
        """The other dice on the table."""
        self._played: set[int] = set()
        self._come: set[int] = set()
        """What has landed since the last throw, and was hardly a die then. It may have been blurred."""
        self._taken: deque[SeenDie] = deque(maxlen=_MOST_REMEMBERED)
        """The dice that have left their places since the last throw."""
        self._rearranging = False
        """The near miss began while some of the played dice had gone and others had not."""

    def forget_near_miss(self) -> None:
        self._waiting = set()
        self._rearranging = False
        self.near_miss = {}

    def see(self, at_rest: DiceAtRest, wanted: Sequence[Colour]) -> Landing:
        vanished = [die for number, die in self._old.items() if number not in at_rest.dice]
        self._taken.extend(die for die in vanished if die not in self._taken)
        self._waiting &= at_rest.hidden.union(at_rest.dice)
        fresh = {number: die for number, die in at_rest.dice.items() if number in at_rest.fresh}
        if 0 < len(fresh) < len(wanted):
            fresh |= {number: die for number, die in at_rest.dice.items() if number in self._come and die.solid}
        self._come = (self._come - fresh.keys()) | {number for number, die in fresh.items() if not die.solid}
        if len(fresh) > len(wanted):  # Something that is hardly a die must not spoil a good throw.
            fresh = _best_of(fresh, len(wanted))
        if len(fresh) < len(wanted) or not any(die.solid for die in fresh.values()):  # Nor begin one.
            fresh = {number: die for number, die in fresh.items() if die.solid}
        landing = self._judge(at_rest, fresh, wanted, vanished)
        if landing.verdict in (Verdict.THROW, Verdict.MAYBE_SAME, Verdict.PUSHED):
            self._played = self._waiting | set(fresh)
            self._old, self._come = {}, set()
            self._taken.clear()
            self.forget_near_miss()
        hidden = {number: die for number, die in self._old.items() if number in at_rest.hidden}
        self._old = hidden | {number: die for number, die in at_rest.dice.items() if number not in self._waiting}
        return landing

    def _judge(
        self, at_rest: DiceAtRest, fresh: dict[int, SeenDie], wanted: Sequence[Colour], vanished: list[SeenDie]
    ) -> Landing:
        new = list(fresh.values())
        dice = _by_colour(new, wanted)
        if at_rest.view_lost and len(dice) == len(wanted) and self._seen_before(new):
            return Landing(Verdict.MAYBE_SAME, dice)
        if new and _were_pushed(new, vanished, len(wanted)):
            return Landing(Verdict.PUSHED if len(new) == len(wanted) else Verdict.NOTHING)
        if dice and len(dice) == len(wanted):
            return Landing(Verdict.THROW, dice)
        if len(dice) > len(self._waiting):  # Most of a throw is not completed by a lone die, which may be the player's.
            self.forget_near_miss()
        waiting = [at_rest.dice[number] for number in self._waiting if number in at_rest.dice]
        together = _by_colour(waiting + new, wanted)
        if together and len(together) == len(wanted):
            set_down = self._rearranging or self._seen_before(waiting + new)
            return Landing(Verdict.MAYBE_SAME if set_down else Verdict.THROW, together)
        self.near_miss = together or _by_colour(waiting, wanted)
        if not new or not any(die.familiar or die.clear for die in new):
            return Landing(Verdict.NOTHING)
        if together:
            self._waiting |= set(fresh)
            self._rearranging |= 0 < len(self._played.intersection(at_rest.dice)) < len(self._played)
            return Landing(Verdict.NEAR_MISS, together)
        return Landing(Verdict.NOT_HIS, dice=new)

    def _seen_before(self, dice: list[SeenDie]) -> bool:
        """Each shows the colour and face of a die that has left its place."""
        return all(any(_may_be(die, old) for old in self._taken) for die in dice)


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
