"""Reads the dice that rest, and says whether more frames could settle what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass

from mackenzie_vision import thresholds
from mackenzie_vision.dice.colours import Expected
from mackenzie_vision.dice.detection import detect_in_crops, distinct
from mackenzie_vision.dice.doubts import Doubt
from mackenzie_vision.dice.reader import Reader, SeenDie
from mackenzie_vision.dice.reference import Sample, light_from
from mackenzie_vision.tracking.known_dice import KnownDice, Seen
from mackenzie_vision.tracking.motion import ScaledFrame
from mackenzie_vision.tracking.tracks import Track

_LASTING = frozenset({Doubt.OUT_OF_VIEW, Doubt.COCKED})
"""More frames do not settle these."""
_HAND = 4
"""Die edges across."""


@dataclass(frozen=True)
class RestReading:
    scaled: ScaledFrame
    seen: Seen
    known: dict[Track, int]
    """The numbers of those that lay there before."""
    fresh: list[Track]
    new_light: bool
    expected: int
    """How many dice a throw should have, or 0 if that is not known."""
    trouble: Doubt | None = None
    """Why something that has landed is not among the dice."""
    troubled_since: float = 0.0

    @property
    def thrown(self) -> dict[Track, SeenDie]:
        return {track: self.seen[track] for track in self.fresh if track.in_area and self.seen[track].solid}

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
        new = [self.seen[track] for track in self.fresh if track.in_area]
        # What is hardly a die matters only if it could be the one that is missing.
        unsure = [
            die for die in new if not die.sure and (die.solid or self.short or (die.familiar and not self.expected))
        ]
        if self.short and not self.scaled.quiet and self._lain < thresholds.PATIENCE:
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
        return light_from([(die.colour, die.analysis) for die in dice if die.analysis])

    @property
    def _lain(self) -> float:
        since = self.troubled_since if self.trouble else max(track.since for track in self.thrown)
        return self.scaled.frame.time - since

    @property
    def _in_a_hand(self) -> bool:
        return any(not die.clear and self.scaled.moves_at(die.centre, _HAND * die.size) for die in self.thrown.values())


def read_resting(
    scaled: ScaledFrame, tracks: list[Track], reader: Reader, known_dice: KnownDice, colours: Sequence[str]
) -> RestReading:
    """`colours` are those of the throw that is expected."""
    picture = scaled.frame.picture
    detections = detect_in_crops([(track.crop(picture), track.centre, track.size) for track in tracks])
    track_of = dict(zip(detections, tracks, strict=True))
    found = {track_of[each.detection]: each for each in reader.compare(distinct(detections), picture) if each.is_die}
    reading = reader.judge(list(found.values()), picture)
    seen = dict(zip(found, reading.dice, strict=True))

    known = known_dice.recognise(seen)
    fresh = [track for track, die in seen.items() if track not in known and not known_dice.is_glimpse(die)]
    thrown = [track for track in fresh if track.in_area and seen[track].solid]
    plainly = {seen[track].colour for track in thrown if not seen[track].possible_colours} == set(colours)
    if len(thrown) == len(colours) > 1 and not plainly:
        expected = Expected([list(found).index(track) for track in thrown], colours)
        reading = reader.judge(list(found.values()), picture, expected)
        seen = dict(zip(found, reading.dice, strict=True))

    for track in tracks:
        track.read = True
        track.sure = track in seen and seen[track].sure
    return RestReading(scaled, seen, known, fresh, reading.new_light, len(colours))
