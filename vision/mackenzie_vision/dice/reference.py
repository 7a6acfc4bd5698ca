"""What the player has taught: pictures of their dice, and what follows from them."""

import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.dice import faces, palettes
from mackenzie_vision.dice.detection import Detection, Pose, estimate_poses

TAUGHT, RELIT, BUILT_IN = "taught", "relit", "built-in"
LIGHT = "light "
"""Begins the origin of the dice of one throw that showed a new light."""
_MOST_CORRECTIONS, _MOST_LIGHTS = 60, 8
_COLOURS_FOR_LIGHT = 3
_VOTES = 2
_LENS = 0.8
"""How fast dice lean outwards across an ordinary camera's picture."""


@dataclass(frozen=True, eq=False)
class Sample:
    """One die as the camera saw it."""

    crop: Picture
    ground: Array
    place: Array
    """Its offset from the picture's middle, in units of its longer side."""
    size: float
    """Its edge, in units of the picture's longer side."""
    colour: str | None = None
    face: str | None = None
    origin: str = TAUGHT
    """`TAUGHT`, `RELIT`, `BUILT_IN`, a `LIGHT`, or the mark of the correction that it came from."""
    vectors: Array | None = None
    """Its symbol's vectors at all angles. They are a cache: the crop gives them again."""

    @property
    def is_light(self) -> bool:
        return self.origin.startswith(LIGHT)

    @property
    def is_correction(self) -> bool:
        return self.origin not in (TAUGHT, RELIT, BUILT_IN) and not self.is_light

    @classmethod
    def of(cls, detection: Detection, picture: Picture) -> "Sample":
        extent = np.array(picture.shape[1::-1])
        ground = palettes.ground_around(picture, detection.body, detection.size)
        place, size = (detection.centre - extent / 2) / extent.max(), detection.size / float(extent.max())
        return cls(detection.pose.crop, ground, place, size)


@dataclass(frozen=True, eq=False)
class Analysis:
    """A sample with all that the networks make of it."""

    sample: Sample
    pose: Pose
    symbol: faces.Symbol
    swatch: palettes.Swatch


def analyse(samples: list[Sample], poses: list[Pose]) -> list[Analysis]:
    tops = [pose.level_face for pose in poses]
    analyses = []
    for sample, pose, top, symbol in zip(samples, poses, tops, faces.describe(tops), strict=True):
        paint, contrast = faces.paint_and_contrast(top, symbol.ink)
        if sample.face is not None:
            vectors = faces.describe_all_round(pose) if sample.vectors is None else sample.vectors
            sample, symbol = replace(sample, vectors=vectors), replace(symbol, vectors=vectors)
        analyses.append(Analysis(sample, pose, symbol, palettes.Swatch(paint, sample.ground, contrast)))
    return analyses


def light_from(dice: Sequence[tuple[str | None, Analysis]]) -> list[Sample]:
    """Dice of one throw, with their colours, as a light to remember. It takes several colours to fix one."""
    if len({colour for colour, _ in dice}) < _COLOURS_FOR_LIGHT:
        return []
    origin = LIGHT + uuid.uuid4().hex[:8]
    return [replace(each.sample, colour=colour, origin=origin) for colour, each in dice]


def with_examples(samples: list[Sample], new: Sequence[Sample]) -> list[Sample]:
    """The samples with more corrections or lights added. The oldest of each kind give way."""
    everything = [*samples, *new]
    lights = list(dict.fromkeys(each.origin for each in everything if each.is_light))
    corrections = [each for each in everything if each.is_correction]
    old_lights, old_corrections = lights[:-_MOST_LIGHTS], corrections[:-_MOST_CORRECTIONS]
    return [each for each in everything if each.origin not in old_lights and each not in old_corrections]


@dataclass(frozen=True)
class Slant:
    """How dice that lie flat lean in this camera's picture."""

    middle: Array
    lens: float
    scatter: float = 0.0
    """How far the taught dice usually are from that."""

    def lean_at(self, place: Array) -> Array:
        return np.asarray(self.middle + self.lens * place)


