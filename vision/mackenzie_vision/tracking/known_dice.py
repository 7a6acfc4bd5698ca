"""Remembers the dice on the table, so that only new ones make a roll.

A die keeps its number while it lies, also when it is hidden or the camera moves. It is forgotten when its place is
seen bare, or another die lies there.
"""

from dataclasses import dataclass, replace
from itertools import combinations, count

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.dice.detection import same_size
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.tracking.motion import ScaledFrame
from mackenzie_vision.tracking.patches import TablePatch
from mackenzie_vision.tracking.registration import CameraMove
from mackenzie_vision.tracking.tracks import Track

_NUMBERS = count()
_MOST_HIDDEN, _MOST_GONE, _MOST_PAIRS = 60, 6, 12

Seen = dict[Track, SeenDie]


@dataclass(frozen=True)
class _KnownDie:
    die: SeenDie
    track: Track
    patch: TablePatch
    rotation: complex
    """Its `Pose.rotation`, in the present view."""
    visible: bool = True


class KnownDice:
    def __init__(self) -> None:
        self._dice: dict[int, _KnownDie] = {}
        self._gone: dict[int, _KnownDie] = {}
        """The last that were forgotten. A bare place may have been another place, if the camera moved unnoticed."""

    @property
    def visible(self) -> dict[int, SeenDie]:
        return {number: each.die for number, each in self._dice.items() if each.visible}

    @property
    def hidden(self) -> frozenset[int]:
        return frozenset(number for number, each in self._dice.items() if not each.visible)

    def follow(self, move: CameraMove, redrawn: ScaledFrame) -> None:
        """Carries the dice along with the camera. `redrawn` is the table as last seen, in the new view."""
        for number, each in self._dice.items():
            centre, right = move.of(each.die.centre + np.array([(0, 0), (1, 0)]))
            die = replace(each.die, x=centre[0], y=centre[1], size=each.die.size * move.zoom_at(each.die.centre))
            rotation = _turned(each.rotation, complex(*(right - centre)))
            self._dice[number] = replace(each, die=die, patch=TablePatch(redrawn, centre, die.size), rotation=rotation)

    def recognise(self, seen: Seen) -> dict[Track, int]:
        """The number of each die that lay there before: in its old place, or in the same figure with the others.

        The figure tells of a camera move on a table that is too plain to show it. A camera moves all dice alike, so
        those that were never lost from sight must fit the figure too.
        """
        followed = {each.track: number for number, each in self._dice.items() if each.track in seen}
        known = _pair(self._dice, seen)
        remembered = self._gone | self._dice
        missing = [each.die for number, each in remembered.items() if number not in known.values() and each.die.clear]
        new = [die for track, die in seen.items() if track not in known]
        pairs = [(_point(old), _point(die)) for old in reversed(missing) for die in new if _same_label(old, die)]
        for (start, end), (other_start, other_end) in combinations(pairs[:_MOST_PAIRS], 2):
            if start == other_start or end == other_end or abs(end - start) < thresholds.UNMOVED * new[0].size:
                continue
            factor = (end - other_end) / (start - other_start)
            moved = _pair(remembered, seen, factor, end - factor * start)
            # Any two dice fit some turn and zoom, so without a third they must still have been there, and only shifted.
            is_bump = abs(factor - 1) < thresholds.BUMP and self._gone.keys().isdisjoint(moved.values())
            if len(moved) > max(len(known), 1 if is_bump else 2) and followed.items() <= moved.items():
                known = moved
        return known

    def has_die_at(self, centre: Array) -> bool:
        dice = (each.die for each in self._dice.values())
        return any(abs(_point(die) - complex(*centre)) < (1 - thresholds.UNMOVED) * die.size for die in dice)

    def remember(self, seen: Seen, known: dict[Track, int], scaled: ScaledFrame, in_view: bool) -> dict[Track, int]:
        """Returns the number of each die. No place counts as bare unless the table is `in_view`."""
        numbers = {track: known[track] if track in known else next(_NUMBERS) for track in seen}
        new = [die for track, die in seen.items() if track not in known]
        unseen = {number: each for number, each in self._dice.items() if number not in known.values()}
        gone = {
            number: each
            for number, each in unseen.items()
            if (in_view and each.patch.is_bare(scaled))
            or any(abs(_point(each.die) - _point(die)) < thresholds.SAME_PLACE * die.size for die in new)
        }
        self._gone = dict([each for each in (self._gone | gone).items() if each[0] not in known.values()][-_MOST_GONE:])
        hidden = [(number, replace(each, visible=False)) for number, each in unseen.items() if number not in gone]
        dice = dict(hidden[-_MOST_HIDDEN:])
        for track, number in numbers.items():
            die, old = seen[track], self._dice.get(number)
            if old and old.die.sure and not die.sure:  # A shadow or a fingertip takes nothing from what was read.
                die = replace(old.die, x=die.x, y=die.y) if die.clear else old.die
            patch = old.patch if old and not scaled.quiet else TablePatch(scaled, die.centre, die.size)
            dice[number] = _KnownDie(die, track, patch, _rotation(seen[track]) if seen[track].clear else 0)
        self._dice = dice
        return numbers


def _pair(dice: dict[int, _KnownDie], seen: Seen, factor: complex = 1, shift: complex = 0) -> dict[Track, int]:
    """Matches known dice with seen ones, the nearest first, after turning and zooming by `factor` and shifting."""
    candidates = []
    for number, old in dice.items():
        for track, die in seen.items():
            gap = abs(_point(old.die) * factor + shift - _point(die)) / die.size
            if track is old.track and (not shift or gap < thresholds.SAME_PLACE):  # It was never lost from sight.
                candidates.append((-1.0, track, number))
            elif gap < thresholds.SAME_PLACE and _is_same_die(old, die, gap, factor, in_place=not shift):
                candidates.append((gap, track, number))
    known: dict[Track, int] = {}
    for _, track, number in sorted(candidates, key=lambda candidate: candidate[0]):
        if track not in known and number not in known.values():
            known[track] = number
    return known


def _is_same_die(old: _KnownDie, new: SeenDie, gap: float, factor: complex, in_place: bool) -> bool:
    unmoved = in_place and gap < thresholds.UNMOVED
    if not (old.die.clear and new.clear and old.die.familiar and new.familiar):
        return unmoved
    turned = abs(_turned(old.rotation, factor) - _rotation(new)) > thresholds.TURNED
    if old.die.face != new.face or turned or not same_size(old.die.size * abs(factor), new.size):
        return False
    return unmoved or _same_label(old.die, new)  # In a changed light, the colour of an unmoved die may be read anew.


def _point(die: SeenDie) -> complex:
    return complex(die.x, die.y)


def _rotation(die: SeenDie) -> complex:
    return die.analysis.pose.rotation if die.analysis else 0


def _turned(rotation: complex, factor: complex) -> complex:
    """A square looks the same after a quarter turn, so its rotation counts each angle four times."""
    return rotation * (factor / abs(factor)) ** 4


def _same_label(old: SeenDie, new: SeenDie) -> bool:
    return old.face == new.face and (old.could_be(new.colour) or new.could_be(old.colour))
