"""From frames to rolls: follow the dice, wait until they and the camera rest, read them, and say which are new."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture, is_within
from mackenzie_vision.dice.detection import same_size
from mackenzie_vision.dice.doubts import Doubt, flaws_of
from mackenzie_vision.dice.reader import Reader, SeenDie
from mackenzie_vision.dice.reference import Reference, Sample, with_examples
from mackenzie_vision.sources.base import Frame
from mackenzie_vision.tracking.blobs import landed_blobs, likeliest_places
from mackenzie_vision.tracking.diagnosis import unread_blobs, why_unread
from mackenzie_vision.tracking.known_dice import KnownDice
from mackenzie_vision.tracking.motion import MotionDetector, ScaledFrame, is_change
from mackenzie_vision.tracking.printed import Print
from mackenzie_vision.tracking.registration import Keyframe
from mackenzie_vision.tracking.rest_reading import RestReading, read_resting
from mackenzie_vision.tracking.settling import RestTimer
from mackenzie_vision.tracking.tracks import PatchTracker, dice_among
from mackenzie_vision.tracking.view import CameraView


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
    view_lost: bool = False
    """The camera has moved, and where to is not known. So the fresh dice may be old ones."""

    @property
    def roll(self) -> list[SeenDie]:
        return [die for number, die in self.dice.items() if number in self.fresh]


@dataclass(frozen=True)
class Watching:
    """The table is read when something new comes to rest."""


@dataclass(frozen=True)
class Doubting:
    """A reading is held back, because more frames may settle it."""

    reading: RestReading


@dataclass(frozen=True)
class CameraMoving:
    """Nothing is a throw until the camera rests."""


class RollTracker:
    """Give `see` every frame."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.expected: Sequence[str] = ()
        """The colours that the next roll will most likely have, one die of each."""
        self.scaled: ScaledFrame | None = None
        """The frame of the last report."""
        self.stirring = True
        """Something moves in the picture."""
        self._state: Watching | Doubting | CameraMoving = Watching()
        self._patches = PatchTracker()
        self._known = KnownDice()
        self._timer = RestTimer()
        self._named_at: dict[Doubt, float] = {}
        self._without_dice: deque[ScaledFrame] = deque(maxlen=4)

    def limit_to(self, area: Array | None) -> None:
        """The rolling area, as a mask of the frame. Nothing outside it holds up a roll or deserves a remark."""
        self._patches.limit_to(area)

    def is_in_area(self, centre: Array) -> bool:
        return is_within(self._patches.area, centre)

    def see(self, frame: Frame) -> DiceAtRest | None:
        """Reports the table if this frame completes a change, or shows a trouble that the player should know of."""
        if self.scaled is None:
            return self._start(frame)
        scaled = self._detect_motion(frame)
        if scaled is None:
            return None
        early_report = self._follow_dice(scaled) or self._name_bad_picture(scaled)
        if early_report or self._camera_moves(scaled) or not self._is_due(scaled) or self._die_still_rolls(scaled):
            return early_report
        return None if self._follow_camera(scaled) else self._conclude(self._read(scaled))

    def finish(self) -> DiceAtRest | None:
        """No more frames will come of the dice that are in doubt, so they count as they are."""
        state, self._state = self._state, Watching()
        return self._report(state.reading) if isinstance(state, Doubting) and state.reading.has_landed else None

    def _start(self, frame: Frame) -> DiceAtRest:
        self._view = CameraView(frame.picture)
        self._print = Print(frame.picture)
        scaled = self._restart(frame, frame.picture)
        if self.reader.adopt_size_in(frame.picture):
            scaled = self._restart(frame, frame.picture)
        return self._report(read_resting(scaled, self._patches.tracks, self.reader, self._known, self._first, ()))

    def _restart(self, frame: Frame, before: Picture) -> ScaledFrame:
        """Begins anew with frames of this shape and dice of the reader's size. What is in `before` is no news."""
        self._size = self.reader.die_size(frame.picture)
        self._motion = MotionDetector(frame.picture.shape, self._size)
        self._before = MotionDetector(before.shape, self._size).notice(Frame(before, frame.time))
        self._first = self._before.for_keeping()
        self._state = Watching()
        self._without_dice.clear()
        scaled = self._motion.notice(frame)
        self._patches.start_again(scaled, self._size)
        return scaled

    def _detect_motion(self, frame: Frame) -> ScaledFrame | None:
        """Scales the frame and compares it with the last ones. None for a frame that needs no further work."""
        if frame.picture.shape != self._before.frame.picture.shape:
            self._view.update(Keyframe(frame.picture), frame.time, inf)
            self._carry_along(frame)
            return None
        if self._state == Watching() and not self._patches.is_waiting and self._motion.can_skip(frame):
            return None
        scaled = self._motion.notice(frame)
        self.stirring = not scaled.quiet
        self._timer.update(frame.time, self._motion)
        return scaled

    def _follow_dice(self, scaled: ScaledFrame) -> DiceAtRest | None:
        """Reports dice in doubt as they are, if one of them is being taken away."""
        doubted = self._state.reading.thrown if isinstance(self._state, Doubting) else None
        lost = self._patches.update(scaled, self._motion.earlier, self._size, unsure_too=doubted is not None)
        self._timer.notice_stall([track for track in lost if not self._known.has_die_at(track.centre)], scaled)
        return self.finish() if doubted and not doubted.keys().isdisjoint(lost) else None

    def _name_bad_picture(self, scaled: ScaledFrame) -> DiceAtRest | None:
        """Reports a camera that shakes over dice, or noise in which no throw would be noticed."""
        time = scaled.frame.time
        shakes = self._state == CameraMoving() and time - self._timer.calm_at > thresholds.PATIENCE
        trouble = Doubt.NOISY if self._motion.blind else Doubt.SHAKING if shakes else None
        if trouble is None or time - self._named_at.get(trouble, -inf) < thresholds.REMINDER:
            return None
        if trouble is Doubt.SHAKING and not self._has_rolling_die(scaled):
            return None
        self._named_at[trouble] = time
        return DiceAtRest(time, self._known.visible, hidden=self._known.hidden, trouble=trouble)

    def _camera_moves(self, scaled: ScaledFrame) -> bool:
        """Checks now and then while the camera moves, and while dice keep moving, which may be the camera's doing."""
        moving = isinstance(self._state, CameraMoving)
        unchecked = scaled.frame.time - max(self._view.checked_at, self._timer.calm_at)
        if (moving and scaled.quiet) or ((moving or self._patches.is_waiting) and unchecked > thresholds.CAMERA_CHECK):
            return self._follow_camera(scaled)
        return moving

    def _is_due(self, scaled: ScaledFrame) -> bool:
        if isinstance(self._state, Doubting):
            return scaled.frame.time - self._state.reading.scaled.frame.time >= thresholds.REST
        just_restarted = self._before is not self.scaled
        return just_restarted or self._timer.has_news(self._patches, scaled, self._before)

    def _follow_camera(self, scaled: ScaledFrame) -> bool:
        """Locates the view, and carries the table along. True if the camera moves, or has only just stopped."""
        frame, tolerance = scaled.frame, thresholds.DRIFT * self._size
        if self._timer.stirred_at < self._view.checked_at and isinstance(self._state, Doubting):
            return False
        if self._view.update(scaled.keyframe, frame.time, tolerance) and not scaled.quiet:
            self._state = CameraMoving()
            return True
        if self._view.move and self._view.move.distance(frame.picture) > tolerance:
            self._carry_along(frame)
            return True
        if isinstance(self._state, CameraMoving):
            self._state = Watching()
        return False

    def _carry_along(self, frame: Frame) -> None:
        """Brings the known dice, the rolling area and the size of a die into the camera's new view."""
        home, move, area = self._view.home.picture, self._view.move, self._patches.area
        if move is None:
            self._print = Print(frame.picture)
            self._restart(frame, np.zeros_like(frame.picture))
            return
        size = self._size * move.zoom_at(np.array(home.shape[1::-1]) / 2)
        self.reader.size = size / max(frame.picture.shape)
        if area is not None and area.shape == home.shape[:2]:
            self.limit_to(move.redraw(area.astype(np.uint8), np.zeros_like(frame.picture[..., 0])) > 0)
        before = move.redraw(home, frame.picture)
        self._restart(frame, before)
        self._known.follow(move, self._before)
        self._print.follow(move)
        self._view.follow(before)

    def _has_rolling_die(self, scaled: ScaledFrame) -> bool:
        return bool(dice_among([each for each in self._patches.in_area if not self._timer.rests(each)], scaled))

    def _die_still_rolls(self, scaled: ScaledFrame) -> bool:
        """Whether the reading must wait for a rolling die, even one that is too blurred to be found."""
        if not self._has_rolling_die(scaled):  # Else the reading has to wait anyway, and nothing need be looked for.
            self._patches.update_all(scaled, self._motion.earlier, self._size)
        rested = [track.centre for track in self._patches.tracks if self._timer.rests(track)]
        blobs = landed_blobs(scaled, self._before, scaled.moving, rested, self._size)
        rolls = self._has_rolling_die(scaled) or any(map(self.is_in_area, blobs))
        return rolls and self._timer.waits_for_rolling_die(scaled)

    def _read(self, scaled: ScaledFrame) -> RestReading:
        tracks = [track for track in self._patches.tracks if self._timer.rests(track)]
        tracks = self._print.without(tracks, scaled.frame.picture)
        reading = read_resting(scaled, tracks, self.reader, self._known, self._first, self.expected)
        self._patches.set_print_aside(scaled)
        return reading

    def _looks_harder(self, reading: RestReading) -> bool:
        """Seeks the die that a throw lacks, wherever something else has landed. Returns whether one turned up."""
        places = likeliest_places(reading.scaled, self._before, reading.solid_centres, self._size)
        since = min(track.since for track in reading.thrown)
        return self._patches.add_dice_at(reading.scaled, places, self._size, since)

    def _conclude(self, reading: RestReading) -> DiceAtRest | None:
        """Reports the reading, or holds it back."""
        if self._finds_other_size(reading):
            return None
        if reading.short and self._looks_harder(reading):
            reading = self._read(reading.scaled)
        reading = reading if reading.complete else self._with_trouble(reading)
        if isinstance(self._state, Doubting) and reading.supersedes(self._state.reading) and (report := self.finish()):
            return report
        self._state = Doubting(reading) if reading.worth_waiting else Watching()
        return None if reading.worth_waiting else self._report(reading)

    def _finds_other_size(self, reading: RestReading) -> bool:
        """If the usual size shows no good die, the others are tried. A table that had none is not searched again."""
        scaled, dice = reading.scaled, reading.seen.values()
        if not scaled.quiet or any(die.solid and (die.sure or same_size(die.size, self._size)) for die in dice):
            return False
        if any(not is_change(scaled.changes_since(empty)) for empty in self._without_dice):
            return False
        self._without_dice.append(scaled.for_keeping())
        if found := self.reader.adopt_size_in(scaled.frame.picture):
            self._without_dice.append(self._restart(scaled.frame, self._before.frame.picture).for_keeping())
        return found

    def _with_trouble(self, reading: RestReading) -> RestReading:
        time, strays = reading.scaled.frame.time, self._patches.strays(self._before.frame.time)
        blobs = unread_blobs(reading, self._before, strays, self._size)
        blobs = [at for at in blobs if self.is_in_area(at) and not self._known.has_die_at(at)]
        since = (self._timer.rolling_since if self._timer.rolling_at == time else time) - thresholds.REST
        if isinstance(self._state, Doubting) and self._state.reading.trouble:
            since = self._state.reading.troubled_since
        return replace(reading, trouble=why_unread(reading, blobs, self._size), troubled_since=since)

    def _report(self, reading: RestReading) -> DiceAtRest:
        scaled, seen, picture = reading.scaled, dict(reading.seen), reading.scaled.frame.picture
        for track in reading.fresh:
            if (die := seen[track]).doubts:
                seen[track] = replace(die, doubts=die.doubts.union(flaws_of(picture, [track.crop(picture)])))
        lost = self._view.move is None
        numbers = self._known.remember(seen, reading.known, scaled, in_view=not lost)
        self._view.reported(scaled.frame.time, has_roll=bool(reading.thrown))
        if light := reading.light:
            self.reader.reference = Reference(with_examples(self.reader.reference.samples, light))
        self.scaled = self._before = scaled
        fresh = frozenset(numbers[track] for track in reading.fresh)
        known = self._known
        return DiceAtRest(scaled.frame.time, known.visible, fresh, known.hidden, reading.trouble, light, lost)
