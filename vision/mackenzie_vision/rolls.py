"""From frames to rolls: the dice that have newly come to rest."""

from collections import deque
from dataclasses import dataclass, replace
from itertools import combinations, count

import cv2
import numpy as np

from mackenzie_vision.arrays import Array
from mackenzie_vision.motion import Glance, Motion
from mackenzie_vision.places import Place
from mackenzie_vision.reader import Reader, SeenDie
from mackenzie_vision.sources.base import Frame

_NUMBERS = count()
_MOST_HIDDEN = 60
_WARM_UP = 3.0
"""Seconds in which a camera may still be too dark or blurred to show the dice that lie there from the start."""


@dataclass(frozen=True)
class Look:
    """The table after something has come to rest. A die keeps its number for as long as it lies unmoved."""

    time: float
    dice: dict[int, SeenDie]
    fresh: frozenset[int] = frozenset()
    hidden: frozenset[int] = frozenset()
    """Out of sight, but not seen to be gone."""
    changed_light: bool = False

    @property
    def roll(self) -> list[SeenDie]:
        return [die for number, die in self.dice.items() if number in self.fresh]


@dataclass(frozen=True)
class _Track:
    die: SeenDie
    place: Place | None
    visible: bool = True


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.area: Array | None = None
        """Motion outside this outline, in units of the picture's width and height, holds up no roll."""
        self.glance: Glance | None = None
        """Of the last look."""
        self._motion: Motion | None = None
        self._shape: tuple[int, ...] = ()
        self._tracks: dict[int, _Track] = {}
        self._opening: tuple[float, Glance] | None = None
        self._searched: deque[Glance] = deque(maxlen=4)

    @property
    def stirring(self) -> bool:
        return self._motion is None or self._motion.stirring

    def see(self, frame: Frame) -> Look | None:
        if self._motion is None or frame.picture.shape != self._shape:
            self._motion = self._fit_to(frame)
        glance = self._motion.notice(frame.picture, frame.time)
        if glance is None:
            return None
        # Dice of another size are looked for, in case the camera has moved, unless this view is known to have none.
        widely = glance.quiet and not any(glance.resembles(empty) for empty in self._searched)
        reading = self.reader.read(frame.picture, widely)
        if widely and not reading.dice:
            self._searched.append(glance)
        known = self._recognise(reading.dice)
        fresh = [die for index, die in enumerate(reading.dice) if index not in known and not self._is_glimpse(die)]
        settled = not any(glance.moves_at(die.centre, die.size) for die in fresh)
        settled = settled and (glance.quiet or all(die.clear for die in fresh))
        self._motion.looked(glance, settled)
        if not settled:
            return None
        if fresh:
            self.reader.follow(reading)
        self.glance = glance
        numbers = self._remember({number: reading.dice[index] for index, number in known.items()}, fresh, glance)
        opened, first = self._opening = self._opening or (frame.time, glance)
        if frame.time - opened < _WARM_UP:
            numbers = [
                number
                for number, die in zip(numbers, fresh, strict=True)
                if not glance.matches_at(first, die.centre, die.size)
            ]
        return Look(
            frame.time,
            {number: track.die for number, track in self._tracks.items() if track.visible},
            frozenset(numbers),
            frozenset(number for number, track in self._tracks.items() if not track.visible),
            reading.changed,
        )

    def _fit_to(self, frame: Frame) -> Motion:
        shape, size = frame.picture.shape, self.reader.die_size(frame.picture)
        if self._shape:
            factor = max(shape) / max(self._shape)
            shift = (np.array(shape[1::-1]) - np.array(self._shape[1::-1]) * factor) / 2
            for number, track in self._tracks.items():
                x, y = (track.die.centre * factor + shift).tolist()
                self._tracks[number] = _Track(
                    replace(track.die, x=x, y=y, size=track.die.size * factor), None, track.visible
                )
        self._shape, mask = shape, None
        if self.area is not None:
            mask = cv2.fillPoly(np.zeros(shape[:2], np.uint8), [(self.area * shape[1::-1]).astype(np.int32)], (255,))
        return Motion(shape, size, mask)

    def _recognise(self, dice: list[SeenDie]) -> dict[int, int]:
        """The number of each die that has not moved, by its index. A bumped camera moves all dice as one."""
        known = self._pair(dice, 1, 0)
        loose = [track.die for number, track in self._tracks.items() if number not in known.values() and track.visible]
        others = [die for index, die in enumerate(dice) if index not in known]
        pairs = [(_point(old), _point(new)) for old in loose for new in others if old.clear and _same_label(old, new)]
        for (old, new), (old_too, new_too) in combinations(pairs[:12], 2):
            spin = (new - new_too) / (old - old_too) if old != old_too else 0
            if abs(spin - 1) < 0.35:
                shifted = self._pair(dice, spin, new - spin * old, strictly=True)
                # Any two dice fit some turn and zoom, so those need a third to bear them out.
                if len(shifted) > max(len(known), 2 if abs(spin - 1) > 0.06 else 1):
                    known = shifted
        return known

    def _pair(self, dice: list[SeenDie], spin: complex, shift: complex, strictly: bool = False) -> dict[int, int]:
        candidates = []
        for number, track in self._tracks.items():
            for index, die in enumerate(dice):
                gap = abs(_point(track.die) * spin + shift - _point(die)) / die.size
                if gap < 0.6 and _unmoved(track.die, die, gap, strictly):
                    candidates.append((gap, index, number))
        known: dict[int, int] = {}
        for _, index, number in sorted(candidates):
            if index not in known and number not in known.values():
                known[index] = number
        return known

    def _is_glimpse(self, die: SeenDie) -> bool:
        """Part of a known die, seen past a finger or a card's edge."""
        near = (abs(_point(track.die) - _point(die)) < 0.8 * die.size for track in self._tracks.values())
        return not die.clear and any(near)

    def _remember(self, unmoved: dict[int, SeenDie], fresh: list[SeenDie], glance: Glance) -> list[int]:
        numbered = {next(_NUMBERS): die for die in fresh}
        hidden = {
            number: replace(track, visible=False)
            for number, track in self._tracks.items()
            if number not in unmoved
            and not (track.place and track.place.is_bare(glance))
            and not any(abs(_point(track.die) - _point(die)) < 0.7 * die.size for die in fresh)
        }
        tracks = dict(list(hidden.items())[-_MOST_HIDDEN:])
        for number, die in (unmoved | numbered).items():
            old = self._tracks.get(number)
            if old and old.die.sure and not die.sure:  # A shadow or a fingertip takes nothing from what was read.
                die = replace(old.die, x=die.x, y=die.y) if die.clear else old.die
            keep_place = old is not None and old.place is not None and not glance.quiet
            tracks[number] = _Track(die, old.place if old and keep_place else Place(glance, die.centre, die.size))
        self._tracks = tracks
        return list(numbered)


def _point(die: SeenDie) -> complex:
    return complex(die.x, die.y)


def _same_label(old: SeenDie, new: SeenDie) -> bool:
    return old.face == new.face and (old.could_be(new.colour) or new.could_be(old.colour))


def _unmoved(old: SeenDie, new: SeenDie, gap: float, strictly: bool) -> bool:
    if not (old.clear and new.clear and old.familiar and new.familiar):
        return gap < 0.35 and not strictly
    turned = old.study and new.study and abs(old.study.pose.spin - new.study.pose.spin) > 1.1
    # In a changed light, the colour of a die that has not stirred may be read anew.
    return (
        old.face == new.face
        and not turned
        and (gap < (0.25 if strictly else 0.6) if _same_label(old, new) else gap < 0.12)
    )