class Reference:
    def __init__(self, samples: list[Sample]) -> None:
        self.analyses = analyse(samples, estimate_poses([sample.crop for sample in samples]))
        self._taught = self._of(TAUGHT) or self._of(BUILT_IN)

    @property
    def samples(self) -> list[Sample]:
        return [each.sample for each in self.analyses]

    @cached_property
    def size(self) -> float:
        return float(np.median([each.sample.size for each in self._of(RELIT) or self._taught]))

    @cached_property
    def symbols(self) -> faces.TaughtSymbols:
        return faces.TaughtSymbols(
            [
                (each.sample.face, each.symbol)
                for each in self.analyses
                if each.sample.face and each not in self.outvoted
            ]
        )

    @cached_property
    def outvoted(self) -> list[Analysis]:
        """Dice with a wrong label, and built-in drawings that the player's own dice have shown to mislead."""
        return self._mislabelled() + self._misleading_drawings()

    @cached_property
    def palettes(self) -> list[palettes.Palette]:
        """One for each light that dice were seen in. Examples from different lights are never blended."""
        later: dict[str, list[Analysis]] = {}
        for each in self.analyses:
            if each not in self._taught:
                later.setdefault(each.sample.origin, []).append(each)
        lights = palettes.by_light(_named(self._taught)) + [_named(analyses) for analyses in later.values()]
        return palettes.palettes_of([light for light in lights if light]) if _named(self._taught) else []

    @cached_property
    def slant(self) -> Slant:
        analyses = self._of(RELIT) or self._taught
        places = np.array([each.sample.place for each in analyses])
        leans = np.array([each.pose.lean for each in analyses])
        spread, swing = places - places.mean(axis=0), leans - leans.mean(axis=0)
        lens = float(np.clip(((spread * swing).sum() + 0.1 * _LENS) / ((spread**2).sum() + 0.1), 0, 1.6))
        slant = Slant(np.median(leans - lens * places, axis=0), lens)
        return replace(slant, scatter=float(np.median(np.hypot(*(leans - slant.lean_at(places)).T))))

    def _of(self, origin: str) -> list[Analysis]:
        return [each for each in self.analyses if each.sample.origin == origin]

    def _mislabelled(self) -> list[Analysis]:
        """The dice that look just like several taught dice of another face, and not like their own."""
        voters = [each for each in self._of(TAUGHT) if each.sample.face]
        if not voters:
            return []
        vectors = np.stack([each.symbol.vectors for each in voters])
        names = np.array([each.sample.face for each in voters])
        mislabelled = []
        for each in self.analyses:
            if each.sample.face:
                likeness = (vectors @ each.symbol.vectors[0]).max(axis=1) * [voter is not each for voter in voters]
                own = likeness[names == each.sample.face].max(initial=0)
                rivals = Counter(names[likeness > max(thresholds.TWIN, own + thresholds.LEAD)].tolist())
                if max(rivals.values(), default=0) >= _VOTES and (own or each not in voters):
                    mislabelled.append(each)
        return mislabelled

    def _misleading_drawings(self) -> list[Analysis]:
        """Every built-in drawing of a face that one of the player's dice, with another face, would be taken for."""
        drawings = self._of(BUILT_IN)
        if not drawings:
            return []
        drawn = faces.TaughtSymbols([(str(each.sample.face), each.symbol) for each in drawings])
        corrected = [each for each in self.analyses if each.sample.face and each.sample.is_correction]
        matches = [(each.sample.face, drawn.match(each.symbol)) for each in corrected]
        misleading = {match.face for face, match in matches if match.familiar and match.face != face}
        return [each for each in drawings if each.sample.face in misleading]


def _named(analyses: list[Analysis]) -> palettes.Named:
    return [(each.sample.colour, each.swatch) for each in analyses if each.sample.colour]
