"""Reads the dice that rest, tells the new ones from the old, and says whether more frames could settle a doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.dice.colours import Expected
from mackenzie_vision.dice.detection import detect_in_crops, distinct
from mackenzie_vision.dice.doubts import Doubt
from mackenzie_vision.dice.reader import Reader, only_dice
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
    """The numbers of the dice that were seen before."""
    fresh: list[Track]
    """The dice that have just landed."""
    new_light: bool
    expected: int
    """How many dice a throw should have, or 0 if that is not known."""
    trouble: Doubt | None = None
    """Why something that has landed is not among the dice."""
    troubled_since: float = 0.0

    @property
    def thrown(self) -> Seen:
        return {track: self.seen[track] for track in self.fresh if track.in_area and self.seen[track].solid}

    @property
    def solid_centres(self) -> list[Array]:
        return [die.centre for die in self.seen.values() if die.solid]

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

    def supersedes(self, earlier: "RestReading") -> bool:
        """Whether the throw in the earlier reading is over: it is gone, or it lay still and now more dice have come."""
        more = any(not self.scaled.looks_as_in(earlier.scaled, die.centre, die.size) for die in self.thrown.values())
        return (more and earlier.scaled.quiet) or not (self.thrown or self.trouble)

    @property
    def _lain(self) -> float:
        since = self.troubled_since if self.trouble else max(track.since for track in self.thrown)
        return self.scaled.frame.time - since

    @property
    def _in_a_hand(self) -> bool:
        return any(not die.clear and self.scaled.moves_at(die.centre, _HAND * die.size) for die in self.thrown.values())


def read_resting(
    scaled: ScaledFrame,
    tracks: list[Track],
    reader: Reader,
    known_dice: KnownDice,
    first: ScaledFrame,
    colours: Sequence[str],
) -> RestReading:
    """`first` is the table as this view first showed it, and `colours` are those of the throw that is expected."""
    picture = scaled.frame.picture
    detections = detect_in_crops([(track.crop(picture), track.centre, track.size) for track in tracks])
    track_of = dict(zip(detections, tracks, strict=True))
    found = {track_of[each.detection]: each for each in only_dice(reader.compare(distinct(detections), picture))}
    from_the_start = {track for track in found if scaled.looks_as_in(first, track.centre, track.size)}
    for track in from_the_start:
        found[track] = replace(found[track], is_print=not found[track].match.familiar)
    # Beside a pale board, a dark lid would pass for shade. So the dice in the rolling area are judged by themselves.
    rolled, others = ({track: found[track] for track in found if track.in_area is side} for side in (True, False))
    reading, beside = (reader.judge(list(each.values()), picture) for each in (rolled, others))
    judged = dict(zip([*rolled, *others], reading.dice + beside.dice, strict=True))
    seen = {track: judged[track] for track in found}

    known = known_dice.recognise(seen)
    # Part of a known die, seen past a finger or a card's edge, is no new one.
    seen = {
        track: die
        for track, die in seen.items()
        if track in known or die.clear or not known_dice.has_die_at(die.centre)
    }
    fresh = [track for track in seen if track not in known]
    thrown = [track for track in fresh if track.in_area and seen[track].solid]
    # A camera may need a moment to show what lay there. But one die of a whole throw can land where another lay.
    is_whole_throw = len(thrown) == len(colours) and not from_the_start.issuperset(thrown)
    if scaled.frame.time - first.frame.time < thresholds.WARM_UP and not is_whole_throw:
        fresh = [track for track in fresh if track not in from_the_start]
    plainly = {seen[track].colour for track in thrown if not seen[track].possible_colours} == set(colours)
    if len(thrown) == len(colours) > 1 and not plainly:
        expected = Expected([list(rolled).index(track) for track in thrown], colours)
        reading = reader.judge(list(rolled.values()), picture, expected)
        seen |= {track: die for track, die in zip(rolled, reading.dice, strict=True) if track in seen}

    for detection, track in track_of.items():
        track.read = True
        track.is_print = track.is_print if track.in_area else detection.pose.solid < thresholds.MAYBE_SOLID
        track.sure = track in seen and seen[track].sure
    return RestReading(scaled, seen, known, fresh, reading.new_light, len(colours))
