"""From frames to rolls: follow the dice, wait until all of them rest, read them, and say which are new."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.doubts import Doubt, flaws_of
from mackenzie_vision.following import Follower, Spot, dice_among
from mackenzie_vision.lying import LyingDice
from mackenzie_vision.motion import Glance, Motion, is_change
from mackenzie_vision.pace import Pace
from mackenzie_vision.places import Place
from mackenzie_vision.reader import Reader, SeenDie
from mackenzie_vision.reference import Reference, Sample, with_examples
from mackenzie_vision.resting import Resting, read_resting
from mackenzie_vision.sources.base import Frame
from mackenzie_vision.things import landed
from mackenzie_vision.troubles import Shaking, why_unread


@dataclass(frozen=True)
class DiceAtRest:
    """The table after something has come to rest. A die keeps its number for as long as it lies unmoved."""

    time: float
    dice: dict[int, SeenDie]
    fresh: frozenset[int] = frozenset()
    hidden: frozenset[int] = frozenset()
    """Out of sight, but not seen to be gone."""
    trouble: Doubt | None = None
    """Why something that landed is not among the dice."""
    light: Sequence[Sample] = ()
    """The roll, if it shows a new light beyond doubt."""

    @property
    def roll(self) -> list[SeenDie]:
        return [die for number, die in self.dice.items() if number in self.fresh]


class RollTracker:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.expected: Sequence[str] = ()
        """The colours that the next roll will most likely have, one die of each."""
        self.glance: Glance | None = None
        """Of the last look."""
        self.stirring = True
        self._follower = Follower()
        self._lying = LyingDice()
        self._pace = Pace()
        self._shaking = Shaking()
        self._motion: Motion | None = None
        self._shape: tuple[int, ...] = ()
        self._size = 0.0
        self._first: Glance | None = None
        self._in_doubt: Resting | None = None
        self._held_since = self._held_at = self._blind_at = -np.inf
        self._without_dice: deque[Glance] = deque(maxlen=4)

    def limit_to(self, area: Array | None) -> None:
        """The rolling area, as a mask of the frame. Nothing outside it holds up a roll or deserves a remark."""
        self._follower.area = area

    def is_in_area(self, centre: Array) -> bool:
        return self._follower.is_in_area(centre)

    def see(self, frame: Frame) -> DiceAtRest | None:
        if self._motion is None or frame.picture.shape != self._shape:
            self._motion = self._fit_to(frame)
        if self._motion.can_skip(frame) and not (self._in_doubt or self._follower.is_waiting):
            return None
        glance = self._motion.notice(frame)
        self.stirring = not glance.quiet
        self._pace.notice(frame.time, self._motion.stirred, self._motion.alive)
        if self.glance is None:
            return self._first_look(glance)
        lost = self._follower.update(glance, self._motion.earlier, self._size, self._in_doubt is not None)
        self._notice_stall(lost, glance)
        if self._in_doubt and set(lost) & set(self._in_doubt.thrown) and (look := self.finish()):
            return look
        shakes = self._shaking.begins(glance, self._nothing_new_rests(glance))
        if shakes or (self._motion.blind and frame.time - self._blind_at > thresholds.REMINDER):
            self._blind_at = frame.time
            trouble = Doubt.SHAKING if shakes else Doubt.NOISY
            return DiceAtRest(frame.time, self._lying.visible, hidden=self._lying.hidden, trouble=trouble)
        if not self._is_due(glance, self.glance):
            return None
        if not dice_among(self._unrested(glance), glance):  # With one in view that moves, none need be looked for.
            self._follower.update_all(glance, self._motion.earlier, self._size)
        if self._is_held_up(glance, self.glance):
            return None
        resting = self._read(glance, [spot for spot in self._follower.spots if self._rests(spot, glance)])
        if not resting.thrown and glance.quiet and self._finds_other_size(glance, resting):
            return None
        resting = self._with_trouble(resting, self.glance)
        if self._in_doubt and not (resting.thrown or resting.trouble) and (look := self.finish()):
            return look
        self._in_doubt = resting if resting.worth_waiting else None
        return None if self._in_doubt else self._look(resting)

    def finish(self) -> DiceAtRest | None:
        """No more frames will come of the dice that are in doubt, so they count as they are."""
        resting, self._in_doubt = self._in_doubt, None
        return self._look(resting) if resting and resting.has_landed else None

    def _fit_to(self, frame: Frame) -> Motion:
        if self._shape:
            self._lying.rescale(self._shape, frame.picture.shape)
        self._shape, self._size = frame.picture.shape, self.reader.die_size(frame.picture)
        self.glance = self._in_doubt = None
        self._without_dice.clear()
        return Motion(self._shape, self._size)

    def _first_look(self, glance: Glance) -> DiceAtRest:
        self._first = glance.for_keeping()
        self._follower.start_again(glance, self._size)
        resting = self._read(glance, self._follower.spots)
        if self._finds_other_size(glance, resting):
            resting = self._read(glance, self._follower.spots)
        return self._look(resting)

    def _rests(self, spot: Spot, glance: Glance) -> bool:
        return spot.read or self._pace.proves_rest(spot.since, glance.frame.time)

    def _unrested(self, glance: Glance) -> list[Spot]:
        return [spot for spot in self._follower.spots if spot.in_area and not self._rests(spot, glance)]

    def _nothing_new_rests(self, glance: Glance) -> bool:
        unread = [spot for spot in self._follower.spots if spot.in_area and not spot.read]
        lately = glance.frame.time - self._follower.found_at < thresholds.REST_IN_DOUBT
        return lately and not self._in_doubt and unread == self._unrested(glance)

    def _notice_stall(self, lost: list[Spot], glance: Glance) -> None:
        stopped = [spot for spot in lost if self._pace.stood_since(spot.since, glance.frame.time)]
        if len(dice_among([spot for spot in stopped if not self._lying.has_die_at(spot.centre)], glance)) > 1:
            self._pace.stalled(glance.frame.time)

    def _is_due(self, glance: Glance, looked: Glance) -> bool:
        """A die has come to rest, or the whole table has, or a doubt is worth another look."""
        if self._in_doubt:
            return glance.frame.time - self._in_doubt.glance.frame.time >= thresholds.REST
        arrived = [spot for spot in self._follower.spots if not spot.read and self._rests(spot, glance)]
        dice = dice_among(arrived, glance)
        for spot in arrived:
            spot.read = spot not in dice
        if dice:
            return True
        time = glance.frame.time
        if glance.quiet:
            changed = not looked.quiet or glance.differs_from(looked) or bool(self._strays(looked))
            return changed and time - looked.frame.time >= thresholds.REST
        # A table that never rests is still looked at now and then, or dice that have gone would never be missed.
        return time - max(looked.frame.time, self._pace.calm_at) >= thresholds.PATIENCE

    def _strays(self, looked: Glance) -> list[Spot]:
        """New things that the finder took for dice. Blurred ones may be too smooth to count as a change."""
        new = (spot for spot in self._follower.spots if spot.read and spot.since > looked.frame.time)
        return [spot for spot in new if spot.in_area and not spot.is_die]

    def _is_held_up(self, glance: Glance, looked: Glance) -> bool:
        """By a die that does not rest yet, even if it is too blurred to be found."""
        time = glance.frame.time
        rested = [spot.centre for spot in self._follower.spots if self._rests(spot, glance)]
        if not (dice_among(self._unrested(glance), glance) or self._landed(glance, looked, glance.moving, rested)):
            return False
        if time - self._held_at > thresholds.REST_UNPROVEN:
            self._held_since = time
        self._held_at = time
        held = time - self._held_since
        if held < thresholds.PATIENCE - 2 * thresholds.REST:
            return True
        return held < thresholds.LONGEST_SPIN and not flaws_of(glance.frame.picture, [])  # In noise none ever rests.

    def _landed(self, glance: Glance, before: Glance, among: Array, dice: list[Array]) -> list[Array]:
        """In the rolling area, apart from those dice."""
        for centre in dice:
            among = among.copy()
            among[glance.around(centre, 2 * self._size)] = 0
        things = landed(glance, before, among, self._size) if is_change(among) else []
        return [at for at in things if self._follower.is_in_area(at)]

    def _with_trouble(self, resting: Resting, looked: Glance) -> Resting:
        glance, dice = resting.glance, [die.centre for die in resting.seen.values() if die.solid]
        things = self._landed(glance, looked, glance.changes_since(looked), dice)
        strays = [spot.centre for spot in self._strays(looked)]
        edge = self._size * glance.scale
        if strays and np.count_nonzero(glance.changes_since(looked)) < thresholds.THING[1] * edge**2:  # Not a card's.
            places = [(at, self._size) for at in strays] + [(np.mean(strays, axis=0), 2 * self._size)]
            things += [at for at, size in places if Place(looked, at, size).is_taken(glance)]
        still = [at for at in things if not (glance.moves_at(at, self._size) or self._lying.has_die_at(at))]
        trouble = None if resting.complete else why_unread(resting, still, self._size)
        since = glance.frame.time - thresholds.REST
        if self._in_doubt and self._in_doubt.trouble:
            since = self._in_doubt.troubled_since
        elif self._held_at == glance.frame.time:
            since = self._held_since - thresholds.REST
        return replace(resting, trouble=trouble, troubled_since=since)

    def _read(self, glance: Glance, spots: list[Spot]) -> Resting:
        return read_resting(glance, spots, self.reader, self._lying, self.expected)

    def _finds_other_size(self, glance: Glance, resting: Resting) -> bool:
        """The camera may have been moved nearer or farther. A view that had no dice is not searched again."""
        if any(die.familiar and die.solid for die in resting.seen.values()):
            return False
        if any(not is_change(glance.changes_since(empty)) for empty in self._without_dice):
            return False
        self._without_dice.append(glance.for_keeping())
        size = self.reader.other_size(glance.frame.picture)
        if size:
            self._size, self._in_doubt = size, None
            self._follower.start_again(glance, size)
        return bool(size)

    def _look(self, resting: Resting) -> DiceAtRest:
        glance, seen, picture = resting.glance, dict(resting.seen), resting.glance.frame.picture
        for spot in resting.fresh:
            if (die := seen[spot]).doubts:
                seen[spot] = replace(die, doubts=die.doubts.union(flaws_of(picture, [spot.crop(picture)])))
        numbers = self._lying.remember(seen, resting.known, resting.fresh, glance)
        fresh = frozenset(number for spot, number in numbers.items() if not self._lay_at_first(seen[spot], glance))
        light = resting.light if fresh else []
        if light:
            self.reader.reference = Reference(with_examples(self.reader.reference.samples, light))
        self.glance = glance
        return DiceAtRest(glance.frame.time, self._lying.visible, fresh, self._lying.hidden, resting.trouble, light)

    def _lay_at_first(self, die: SeenDie, glance: Glance) -> bool:
        """What lies there from the start is no roll, even if the camera needs a moment to show it."""
        if self._first is None or glance.frame.time - self._first.frame.time > thresholds.WARM_UP:
            return False
        return glance.likeness_at(self._first, die.centre, die.size) > thresholds.FAINTLY_THERE
