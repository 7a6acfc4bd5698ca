"""Random table scenes with exact labels, made in parts that are kept on disk."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_simulation.dice import Lamp, Material, Paint, Stance, draw_die, draw_shadow, lying, view_from
from mackenzie_simulation.hands import lay
from mackenzie_simulation.surfaces import any_colour, cloth, clouds, wood
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import shrink, turn

from . import artwork, clutter, glyphs, photos

SIDE = 208
PART = 1000
_PRINTED, _PACKED = 0.36, 0.16
"""The shares of scenes on a printed board, and with dice packed in rows."""
DIE = np.dtype(
    [
        ("scene", "i4"),
        ("centre", "f4", 2),
        ("size", "f4"),
        ("projection", "f4", (2, 3)),
        ("symbol", "i4"),
        ("seen", "f4"),
    ]
)
"""A die. `seen` is the share of its top face that nothing hides."""


def _table(rng: Generator, tables: list[photos.Photo]) -> Picture:
    kind = rng.random()
    if kind < 0.35:
        picture = cv2.resize(photos.bare_table(rng, tables), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    elif kind < 0.55:
        brown = np.array([rng.uniform(0.3, 0.9), rng.uniform(0.65, 0.9), 1]) * rng.uniform(70, 230)
        picture = wood(rng, SIDE, SIDE, tuple(brown), rng.uniform(0.02, 0.14))
    else:
        picture = cloth(rng, SIDE, SIDE, any_colour(rng, rng.choice([0.15, 0.9])), rng.exponential(0.025))
    if rng.random() < 0.08:
        weave = np.sin(np.arange(SIDE) / rng.uniform(1, 14)) > rng.uniform(-0.3, 0.8)
        picture = (picture * (1 - rng.uniform(0.05, 0.25) * (weave[:, None] * 1 + weave))[..., None]).astype(np.uint8)
    spin = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(picture, spin, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)


def _marbling(rng: Generator) -> Array:
    kind = rng.random()
    if kind < 0.65:
        swirl = np.sin(clouds(rng, 64, 64, rng.uniform(9, 26), rng.uniform(1, 3)) * rng.uniform(1.5, 5))
        swirl = np.tanh(rng.uniform(1, 3) * (swirl + clouds(rng, 64, 64, 16) * 0.6))
        spin = cv2.getRotationMatrix2D((32, 32), rng.uniform(0, 180), 1)
        turned = cv2.warpAffine(swirl, spin, (64, 64), borderMode=cv2.BORDER_REFLECT)
        return np.asarray(np.exp(rng.uniform(0.15, 0.85) * turned))
    if kind < 0.8:
        return 1 + rng.uniform(0.4, 1.8) * np.maximum(clouds(rng, 64, 64, 1.3) - 0.8, 0)
    return np.asarray(np.exp(rng.uniform(0.1, 0.7) * np.tanh(2 * clouds(rng, 64, 64, 20, channels=rng.choice([1, 3])))))


def ink_for(rng: Generator, paint: Paint) -> Paint:
    """One that stands out from the paint."""
    while True:
        ink = [any_colour(rng, 0.15, 190), tuple(np.array(any_colour(rng)) * 0.25), any_colour(rng)][rng.integers(3)]
        if np.abs(np.subtract(ink, paint)) @ (0.15, 0.55, 0.3) > (42 if max(paint) > 110 else 70):
            return ink


def _paint(rng: Generator, table: Picture) -> Paint:
    kind, paint = rng.random(), any_colour(rng, rng.choice([0.1, 1, 1]) ** 0.8)
    if kind < 0.35:  # Most dice are in strong colours.
        strong = np.array(paint) - min(paint) * 0.8
        return tuple(strong * rng.uniform(110, 240) / strong.max())
    if kind < 0.5:  # White and ivory.
        return tuple(rng.uniform(190, 255) * np.array([rng.uniform(0.78, 1), rng.uniform(0.95, 1), 1]))
    if kind < 0.62:  # Only its shading and its symbols tell it from the table.
        return tuple(np.clip(table.mean(axis=(0, 1)) * rng.uniform(0.85, 1.25) + rng.normal(0, 8, 3), 10, 255))
    return paint


def _inks(rng: Generator, paint: Paint) -> Array:
    """A colour for each side, and at times two on the top."""
    inks = np.array([np.full((16, 16, 3), ink_for(rng, paint)) for _ in range(3)], np.float32)
    if rng.random() < 0.3:
        inks[2, clouds(rng, 16, 16, 5)[..., 0] > 0] = ink_for(rng, paint)
    return inks


def _any_material(rng: Generator, table: Picture, wooden: bool) -> Material:
    paint = _paint(rng, table)
    material = _material(rng, paint, ink_for(rng, paint), wooden)
    return replace(material, inks=_inks(rng, paint)) if rng.random() < 0.3 else material


def _material(rng: Generator, paint: Paint, ink: Paint, wooden: bool) -> Material:
    if wooden:
        grain = 1 + rng.uniform(0, 0.04) * clouds(rng, 64, 64, 2, 8)
        shine = rng.uniform(0, 0.12), rng.uniform(4, 30)
        return Material(paint, ink, rng.uniform(0.07, 0.28), rng.uniform(0.7, 0.9), *shine, rng.uniform(0, 1), 0, grain)
    sharp = rng.random() < 0.5
    shape = (rng.uniform(0.02, 0.12), 1.0) if sharp else (rng.uniform(0.04, 0.24), rng.uniform(0.66, 0.78))
    clarity = rng.uniform(0.3, 1) * (rng.random() < 0.35)
    marbling = _marbling(rng) if rng.random() < 0.42 else None
    return Material(
        paint, ink, *shape, rng.uniform(0, 0.7), rng.uniform(30, 200), rng.uniform(0, 1.3), clarity, marbling
    )


def _view(rng: Generator, size: float) -> Array:
    tilt = np.radians(rng.uniform(0, 28) if rng.random() < 0.45 else rng.uniform(15, 52))
    # At a steep slant only "the top is the upper face" tells it from a side, and cameras stand upright.
    upright = tilt > np.radians(41) or rng.random() < 0.4
    azimuth = -np.pi / 2 + rng.normal(0, 0.5) if upright else rng.uniform(0, 7)
    return view_from(size, tilt, azimuth, rng.uniform(0, 1 if tilt < 0.6 else 0.5))


def _packed(rng: Generator, picture: Picture, view: Array) -> list[tuple[Array, float]]:
    """Places in rows and columns, at times with the walls of a box between them."""
    yaw, gap = rng.uniform(0, 2 * np.pi), 1.01 + 0.3 * rng.random() ** 1.5
    first = np.linalg.solve(view[:, :2], rng.uniform(SIDE / 3, SIDE * 2 / 3, 2))
    cells = np.argwhere(np.ones(rng.integers(2, 6, 2)))
    places = first + gap * (cells - cells.mean(axis=0)) @ turn(yaw).T
    if rng.random() < 0.5:
        floor, square = np.array(any_colour(rng), float), np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * gap / 2
        walls = [((place + square @ turn(yaw).T) @ view[:, :2].T).astype(np.int32) for place in places]
        cv2.fillPoly(picture, walls, tuple(floor * rng.uniform(0.4, 0.9)))
        cv2.polylines(picture, walls, True, tuple(floor), int(rng.integers(2, 6)), cv2.LINE_AA)
    play = (gap - 1) / 5
    return [(at + rng.normal(0, play, 2), yaw + rng.integers(4) * np.pi / 2 + rng.normal(0, play)) for at in places]


def _scattered(rng: Generator, view: Array) -> list[tuple[Array, float]]:
    """Places that never overlap on the table, and often touch."""
    places: list[tuple[Array, float]] = []
    for _ in range(rng.choice([1, 4, 8, 12, 16])):
        place, yaw = np.linalg.solve(view[:, :2], rng.uniform(4, SIDE - 4, 2)), rng.uniform(0, 2 * np.pi)
        if places and rng.random() < 0.55:
            beside, along = places[rng.integers(len(places))]
            twist = rng.normal(0, rng.choice([0.04, 0.08, 0.4]))  # Face to face, or with a corner.
            step = rng.uniform(1.0, 1.1) + 0.25 * abs(np.sin(2 * twist)), rng.normal(0, 0.25)
            place = beside + turn(along + rng.integers(4) * np.pi / 2) @ step
            yaw = along + rng.integers(4) * np.pi / 2 + twist
        gaps = [(np.linalg.norm(place - other), abs(np.sin(2 * (yaw - angle)))) for other, angle in places]
        if all(gap > 1 + 0.25 * askew for gap, askew in gaps):
            places.append((place, yaw))
    return places


def _stances(rng: Generator, view: Array, places: list[tuple[Array, float]]) -> list[Stance]:
    stances = [Stance(view[:, :2] @ place, view * rng.uniform(0.96, 1.04), lying(yaw)) for place, yaw in places]
    inside = [stance for stance in stances if (stance.centre > 0).all() and (stance.centre < SIDE - 1).all()]
    return sorted(inside, key=lambda stance: -stance.centre @ view[:, 2])


def _photograph(rng: Generator, picture: Picture, size: float) -> Picture:
    """What light and a cheap camera do to a scene."""
    light = rng.normal(0, 0.04, 3) + rng.normal(0, 0.12) * np.array([-1, 0, 1]) + rng.uniform(-0.6, 0.2)
    shade = np.exp(light, dtype=np.float32) * (1 + 0.06 * clouds(rng, SIDE, SIDE, 120))
    if rng.random() < 0.2:
        shade *= 1 - rng.uniform(0.1, 0.25) * np.tanh(rng.uniform(1, 8) * clouds(rng, SIDE, SIDE, 110))
    seen = cv2.GaussianBlur(picture * shade, (0, 0), rng.uniform(0.3, 0.4 + size / rng.choice([45, 45, 30])))
    if rng.random() < 0.2:  # A cheap lens in back light.
        seen += rng.uniform(0.1, 0.4) * (rng.uniform(90, 200) - seen)
    if rng.random() < 0.4:
        seen += rng.uniform(0.3, 1.5) * (seen - cv2.GaussianBlur(seen, (0, 0), 1.3))
    seen += rng.exponential(rng.choice([2.5, 2.5, 2.5, 6])) * clouds(
        rng, SIDE, SIDE, rng.choice([1, 1.6]), channels=rng.choice([1, 3])
    )
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 98))]
    packed = cv2.imencode(".jpg", np.clip(seen, 0, 255).astype(np.uint8), quality)[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def scene(
    rng: Generator, number: int, tables: list[photos.Photo], art: artwork.Artwork
) -> tuple[Array, list[tuple[object, ...]]]:
    """A picture whose fourth channel is the ink on top faces, and its rows of `DIE`."""
    size = rng.uniform(25, 44)
    view = _view(rng, size)
    ground = view[:, :2] / size
    picture = artwork.board(rng, art, SIDE, size, ground) if rng.random() < _PRINTED else _table(rng, tables)
    if rng.random() < 0.55:
        clutter.scatter(rng, art, picture, size, ground)
    height, bearing = rng.uniform(0.35, 1.4), rng.uniform(0, 7)
    towards = np.array([np.cos(bearing) * np.cos(height), np.sin(bearing) * np.cos(height), np.sin(height)])
    lamp = Lamp(towards, 0.04 + 0.86 * rng.random() ** 1.6, 0.02 + 0.23 * rng.random() ** 2, rng.uniform(0.25, 0.85))
    packed = rng.random() < _PACKED
    stances = _stances(rng, view, _packed(rng, picture, view) if packed else _scattered(rng, view))
    one_set = (
        _any_material(rng, picture, wooden=rng.random() < 0.5) if rng.random() < (0.7 if packed else 0.2) else None
    )
    for stance in stances:
        draw_shadow(picture, stance, lamp)
    if stances and rng.random() < 0.15:  # The shadow of a die that is not there.
        stances.pop(rng.integers(len(stances)))
    owner, inked = np.full((SIDE, SIDE), -1), np.zeros((SIDE, SIDE), np.uint8)
    drawn = []
    for index, stance in enumerate(stances):
        family = rng.choice(["icons", "drawings", "letters", "numerals", "pips"], p=[0.38, 0.28, 0.11, 0.11, 0.12])
        symbols = [glyphs.pick(rng, family) for _ in range(4)]
        faces = [glyphs.face(rng, symbol) for symbol in symbols]
        material = one_set or _any_material(
            rng, picture, wooden=rng.random() < (0.15 if family in ("numerals", "pips") else 0.6)
        )
        rows, columns, on_top, ink = draw_die(picture, stance, material, [faces[i] for i in (0, 1, 2, 2, 3, 3)], lamp)
        owner[rows, columns], inked[rows, columns] = np.where(on_top, index, -1), 255 * ink * on_top
        drawn.append((symbols[0], on_top.sum(), stance))
    if rng.random() < 0.25:
        owner[clutter.reach_in(rng, art, picture, size)] = -1
    dice: list[tuple[object, ...]] = []
    for index, (symbol, area, stance) in enumerate(drawn):
        within = np.clip(np.minimum(stance.top, SIDE - 1 - stance.top) / size + 0.5, 0, 1).prod()
        seen = within * (owner == index).sum() / max(area, 1)
        dice.append((number, stance.centre, stance.size, stance.projection, symbol, seen))
    return np.dstack([_photograph(rng, picture, size), inked]), dice


def print_scene(rng: Generator, tables: list[photos.Photo], art: artwork.Artwork) -> Picture:
    """A picture without dice: whole cards as small as a die, or print from near by, which may be dark."""
    if rng.random() < 0.35:
        picture = _table(rng, tables)
        for _ in range(rng.integers(3, 10)):
            width, height = 96, int(96 * rng.uniform(1.3, 1.6))
            card = (artwork.pip_card if rng.random() < 0.4 else artwork.framed)(rng, art, width, height)
            card = shrink(card, rng.uniform(20, 50) / width)
            angle = rng.uniform(0, 7) if rng.random() < 0.5 else rng.normal(0, 0.1)
            lay(picture, card, rng.uniform(20, SIDE - 20, 2), turn(angle), rng.uniform(0, 0.8))
    else:
        picture = artwork.board(rng, art, SIDE, rng.uniform(25, 44), np.eye(2) * rng.choice([1, 1, 1.5, 2.2]))
        picture = (255 * (picture / 255) ** rng.choice([1, 1, 2, 3.5])).astype(np.uint8)
    return _photograph(rng, picture, 35)


def make_part(folder: Path, tables: Path, clip_art: Path, seed: int, part: int) -> None:
    labels = folder / f"dice-{part:03}.npy"
    if labels.exists():
        return
    rng = np.random.default_rng([seed, part])
    made = [scene(rng, part * PART + index, photos.load(tables), artwork.load(clip_art)) for index in range(PART)]
    np.save(folder / f"scenes-{part:03}.npy", np.stack([picture for picture, _ in made]))
    np.save(labels, np.array([die for _, dice in made for die in dice], DIE))


class Scenes:
    """The parts on disk, as one collection."""

    def __init__(self, folder: Path, parts: int) -> None:
        self._parts = [np.load(folder / f"scenes-{part:03}.npy", mmap_mode="r") for part in range(parts)]
        self.dice = np.concatenate([np.load(folder / f"dice-{part:03}.npy") for part in range(parts)])
        self._starts = np.searchsorted(self.dice["scene"], np.arange(len(self) + 1))

    def __len__(self) -> int:
        return len(self._parts) * PART

    def picture(self, number: int) -> Array:
        return np.asarray(self._parts[number // PART][number % PART])

    def dice_in(self, number: int) -> Array:
        return self.dice[self._starts[number] : self._starts[number + 1]]
