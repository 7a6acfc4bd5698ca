"""A table under a camera. Places are in die edges from the picture's top left corner."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_engine.dice import Colour, Die, Face
from mackenzie_simulation import surfaces
from mackenzie_simulation.dice import Lamp, Material, Stance, draw_die, draw_shadow, lying, window
from mackenzie_simulation.hands import draw_hand, hand, lay
from mackenzie_simulation.symbols import drawings
from mackenzie_vision.arrays import Array, Picture, Point
from mackenzie_vision.crops import shrink, turn
from mackenzie_vision.markers import draw_marker

CARD_WIDTH, SLIP_WIDTH = 4.0, 4.6
_PAINTS = {
    Colour.RED: (52, 54, 186),
    Colour.BLUE: (172, 98, 50),
    Colour.GREY: (132, 132, 130),
    Colour.YELLOW: (52, 186, 222),
    Colour.WHITE: (216, 224, 228),
}


@dataclass(frozen=True)
class Rig:
    """One player's dice, table and camera."""

    width: int = 960
    height: int = 540
    die_size: float = 44
    style: int = 0
    """Picks the drawings, the inks, the shades of paint and the table top."""
    slant: float = 0.12
    mirrored: bool = False

    @property
    def extent(self) -> Array:
        return np.array([self.width / self.die_size, self.height / self.die_size])


@dataclass(frozen=True)
class Light:
    gains: tuple[float, float, float] = (1.0, 1.0, 1.0)
    noise: float = 2.0
    blur: float = 0.6
    bearing: float = 4.0
    ambient: float = 0.55

    @classmethod
    def evening(cls, rng: Generator) -> "Light":
        warmth, level = rng.uniform(-0.1, 0.25), rng.uniform(0.65, 1.0)
        gains = level * np.exp(-warmth), level, min(1.05, level * np.exp(0.6 * warmth))
        return cls(gains, rng.uniform(1.5, 4), rng.uniform(0.5, 0.8), rng.uniform(0, 7), rng.uniform(0.3, 0.7))


@dataclass(frozen=True)
class LyingDie:
    die: Die
    at: Point
    yaw: float = 0.0
    cocked: float = 0.0


@dataclass(frozen=True, eq=False)
class Paper:
    """A card or a slip."""

    sprite: Array
    at: Point
    angle: float = 0.0
    width: float = CARD_WIDTH


