"""From a picture to dice: find, straighten, compare, colour, and decide what is sure."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from mackenzie_vision import colours, faces
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.finding import Find, find_dice
from mackenzie_vision.reference import Reference, Sample, Study, study

SMALLEST_DIE = 28.0
_SURE_COLOUR, _POSSIBLE_COLOUR = 0.95, 0.03
_SURE_DIE = 0.65
_COCKED = 0.33


@dataclass(frozen=True, eq=False)
class SeenDie:
    colour: str | None
    face: str
    x: float
    y: float
    size: float
    confidence: float = 1.0
    sure: bool = True
    possible_colours: frozenset[str] = frozenset()
    """Every colour that it could be, when there is more than one."""
    clear: bool = True
    """It lies flat, with all of its top in view."""
    familiar: bool = True
    """Its symbol is like a taught one."""
    study: Study | None = field(default=None, repr=False)

    @property
    def centre(self) -> Array:
        return np.array([self.x, self.y])

    def could_be(self, colour: str | None) -> bool:
        return colour == self.colour or colour in self.possible_colours

    def as_json(self) -> dict[str, object]:
        place = {"x": round(self.x, 1), "y": round(self.y, 1), "size": round(self.size, 1)}
        return {
            "colour": self.colour,
            "face": self.face,
            **place,
            "confidence": round(self.confidence, 3),
            "sure": self.sure,
        }


@dataclass(frozen=True)
class Reading:
    dice: list[SeenDie]
    changed: bool = False
    """The light or the table is far from the taught one."""


def sizes_to_try(picture: Picture) -> Iterator[float]:
    """Every die size that a picture could hold, the cheapest to search first."""
    doublings = int(np.log2(max(min(picture.shape[:2]) / 3 / SMALLEST_DIE, 1)))
    return (SMALLEST_DIE * 1.1 * 2**step for step in range(doublings, -1, -1))


def search(
    picture: Picture, size: float | None, convincing: Callable[[list[Find]], list[Find]], widely: bool = True
) -> list[Find]:
    """The dice at the given size, or else at the first size where some are `convincing`."""
    fallback: list[Find] = []
    others = [each for each in sizes_to_try(picture) if widely and (size is None or not 0.8 < each / size < 1.25)]
    for guess in ([] if size is None else [size]) + others:
        finds = find_dice(picture, guess)
        if good := convincing(finds):
            measured = float(np.median([find.size for find in good]))
            return finds if 0.78 < measured / guess < 1.3 else find_dice(picture, measured)
        # With no taught symbol to go by, a whole card can pass for a large die.
        usual = [find for find in finds if guess == size and 0.75 < find.size / guess < 1.3]
        fallback = fallback or [find for find in finds if find in usual or find.pose.solid > 0.998]
    return fallback


def plainly_dice(finds: list[Find]) -> list[Find]:
    return [find for find in finds if find.pose.solid > 0.8 and find.pose.whole > 0.7]


def _is_solid(find: Find) -> bool:
    return find.pose.solid > (0.97 if find.pose.whole > 0.5 else 0.995)


class Reader:
    """Reads pictures with one reference. It changes only when told to `follow`."""

    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self._palette, self._size = reference.palette, reference.size
        self._drift = np.zeros(3)

    def learn(self, reference: Reference) -> None:
        """Takes on more or fewer corrections, and keeps the drift that it has followed."""
        palette, self.reference = reference.palette, reference
        if palette and self._palette:
            self._palette = replace(palette, paints=palette.paints * np.exp(self._drift), ground=self._palette.ground)

    def die_size(self, picture: Picture) -> float:
        return max(self._size * max(picture.shape[:2]), SMALLEST_DIE * 0.8)

    def read(self, picture: Picture, widely: bool = True) -> Reading:
        """With `widely`, dice of any size are looked for when there are none of the usual one."""
        known: dict[Find, tuple[Find, Study, faces.Match]] = {}

        def recognised(finds: list[Find]) -> list[Find]:
            new = [find for find in finds if find not in known]
            for find, each in zip(new, study([Sample.of(f, picture) for f in new], [f.pose for f in new]), strict=True):
                known[find] = find, each, self._match(each)
            return [find for find in finds if known[find][2].familiar]

        finds = search(picture, self.die_size(picture), recognised, widely)
        good = recognised(finds)
        # What is neither plainly a die nor shows a taught symbol is print, a token or a knuckle.
        return self._judge([known[find] for find in finds if find in good or _is_solid(find)], picture)

    def follow(self, reading: Reading) -> None:
        """Goes along with slow drift in the light, and with a camera that was moved nearer or farther."""
        studies = [die.study for die in reading.dice if die.sure and die.study]
        if len(studies) < 2:
            return
        self._size = float(np.median([each.sample.size for each in studies]))
        # Only several sure colours together fix the light beyond doubt.
        if self._palette is None or reading.changed or len({die.colour for die in reading.dice if die.sure}) < 3:
            return
        light = np.median([each.sample.light for each in studies], axis=0) - self._drift
        ground = np.median([each.sample.ground for each in studies], axis=0)
        self._drift += light / 2
        paints = self._palette.paints * np.exp(light / 2)
        self._palette = replace(self._palette, paints=paints, ground=np.sqrt(self._palette.ground * ground))

    def _match(self, each: Study) -> faces.Match:
        match = self.reference.symbols.match(each.symbol)
        if match.familiar or each.pose.whole < 0.5 or each.pose.solid < 0.9:
            return match
        (flipped,) = faces.describe([cv2.flip(each.pose.face(), 1)])  # Some cameras mirror the picture.
        mirrored = self.reference.symbols.match(flipped)
        return mirrored if mirrored.plain else match

    def _judge(self, found: list[tuple[Find, Study, faces.Match]], picture: Picture) -> Reading:
        if not found:
            return Reading([])
        flat = self._lying_flat([each for _, each, _ in found])
        judgement = self._palette and colours.judge(self._palette, [each.swatch for _, each, _ in found])
        dice = []
        for index, (find, each, match) in enumerate(found):
            margin = np.minimum(find.centre, np.array(picture.shape[1::-1]) - find.centre).min()
            clear = bool(flat[index] and find.pose.whole > 0.5 and margin > 0.45 * find.size)
            colour, chance, possible = None, 1.0, frozenset[str]()
            if judgement:
                chances = judgement.chances[index]
                colour = max(chances, key=chances.__getitem__)
                chance = chances[colour] * (0.5 if judgement.too_changed else 1)
                if chance < _SURE_COLOUR:
                    possible = frozenset(name for name in chances if chances[name] > _POSSIBLE_COLOUR * chances[colour])
                each = replace(each, sample=replace(each.sample, light=judgement.lights[index] + self._drift))
            sure = clear and match.sure and chance >= _SURE_COLOUR and find.pose.solid > _SURE_DIE
            confidence = min(match.confidence, chance, find.pose.solid, 1 if clear else 0.3)
            x, y = find.centre.tolist()
            dice.append(
                SeenDie(colour, match.face, x, y, find.size, confidence, sure, possible, clear, match.familiar, each)
            )
        doubted = judgement and (judgement.too_changed or not judgement.same_table)
        return Reading(dice, bool(doubted) and sum(die.clear and die.familiar for die in dice) > 1)

    def _lying_flat(self, studies: list[Study]) -> Array:
        """A cocked die leans unlike the taught ones, and unlike the others in the picture."""
        odd = np.array([each.pose.lean - self.reference.lean_at(each.sample.place) for each in studies])
        oddness = np.hypot(*odd.T)
        if len(studies) >= 3:
            oddness = np.minimum(oddness, np.hypot(*(odd - np.median(odd, axis=0)).T) + 0.05)
        return np.asarray(oddness < _COCKED)
