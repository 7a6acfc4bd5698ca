"""What the player has taught: pictures of their dice, and what follows from them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from mackenzie_vision import colours, faces
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.finding import Find, Pose, examine

TAUGHT, RELIT = "taught", "relit"
_TWIN = 0.8
_LENS = 0.8
"""How fast dice lean outwards across an ordinary camera's picture."""


@dataclass(frozen=True, eq=False)
class Sample:
    """One die as the camera saw it."""

    crop: Picture
    ground: Array
    place: Array
    """From the picture's middle, in units of its longer side."""
    size: float
    """In the same unit."""
    colour: str | None = None
    face: str | None = None
    origin: str = TAUGHT
    """`TAUGHT`, `RELIT`, or the mark of the correction that it came from."""
    light: Array = field(default_factory=lambda: np.zeros(3))
    """The log gain of its light over that of the profile's colours at the time."""
    vectors: Array | None = None
    """Kept only to save time: the crop gives them again."""

    @classmethod
    def of(cls, find: Find, picture: Picture) -> "Sample":
        extent = np.array(picture.shape[1::-1])
        ground = colours.ground_around(picture, find.centre - find.pose.lean * find.size / 2, find.size)
        return cls(find.pose.crop, ground, (find.centre - extent / 2) / extent.max(), find.size / float(extent.max()))


@dataclass(frozen=True, eq=False)
class Study:
    """A sample, worked out."""

    sample: Sample
    pose: Pose
    symbol: faces.Symbol
    swatch: colours.Swatch


def study(samples: list[Sample], poses: list[Pose]) -> list[Study]:
    tops = [pose.face() for pose in poses]
    studies = []
    for sample, pose, top, symbol in zip(samples, poses, tops, faces.describe(tops), strict=True):
        paint, contrast = faces.paint_and_contrast(top, symbol.ink)
        if sample.face is not None:
            vectors = faces.describe_all_round(pose) if sample.vectors is None else sample.vectors
            sample, symbol = replace(sample, vectors=vectors), replace(symbol, vectors=vectors)
        studies.append(Study(sample, pose, symbol, colours.Swatch(paint, sample.ground, contrast)))
    return studies


class Reference:
    def __init__(self, samples: list[Sample]) -> None:
        self.studies = study(samples, examine([sample.crop for sample in samples]))
        self._taught = [each for each in self.studies if each.sample.origin == TAUGHT]
        self._relit = [each for each in self.studies if each.sample.origin == RELIT]
        self._corrections = [each for each in self.studies if each.sample.origin not in (TAUGHT, RELIT)]

    @property
    def samples(self) -> list[Sample]:
        return [each.sample for each in self.studies]

    @cached_property
    def size(self) -> float:
        return float(np.median([each.sample.size for each in self._relit or self._taught]))

    @cached_property
    def symbols(self) -> faces.Symbols:
        return faces.Symbols(
            [(each.sample.face, each.symbol) for each in self.studies if each.sample.face and each not in self.outvoted]
        )

    @cached_property
    def outvoted(self) -> list[Study]:
        """Dice that look just like several taught ones of another face, and not like their own: slips in a label."""
        voters = [each for each in self._taught if each.sample.face]
        vectors, names = (
            np.stack([each.symbol.vectors for each in voters]),
            np.array([each.sample.face for each in voters]),
        )
        doubted = []
        for each in self.studies:
            if each.sample.face:
                likeness = (vectors @ each.symbol.vectors[0]).max(axis=1) * [voter is not each for voter in voters]
                own = likeness[names == each.sample.face].max(initial=0)
                rivals = Counter(names[likeness > max(_TWIN, own + 0.1)].tolist())
                if max(rivals.values(), default=0) >= 2 and (own or each not in voters):
                    doubted.append(each)
        return doubted

    @cached_property
    def palette(self) -> colours.Palette | None:
        palette, relit = _palette(self._taught), _palette(self._relit)
        if palette is None:
            return None
        if relit:
            palette = colours.relit(palette, relit)
        for each in self._corrections:
            if each.sample.colour:
                paint = (each.swatch.paint + 1) / np.exp(each.sample.light)
                palette = colours.extended(palette, each.sample.colour, paint, each.swatch.contrast)
        return palette

    def lean_at(self, place: Array) -> Array:
        """How a die that lies flat would lean there."""
        middle, lens = self._slant
        return np.asarray(middle + lens * place)

    @cached_property
    def _slant(self) -> tuple[Array, float]:
        studies = self._relit or self._taught
        places, leans = (
            np.array([each.sample.place for each in studies]),
            np.array([each.pose.lean for each in studies]),
        )
        spread, swing = places - places.mean(axis=0), leans - leans.mean(axis=0)
        lens = float(np.clip(((spread * swing).sum() + 0.1 * _LENS) / ((spread**2).sum() + 0.1), 0, 1.6))
        return np.median(leans - lens * places, axis=0), lens


def _palette(studies: list[Study]) -> colours.Palette | None:
    named = [(each.sample.colour, each.swatch) for each in studies if each.sample.colour]
    return colours.palette_of([name for name, _ in named], [swatch for _, swatch in named]) if named else None
