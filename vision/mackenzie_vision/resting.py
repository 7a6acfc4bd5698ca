"""Reads the dice that rest, and says whether more frames could settle what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass

from mackenzie_vision import thresholds
from mackenzie_vision.colours import Expected
from mackenzie_vision.doubts import Doubt
from mackenzie_vision.finding import distinct, finds_in
from mackenzie_vision.following import Spot
from mackenzie_vision.lying import LyingDice, Seen
from mackenzie_vision.motion import Glance
from mackenzie_vision.reader import Reader, SeenDie
from mackenzie_vision.reference import Sample, light_from

_LASTING = frozenset({Doubt.OUT_OF_VIEW, Doubt.COCKED})
"""More frames do not settle these."""
_HAND = 4
"""Die edges across."""


@dataclass(frozen=True)
class Resting:
    glance: Glance
    seen: Seen
    known: dict[Spot, int]
    """The numbers of those that lay there before."""
    fresh: list[Spot]
    new_light: bool
    expected: int
    """How many dice a throw should have, or 0 if that is not known."""
    trouble: Doubt | None = None
    """Why something that has landed is not among the dice."""
    troubled_since: float = 0.0

    @property
    def thrown(self) -> dict[Spot, SeenDie]:
        return {spot: self.seen[spot] for spot in self.fresh if spot.in_area and self.seen[spot].solid}

    @property
    def short(self) -> bool:
        return 0 < len(self.thrown) < self.expected

    @property
    def complete(self) -> bool:
        return 0 < self.expected <= len(self.thrown)

    @property
    def has_landed(self) -> bool:
        """Even an unsure throw is one, if it has lain for a moment and is not held in a hand."""
        return bool(self.thrown or self.trouble) and self._lain >= thresholds.REST_IN_DOUBT and not self._in_a_hand

    @property
    def worth_waiting(self) -> bool:
        new = [self.seen[spot] for spot in self.fresh if spot.in_area]
        # What is hardly a die matters only if it could be the one that is missing.
        unsure = [
            die for die in new if not die.sure and (die.solid or self.short or (die.familiar and not self.expected))
        ]
        if self.short and not self.glance.quiet and self._lain < thresholds.PATIENCE:
            return True
        if not (self.trouble or (self.thrown and unsure)):
            return False
        lasting = self.trouble in {None, *_LASTING} and all(die.doubts & _LASTING for die in unsure)
        return self._lain < (thresholds.REST_IN_DOUBT if lasting else thresholds.PATIENCE) or self._in_a_hand

    @property
    def light(self) -> list[Sample]:
        """The throw, if it shows a new light and none of its colours is in doubt."""
        dice = self.thrown.values()
        if not self.new_light or any(die.possible_colours or not die.clear for die in dice):
            return []
        return light_from([(die.colour, die.study) for die in dice if die.study])

    @property
    def _lain(self) -> float:
        since = self.troubled_since if self.trouble else max(spot.since for spot in self.thrown)
        return self.glance.frame.time - since

    @property
    def _in_a_hand(self) -> bool:
        return any(not die.clear and self.glance.moves_at(die.centre, _HAND * die.size) for die in self.thrown.values())


def read_resting(
    glance: Glance, spots: list[Spot], reader: Reader, lying: LyingDice, colours: Sequence[str]
) -> Resting:
    """`colours` are those of the throw that is expected."""
    picture = glance.frame.picture
    finds = finds_in([(spot.crop(picture), spot.centre, spot.size) for spot in spots])
    spot_of = dict(zip(finds, spots, strict=True))
    found = {spot_of[each.find]: each for each in reader.compare(distinct(finds), picture) if each.is_die}
    reading = reader.judge(list(found.values()), picture)
    seen = dict(zip(found, reading.dice, strict=True))

    known = lying.recognise(seen)
    fresh = [spot for spot, die in seen.items() if spot not in known and not lying.is_glimpse(die)]
    thrown = [spot for spot in fresh if spot.in_area and seen[spot].solid]
    plainly = {seen[spot].colour for spot in thrown if not seen[spot].possible_colours} == set(colours)
    if len(thrown) == len(colours) > 1 and not plainly:
        expected = Expected([list(found).index(spot) for spot in thrown], colours)
        reading = reader.judge(list(found.values()), picture, expected)
        seen = dict(zip(found, reading.dice, strict=True))

    for spot in spots:
        spot.read = True
        spot.sure = spot in seen and seen[spot].sure
    return Resting(glance, seen, known, fresh, reading.new_light, len(colours))