def slip(number: int) -> Array:
    sheet = cv2.copyMakeBorder(draw_marker(number, 140), 35, 55, 35, 35, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    return np.dstack([(sheet * 0.8 + 25).astype(np.uint8), np.full(sheet.shape[:2], 255, np.uint8)])


def clutter(rng: Generator, rig: Rig) -> list[Paper]:
    """A printed coaster in a corner, and two coins."""
    pattern = surfaces.shaded((150, 170, 190), 0.3 * np.sign(surfaces.clouds(rng, 120, 150, 18, channels=3)))
    coaster = cv2.copyMakeBorder(pattern, 8, 8, 8, 8, cv2.BORDER_CONSTANT, value=(225, 230, 230))
    coin = cv2.circle(np.zeros((64, 64, 4), np.uint8), (32, 32), 30, (70, 150, 190, 255), -1, cv2.LINE_AA)
    cv2.circle(coin, (32, 32), 22, (50, 115, 150, 255), 3, cv2.LINE_AA)
    coins = [Paper(coin, tuple(rng.uniform(1, rig.extent - 1)), width=1.4) for _ in range(2)]
    return [*coins, Paper(cv2.cvtColor(coaster, cv2.COLOR_BGR2BGRA), (2.6, 3), rng.uniform(-0.2, 0.2), 3.8)]


@dataclass
class Scene:
    rig: Rig = field(default_factory=Rig)
    light: Light = field(default_factory=Light)
    dice: list[LyingDie] = field(default_factory=list)
    cards: list[Paper] = field(default_factory=list)
    on_top: list[Paper] = field(default_factory=list)
    """Lie over the dice."""
    palm: Point | None = None

    def __post_init__(self) -> None:
        self._rng = np.random.default_rng([3, self.rig.style])
        self.symbols = drawings(self.rig.style)
        pale_ink = self.rig.style % 3 != 1
        self._materials = {
            colour: Material(
                tuple(np.array(paint) * (1 + self._rng.normal(0, 0.04) + self._rng.normal(0, 0.02, 3))),
                (232, 236, 238) if pale_ink and colour not in (Colour.YELLOW, Colour.WHITE) else (38, 36, 36),
                edge_radius=0.14,
                corner_radius=0.8,
            )
            for colour, paint in _PAINTS.items()
        }
        self._drawn: dict[tuple[LyingDie, Light], tuple[Array, ...]] = {}
        self._still: tuple[object, Picture] | None = None
        self._dealt: tuple[object, Picture] | None = None
        """The table top with its cards, which change less often than the dice."""
        self._grain: surfaces.SensorNoise | None = None

    @cached_property
    def table_top(self) -> Picture:
        rng, size = np.random.default_rng([4, self.rig.style]), (self.rig.width, self.rig.height)
        if self.rig.style % 2:
            return surfaces.wood(rng, *size, (70 + rng.uniform(-15, 15), 108, 150), 0.05)
        return surfaces.cloth(rng, *size, (70 + rng.uniform(-10, 25), 100, 52))

    def furnish(self, *papers: Paper) -> None:
        """Makes things that never move a part of the table top."""
        self._lay(self.table_top, list(papers), 2)
        self._still = self._dealt = None

    def picture(self) -> Picture:
        """A new frame, with new noise."""
        key = self.light, tuple(self.dice), tuple(self.cards), tuple(self.on_top)
        if self._still is None or self._still[0] != key:
            self._still = key, self._compose()
        picture = self._still[1]
        if self.palm:
            picture = picture.copy()
            self._reach_in(picture, np.array(self.palm) * self.rig.die_size)
        if self._grain is None or self._grain.level != self.light.noise:
            self._grain = surfaces.SensorNoise(self._rng, picture.shape, self.light.noise)
        picture = self._grain.added_to(picture)
        return cv2.flip(picture, 1) if self.rig.mirrored else picture

    def stance(self, each: LyingDie) -> Stance:
        centre = np.array(each.at) * self.rig.die_size
        lean = 0.6 * (centre - (self.rig.width / 2, self.rig.height / 2)) / self.rig.width - (0, self.rig.slant)
        ground = np.diag([1, np.sqrt(1 - self.rig.slant**2)])
        return Stance(centre, self.rig.die_size * np.column_stack([ground, lean]), lying(each.yaw, each.cocked))

    @cached_property
    def _hand(self) -> tuple[Array, Array, Array]:
        """What the hand lets through of the table, its own colour, and where its palm is. Drawn once, for speed."""
        palm = np.array([6, 7]) * self.rig.die_size
        on_black, on_white = (
            np.full((round(palm[1] * 5), round(palm[0] * 2), 3), level, np.uint8) for level in (0, 255)
        )
        for ground in on_black, on_white:
            draw_hand(ground, hand(), palm, self.rig.die_size)
        return cv2.subtract(on_white, on_black), on_black, palm

    def _reach_in(self, picture: Picture, at: Array) -> None:
        through, skin, palm = self._hand
        left, top = (at - palm).astype(int)
        patch = picture[max(top, 0) : max(top + len(skin), 0), max(left, 0) : max(left + skin.shape[1], 0)]
        part = np.s_[max(-top, 0) : max(-top, 0) + patch.shape[0], max(-left, 0) : max(-left, 0) + patch.shape[1]]
        if patch.size:
            lit = cv2.transform(skin[part], np.diag(self.light.gains))
            patch[:] = cv2.add(cv2.multiply(patch, through[part], scale=1 / 255), lit)

    def _compose(self) -> Picture:
        key = id(self.table_top), tuple(self.cards)
        if self._dealt is None or self._dealt[0] != key:
            self._dealt = key, self.table_top.copy()
            self._lay(self._dealt[1], self.cards, 1)
        picture = self._dealt[1].copy()
        self._drawn = {
            (each, self.light): self._drawn.get((each, self.light)) or self._draw(each) for each in self.dice
        }
        for each in self.dice:
            patch = picture[window(picture, self.stance(each).centre, 3 * self.stance(each).size)]
            patch[:] = cv2.multiply(patch, self._drawn[each, self.light][0], scale=1 / 255) if patch.size else 0
        for each in sorted(self.dice, key=lambda each: -self.stance(each).centre @ self.stance(each).view[:, 2]):
            _, rows, columns, pixels = self._drawn[each, self.light]
            picture[rows, columns] = pixels
        self._lay(picture, self.on_top, 3)
        return cv2.transform(cv2.GaussianBlur(picture, (0, 0), self.light.blur), np.diag(self.light.gains))

    def _lay(self, picture: Picture, papers: list[Paper], height: float) -> None:
        for paper in papers:
            sprite = shrink(paper.sprite, paper.width * self.rig.die_size / paper.sprite.shape[1])
            axes = np.diag([1, np.sqrt(1 - self.rig.slant**2)]) @ turn(paper.angle)
            lay(picture, sprite, np.array(paper.at) * self.rig.die_size, axes, height)

    def _draw(self, each: LyingDie) -> tuple[Array, ...]:
        """A die's shadow and pixels, kept while it lies, since casting its rays is the slow part."""
        stance, bearing = self.stance(each), self.light.bearing
        lamp = Lamp(np.array([0.5 * np.cos(bearing), 0.5 * np.sin(bearing), 0.866]), self.light.ambient)
        near = window(self.table_top, stance.centre, 3 * stance.size)
        corner = np.array([near[1].start, near[0].start])
        local = Stance(stance.centre - corner, stance.view, stance.rotation)
        shadow, patch = np.full_like(self.table_top[near], 255), self.table_top[near].copy()
        for target in shadow, patch:
            draw_shadow(target, local, lamp)
        sides = [each.die.face, *(face for face in Face if face is not each.die.face), Face.FOOTPRINTS, Face.JOURNAL]
        rows, columns, _, _ = draw_die(
            patch, local, self._materials[each.die.colour], [self.symbols[face] for face in sides], lamp
        )
        return shadow, rows + corner[1], columns + corner[0], patch[rows, columns]


def row_of(face: Face, rig: Rig, colours: tuple[Colour, ...] = tuple(Colour)) -> list[LyingDie]:
    """As a player lays them for teaching."""
    x, y = rig.extent / 2
    turned = 0.4 * list(Face).index(face)
    return [
        LyingDie(
            Die(colour, face), (x + 1.8 * (place - len(colours) / 2 + 0.5), y + 0.2 * (place % 2)), turned + 0.3 * place
        )
        for place, colour in enumerate(colours)
    ]


def scattered(rng: Generator, dice: list[Die], box: Array, avoid: list[LyingDie] | None = None) -> list[LyingDie]:
    """At free places between the two corners of `box`."""
    placed: list[LyingDie] = []
    for die in dice:
        while True:
            x, y = rng.uniform(box[0] + 1.2, box[1] - 1.2).tolist()
            if all(np.hypot(x - other.at[0], y - other.at[1]) > 1.45 for other in placed + (avoid or [])):
                break
        placed.append(LyingDie(die, (x, y), rng.uniform(0, 2 * np.pi)))
    return placed
