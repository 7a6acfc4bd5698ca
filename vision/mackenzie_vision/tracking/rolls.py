"""From frames to rolls: follow the dice, wait until all of them rest, read them, and say which are new."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.dice.doubts import Doubt, flaws_of
from mackenzie_vision.dice.reader import Reader, SeenDie
from mackenzie_vision.dice.reference import Reference, Sample, with_examples
from mackenzie_vision.sources.base import Frame
from mackenzie_vision.tracking.blobs import landed_blobs
from mackenzie_vision.tracking.diagnosis import ShakeDetector, why_unread
from mackenzie_vision.tracking.frame_timing import FrameTiming
from mackenzie_vision.tracking.known_dice import KnownDice
from mackenzie_vision.tracking.motion import MotionDetector, ScaledFrame, is_change
from mackenzie_vision.tracking.patches import TablePatch
from mackenzie_vision.tracking.rest_reading import RestReading, read_resting
from mackenzie_vision.tracking.tracks import PatchTracker, Track, dice_among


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
        self.scaled: ScaledFrame | None = None
        """Of the last look."""
        self.stirring = True
        self._patches = PatchTracker()
        self._known = KnownDice()
        self._timing = FrameTiming()
        self._shaking = ShakeDetector()
        self._motion: MotionDetector | None = None
        self._shape: tuple[int, ...] = ()
        self._size = 0.0
        self._first: ScaledFrame | None = None
        self._in_doubt: RestReading | None = None
        self._held_since = self._held_at = self._blind_at = -np.inf
        self._without_dice: deque[ScaledFrame] = deque(maxlen=4)

    def limit_to(self, area: Array | None) -> None:
        """The rolling area, as a mask of the frame. Nothing outside it holds up a roll or deserves a remark."""
        self._patches.area = area

    def is_in_area(self, centre: Array) -> bool:
        return self._patches.is_in_area(centre)

    def see(self, frame: Frame) -> DiceAtRest | None:
        if self._motion is None or frame.picture.shape != self._shape:
            self._motion = self._fit_to(frame)
        if self._motion.can_skip(frame) and not (self._in_doubt or self._patches.is_waiting):
            return None
        scaled = self._motion.notice(frame)
        self.stirring = not scaled.quiet
        self._timing.notice(frame.time, self._motion.stirred, self._motion.alive)
        if self.scaled is None:
            return self._first_look(scaled)
        lost = self._patches.update(scaled, self._motion.earlier, self._size, self._in_doubt is not None)
        self._notice_stall(lost, scaled)
        if self._in_doubt and set(lost) & set(self._in_doubt.thrown) and (look := self.finish()):
            return look
        shakes = self._shaking.begins(scaled, self._nothing_new_rests(scaled))
        if shakes or (self._motion.blind and frame.time - self._blind_at > thresholds.REMINDER):
            self._blind_at = frame.time
            trouble = Doubt.SHAKING if shakes else Doubt.NOISY
            return DiceAtRest(frame.time, self._known.visible, hidden=self._known.hidden, trouble=trouble)
        if not self._is_due(scaled, self.scaled):
            return None
        if not dice_among(self._unrested(scaled), scaled):  # With one in view that moves, none need be looked for.
            self._patches.update_all(scaled, self._motion.earlier, self._size)
        if self._is_held_up(scaled, self.scaled):
            return None
        resting = self._read(scaled, [track for track in self._patches.tracks if self._rests(track, scaled)])
        if not resting.thrown and scaled.quiet and self._finds_other_size(scaled, resting):
            return None
        resting = self._with_trouble(resting, self.scaled)
        if self._in_doubt and not (resting.thrown or resting.trouble) and (look := self.finish()):
            return look
        self._in_doubt = resting if resting.worth_waiting else None
        return None if self._in_doubt else self._look(resting)

    def finish(self) -> DiceAtRest | None:
        """No more frames will come of the dice that are in doubt, so they count as they are."""
        resting, self._in_doubt = self._in_doubt, None
        return self._look(resting) if resting and resting.has_landed else None

    def _fit_to(self, frame: Frame) -> MotionDetector:
        if self._shape:
            self._known.rescale(self._shape, frame.picture.shape)
        self._shape, self._size = frame.picture.shape, self.reader.die_size(frame.picture)
        self.scaled = self._in_doubt = None
        self._without_dice.clear()
        return MotionDetector(self._shape, self._size)

    def _first_look(self, scaled: ScaledFrame) -> DiceAtRest:
        self._first = scaled.for_keeping()
        self._patches.start_again(scaled, self._size)
        resting = self._read(scaled, self._patches.tracks)
        if self._finds_other_size(scaled, resting):
            resting = self._read(scaled, self._patches.tracks)
        return self._look(resting)

    def _rests(self, track: Track, scaled: ScaledFrame) -> bool:
        return track.read or self._timing.proves_rest(track.since, scaled.frame.time)

    def _unrested(self, scaled: ScaledFrame) -> list[Track]:
        return [track for track in self._patches.tracks if track.in_area and not self._rests(track, scaled)]

    def _nothing_new_rests(self, scaled: ScaledFrame) -> bool:
        unread = [track for track in self._patches.tracks if track.in_area and not track.read]
        lately = scaled.frame.time - self._patches.found_at < thresholds.REST_IN_DOUBT
        return lately and not self._in_doubt and unread == self._unrested(scaled)

    def _notice_stall(self, lost: list[Track], scaled: ScaledFrame) -> None:
        stopped = [track for track in lost if self._timing.stood_since(track.since, scaled.frame.time)]
        if len(dice_among([track for track in stopped if not self._known.has_die_at(track.centre)], scaled)) > 1:
            self._timing.stalled(scaled.frame.time)

    def _is_due(self, scaled: ScaledFrame, looked: ScaledFrame) -> bool:
        """A die has come to rest, or the whole table has, or a doubt is worth another look."""
        if self._in_doubt:
            return scaled.frame.time - self._in_doubt.scaled.frame.time >= thresholds.REST
        arrived = [track for track in self._patches.tracks if not track.read and self._rests(track, scaled)]
        dice = dice_among(arrived, scaled)
        for track in arrived:
            track.read = track not in dice
        if dice:
            return True
        time = scaled.frame.time
        if scaled.quiet:
            changed = not looked.quiet or scaled.differs_from(looked) or bool(self._strays(looked))
            return changed and time - looked.frame.time >= thresholds.REST
        # A table that never rests is still looked at now and then, or dice that have gone would never be missed.
        return time - max(looked.frame.time, self._timing.calm_at) >= thresholds.PATIENCE

    def _strays(self, looked: ScaledFrame) -> list[Track]:
        """New things that the finder took for dice. Blurred ones may be too smooth to count as a change."""
        new = (track for track in self._patches.tracks if track.read and track.since > looked.frame.time)
        return [track for track in new if track.in_area and not track.is_die]

    def _is_held_up(self, scaled: ScaledFrame, looked: ScaledFrame) -> bool:
        """By a die that does not rest yet, even if it is too blurred to be found."""
        time = scaled.frame.time
        rested = [track.centre for track in self._patches.tracks if self._rests(track, scaled)]
        if not (dice_among(self._unrested(scaled), scaled) or self._landed(scaled, looked, scaled.moving, rested)):
            return False
        if time - self._held_at > thresholds.REST_UNPROVEN:
            self._held_since = time
        self._held_at = time
        held = time - self._held_since
        if held < thresholds.PATIENCE - 2 * thresholds.REST:
            return True
        return held < thresholds.LONGEST_SPIN and not flaws_of(scaled.frame.picture, [])  # In noise none ever rests.

    def _landed(self, scaled: ScaledFrame, before: ScaledFrame, among: Array, dice: list[Array]) -> list[Array]:
        """In the rolling area, apart from those dice."""
        for centre in dice:
            among = among.copy()
            among[scaled.around(centre, 2 * self._size)] = 0
        blobs = landed_blobs(scaled, before, among, self._size) if is_change(among) else []
        return [at for at in blobs if self._patches.is_in_area(at)]

    def _with_trouble(self, resting: RestReading, looked: ScaledFrame) -> RestReading:
        scaled, dice = resting.scaled, [die.centre for die in resting.seen.values() if die.solid]
        blobs = self._landed(scaled, looked, scaled.changes_since(looked), dice)
        strays = [track.centre for track in self._strays(looked)]
        edge = self._size * scaled.scale
        if strays and np.count_nonzero(scaled.changes_since(looked)) < thresholds.THING[1] * edge**2:  # Not a card's.
            places = [(at, self._size) for at in strays] + [(np.mean(strays, axis=0), 2 * self._size)]
            blobs += [at for at, size in places if TablePatch(looked, at, size).is_taken(scaled)]
        still = [at for at in blobs if not (scaled.moves_at(at, self._size) or self._known.has_die_at(at))]
        trouble = None if resting.complete else why_unread(resting, still, self._size)
        since = scaled.frame.time - thresholds.REST
        if self._in_doubt and self._in_doubt.trouble:
            since = self._in_doubt.troubled_since
        elif self._held_at == scaled.frame.time:
            since = self._held_since - thresholds.REST
        return replace(resting, trouble=trouble, troubled_since=since)

    def _read(self, scaled: ScaledFrame, tracks: list[Track]) -> RestReading:
        return read_resting(scaled, tracks, self.reader, self._known, self.expected)

    def _finds_other_size(self, scaled: ScaledFrame, resting: RestReading) -> bool:
        """The camera may have been moved nearer or farther. A view that had no dice is not searched again."""
        if any(die.familiar and die.solid for die in resting.seen.values()):
            return False
        if any(not is_change(scaled.changes_since(empty)) for empty in self._without_dice):
            return False
        self._without_dice.append(scaled.for_keeping())
        size = self.reader.other_size(scaled.frame.picture)
        if size:
            self._size, self._in_doubt = size, None
            self._patches.start_again(scaled, size)
        return bool(size)

    def _look(self, resting: RestReading) -> DiceAtRest:
        scaled, seen, picture = resting.scaled, dict(resting.seen), resting.scaled.frame.picture
        for track in resting.fresh:
            if (die := seen[track]).doubts:
                seen[track] = replace(die, doubts=die.doubts.union(flaws_of(picture, [track.crop(picture)])))
        numbers = self._known.remember(seen, resting.known, resting.fresh, scaled)
        fresh = frozenset(number for track, number in numbers.items() if not self._lay_at_first(seen[track], scaled))
        light = resting.light if fresh else []
        if light:
            self.reader.reference = Reference(with_examples(self.reader.reference.samples, light))
        self.scaled = scaled
        return DiceAtRest(scaled.frame.time, self._known.visible, fresh, self._known.hidden, resting.trouble, light)

    def _lay_at_first(self, die: SeenDie, scaled: ScaledFrame) -> bool:
        """What lies there from the start is no roll, even if the camera needs a moment to show it."""
        if self._first is None or scaled.frame.time - self._first.frame.time > thresholds.WARM_UP:
            return False
        return scaled.likeness_at(self._first, die.centre, die.size) > thresholds.FAINTLY_THERE
