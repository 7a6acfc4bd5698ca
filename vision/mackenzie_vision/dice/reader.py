"""From a picture to dice: find, straighten, compare, colour, and decide what is sure."""

from dataclasses import dataclass, field
from statistics import median

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.dice import colours, faces
from mackenzie_vision.dice.detection import Detection, same_size, search
from mackenzie_vision.dice.doubts import Doubt
from mackenzie_vision.dice.reference import Analysis, Reference, Sample, analyse

_NOT_CLEAR = frozenset({Doubt.OUT_OF_VIEW, Doubt.HIDDEN, Doubt.COCKED})
_DICE_FOR_SLANT = 3


@dataclass(frozen=True, eq=False)
class SeenDie:
    colour: str | None
    face: str
    x: float
    y: float
    size: float
    confidence: float = 1.0
    doubts: frozenset[Doubt] = frozenset()
    possible_colours: frozenset[str] = frozenset()
    """Every colour that it could be, when its colour is in doubt."""
    analysis: Analysis | None = field(default=None, repr=False)

    @property
    def sure(self) -> bool:
        return not self.doubts

    @property
    def doubt(self) -> Doubt | None:
        """The doubt to tell the player."""
        return next((doubt for doubt in Doubt if doubt in self.doubts), None)

    @property
    def clear(self) -> bool:
        """It lies flat, with all of its top in view."""
        return not self.doubts & _NOT_CLEAR

    @property
    def familiar(self) -> bool:
        return Doubt.UNKNOWN_FACE not in self.doubts

    @property
    def solid(self) -> bool:
        """It is surely a real die, and not print or a token."""
        return Doubt.HARDLY_A_DIE not in self.doubts

    @property
    def centre(self) -> Array:
        return np.array([self.x, self.y])

    def could_be(self, colour: str | None) -> bool:
        return colour == self.colour or colour in self.possible_colours

    def as_json(self) -> dict[str, object]:
        place = {"x": round(self.x, 1), "y": round(self.y, 1), "size": round(self.size, 1)}
        verdict = {"confidence": round(self.confidence, 3), "sure": self.sure}
        reason = {"doubt": self.doubt} if self.doubt else {}
        return {"colour": self.colour, "face": self.face, **place, **verdict, **reason}


