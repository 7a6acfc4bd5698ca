"""Remembers the dice that lie on the table, so that only new ones make a roll.

A die keeps its number while it lies, also when it is hidden or the camera is bumped. It is forgotten when its place
is seen bare, or another die lies there.
"""

from dataclasses import dataclass, replace
from itertools import combinations, count

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.tracking.motion import ScaledFrame
from mackenzie_vision.tracking.patches import TablePatch
from mackenzie_vision.tracking.tracks import Track

_NUMBERS = count()
_MOST_HIDDEN, _MOST_PAIRS = 60, 12

Seen = dict[Track, SeenDie]


@dataclass(frozen=True)
class _KnownDie:
    die: SeenDie
    track: Track
    place: TablePatch | None
    visible: bool = True


class KnownDice:
    def __init__(self) -> None:
        self._dice: dict[int, _KnownDie] = {}

    @property
    def visible(self) -> dict[int, SeenDie]:
        return {number: each.die for number, each in self._dice.items() if each.visible}

    @property
    def hidden(self) -> frozenset[int]:
        return frozenset(number for number, each in self._dice.items() if not each.visible)

    def rescale(self, old_shape: tuple[int, ...], shape: tuple[int, ...]) -> None:
        """The camera has changed its resolution."""
        factor = max(shape) / max(old_shape)
        shift = (np.array(shape[1::-1]) - np.array(old_shape[1::-1]) * factor) / 2
        for number, each in self._dice.items():
            x, y = (each.die.centre * factor + shift).tolist()
            die = replace(each.die, x=x, y=y, size=each.die.size * factor)
            self._dice[number] = replace(each, die=die, place=None)

    def recognise(self, seen: Seen) -> dict[Track, int]:
        """The number of each die that has not moved. A bumped camera moves all dice as one."""
        known = self._pair(seen, 1, 0)
        loose = [each.die for number, each in self._dice.items() if number not in known.values() and each.visible]
        others = [die for track, die in seen.items() if track not in known]
        pairs = [(_point(old), _point(new)) for old in loose for new in others if old.clear and _same_label(old, new)]
        slight, most = thresholds.BUMP_TURN
        for (old, new), (old_too, new_too) in combinations(pairs[:_MOST_PAIRS], 2):
            spin = (new - new_too) / (old - old_too) if old != old_too else 0
            if abs(spin - 1) < most:
                shifted = self._pair(seen, spin, new - spin * old, strictly=True)
                # Any two dice fit some turn and zoom, so those need a third to bear them out.
                if len(shifted) > max(len(known), 2 if abs(spin - 1) > slight else 1):
                    known = shifted
        return known

    def is_glimpse(self, die: SeenDie) -> bool:
        """Part of a known die, seen past a finger or a card's edge."""
        return not die.clear and self.has_die_at(die.centre)

    def has_die_at(self, centre: Array) -> bool:
        dice = (each.die for each in self._dice.values())
        return any(abs(_point(die) - complex(*centre)) < (1 - thresholds.UNMOVED) * die.size for die in dice)

    def remember(
        self, seen: Seen, known: dict[Track, int], fresh: list[Track], scaled: ScaledFrame
    ) -> dict[Track, int]:
        """Returns the numbers of the fresh dice."""
        numbers = {track: next(_NUMBERS) for track in fresh}
        hidden = {
            number: replace(each, visible=False)
            for number, each in self._dice.items()
            if number not in known.values()
            and not (each.place and each.place.is_bare(scaled))
            and not any(_gap(each.die, seen[track]) < thresholds.SAME_PLACE for track in fresh)
        }
        dice = dict(list(hidden.items())[-_MOST_HIDDEN:])
        for track, number in (known | numbers).items():
            die, old = seen[track], self._dice.get(number)
            if old and old.die.sure and not die.sure:  # A shadow or a fingertip takes nothing from what was read.
                die = replace(old.die, x=die.x, y=die.y) if die.clear else old.die
            place = old.place if old and old.place and not scaled.quiet else TablePatch(scaled, die.centre, die.size)
            dice[number] = _KnownDie(die, track, place)
        self._dice = dice
        return numbers

    def _pair(self, seen: Seen, spin: complex, shift: complex, strictly: bool = False) -> dict[Track, int]:
        candidates = []
        for number, old in self._dice.items():
            for track, die in seen.items():
                gap = abs(_point(old.die) * spin + shift - _point(die)) / die.size
                if track is old.track:  # It was never lost from sight.
                    candidates.append((-1.0, track, number))
                elif gap < thresholds.SAME_PLACE and _unmoved(old.die, die, gap, strictly):
                    candidates.append((gap, track, number))
        known: dict[Track, int] = {}
        for _, track, number in sorted(candidates, key=lambda candidate: candidate[0]):
            if track not in known and number not in known.values():
                known[track] = number
        return known


def _point(die: SeenDie) -> complex:
    return complex(die.x, die.y)


def _gap(old: SeenDie, new: SeenDie) -> float:
    return abs(_point(old) - _point(new)) / new.size


def _same_label(old: SeenDie, new: SeenDie) -> bool:
    return old.face == new.face and (old.could_be(new.colour) or new.could_be(old.colour))


def _unmoved(old: SeenDie, new: SeenDie, gap: float, strictly: bool) -> bool:
    if not (old.clear and new.clear and old.familiar and new.familiar):
        return gap < thresholds.UNMOVED and not strictly
    turned = old.analysis and new.analysis and abs(old.analysis.pose.spin - new.analysis.pose.spin) > thresholds.TURNED
    if old.face != new.face or turned:
        return False
    # In a changed light, the colour of a die that has not stirred may be read anew.
    return gap < thresholds.UNMOVED or (_same_label(old, new) and not strictly)