@dataclass(frozen=True)
class Reading:
    dice: list[SeenDie]
    new_light: bool = False
    """The light or the table is unlike every one that the reference knows."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """A detection, and the taught face that it is most like."""

    detection: Detection
    analysis: Analysis
    match: faces.FaceMatch
    is_print: bool = False
    """It has been there from the start, unmoved and unlike any taught face."""

    @property
    def may_be_die(self) -> bool:
        """A taught symbol rescues a doubtful detection."""
        inked = abs(self.analysis.swatch.contrast) > thresholds.INKED
        return self.convincing or self.match.plain or (self.detection.pose.likely_solid and inked)

    @property
    def is_solid(self) -> bool:
        """What is neither plainly a die, nor shows a taught symbol, may be print, a token or a knuckle."""
        return self.convincing or (self.detection.pose.plainly_a_die and not self.is_print)

    @property
    def convincing(self) -> bool:
        return self.match.familiar and self.detection.pose.likely_solid


def only_dice(candidates: list[Candidate]) -> list[Candidate]:
    """The candidates that may be dice. All dice have one size, so the convincing ones rule out what has another."""
    sizes = [each.detection.size for each in candidates if each.convincing]
    return [
        each
        for each in candidates
        if each.may_be_die and (not sizes or any(same_size(each.detection.size, size) for size in sizes))
    ]


class Reader:
    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.size = reference.size
        """A die's edge, in units of the picture's longer side."""

    def die_size(self, picture: Picture) -> float:
        return max(self.size * max(picture.shape[:2]), thresholds.SMALLEST_DIE * 0.8)

    def read(self, picture: Picture) -> Reading:
        return self.judge(self.search(picture), picture)

    def search(self, picture: Picture) -> list[Candidate]:
        """The dice of the usual size, or else of any size."""
        compared: dict[Detection, Candidate] = {}

        def convincing(detections: list[Detection]) -> list[Detection]:
            compared.update(zip(detections, self.compare(detections, picture), strict=True))
            return [each for each in detections if compared[each].convincing]

        candidates = [compared[each] for each in search(picture, self.die_size(picture), convincing)]
        return only_dice([each for each in candidates if each.match.familiar or each.detection.pose.plainly_solid])

    def adopt_size_in(self, picture: Picture) -> bool:
        """Takes on the size of the dice in the picture. Returns whether that is another than the usual one."""
        sizes = [each.detection.size for each in self.search(picture) if each.is_solid]
        if not sizes or same_size(median(sizes), self.die_size(picture)):
            return False
        self.size = median(sizes) / max(picture.shape[:2])
        return True

    def compare(self, detections: list[Detection], picture: Picture) -> list[Candidate]:
        """Finds the taught face that each detection is most like."""
        analyses = analyse([Sample.of(each, picture) for each in detections], [each.pose for each in detections])
        return [Candidate(found, each, self._match(each)) for found, each in zip(detections, analyses, strict=True)]

    def judge(self, found: list[Candidate], picture: Picture, expected: colours.Expected | None = None) -> Reading:
        """Tells the colours, and what is in doubt. What is hardly a die has no say in the light or the slant."""
        if not found:
            return Reading([])
        solid = np.array([each.is_solid for each in found])
        witnesses = solid if solid.any() else ~solid
        analyses, palettes = [each.analysis for each in found], self.reference.palettes
        flat = self._lying_flat(analyses, witnesses)
        judgement = (
            colours.judge(palettes, [each.swatch for each in analyses], witnesses, expected) if palettes else None
        )
        dice = []
        for index, each in enumerate(found):
            chances, glare = (judgement.chances[index], judgement.glare[index]) if judgement else ({}, False)
            dice.append(_seen(each, picture, flat[index], chances, glare))
        return Reading(dice, bool(judgement and judgement.new_light))

    def _match(self, analysis: Analysis) -> faces.FaceMatch:
        match, pose = self.reference.symbols.match(analysis.symbol), analysis.pose
        if match.familiar or not pose.plainly_solid:
            return match
        (flipped,) = faces.describe([cv2.flip(pose.level_face, 1)])  # Some cameras mirror the picture.
        mirrored = self.reference.symbols.match(flipped)
        return mirrored if mirrored.plain else match

    def _lying_flat(self, analyses: list[Analysis], witnesses: Array) -> list[bool]:
        """A cocked die leans unlike the taught ones, and unlike the others in the picture."""
        slant = self.reference.slant
        odd = np.array([each.pose.lean - slant.lean_at(each.sample.place) for each in analyses])
        oddness = np.hypot(*odd.T)
        if witnesses.sum() >= _DICE_FOR_SLANT:
            oddness = np.minimum(oddness, np.hypot(*(odd - np.median(odd[witnesses], axis=0)).T) + 0.05)
        limit = max(thresholds.COCKED, thresholds.COCKED_BY_SCATTER * slant.scatter)
        return [each < limit for each in oddness.tolist()]


def _seen(found: Candidate, picture: Picture, flat: bool, chances: dict[str, float], glare: bool) -> SeenDie:
    detection, match = found.detection, found.match
    colour, chance = max(chances.items(), key=lambda pair: pair[1], default=(None, 1.0))
    margin = np.minimum(detection.centre, np.array(picture.shape[1::-1]) - detection.centre).min()
    reasons = {
        Doubt.OUT_OF_VIEW: margin < thresholds.IN_VIEW * detection.size,
        Doubt.HIDDEN: detection.pose.whole < thresholds.WHOLE,
        Doubt.COCKED: not flat,
        Doubt.GLARE: glare,
        Doubt.UNKNOWN_FACE: not match.familiar,
        Doubt.TWO_FACES: match.lead < thresholds.LEAD,
        Doubt.COLOUR: chance < thresholds.SURE_COLOUR,
        Doubt.HARDLY_A_DIE: not found.is_solid,
    }
    doubts = frozenset(doubt for doubt, is_so in reasons.items() if is_so)
    possible = frozenset[str]()
    if doubts & {Doubt.COLOUR, Doubt.GLARE}:
        possible = frozenset(name for name in chances if glare or chances[name] > thresholds.POSSIBLE_COLOUR * chance)
    confidence = min(match.confidence, chance, detection.pose.solid, 0.3 if glare or doubts & _NOT_CLEAR else 1)
    x, y = detection.centre.tolist()
    return SeenDie(colour, match.face, x, y, detection.size, confidence, doubts, possible, found.analysis)
