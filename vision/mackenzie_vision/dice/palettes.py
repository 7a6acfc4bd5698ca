"""The taught colours as they look in one light, and in the several lights that a profile has seen."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture, middle
from mackenzie_vision.crops import warp

AXES = np.array([[1, 1, 1], [-1.5, 0, 1.5], [-0.5, 1, -0.5]]).T / 3
"""Directions in log (blue, green, red): brighter, warmer, greener. Spreads are along these."""
PAINT_SPREAD = np.array([0.07, 0.035, 0.025])
CONTRAST_SPREAD = 0.25
FLOOR = 25.0
"""Added before the log: a dark channel is mostly noise and gloss."""
_SHADE_SHARE = 0.62
"""The rest of a table's unevenness is its own sheen and grain, which the dice do not share."""
_BESIDE_THE_DIE = 4
_RING = np.hypot(*(np.mgrid[:20, :20] - 9.5)) > _BESIDE_THE_DIE


@dataclass(frozen=True)
class Swatch:
    paint: Array
    ground: Array
    """The table around the die."""
    contrast: float
    """The log of how much brighter the ink is than the paint."""


@dataclass(frozen=True)
class Palette:
    """A row for each colour, as it would be on `ground`."""

    names: tuple[str, ...]
    paints: Array
    contrasts: Array
    ground: Array
    unevenness: float
    """How much, as a log, the brightness of one colour's dice varies. Pearl and marble vary far more than paint."""


Named = list[tuple[str, Swatch]]


def ground_around(picture: Picture, centre: Array, size: float) -> Array:
    """The lit table near a die. Other dice are left out by their hue, and shadows by their darkness."""
    pixels = warp(picture, centre, np.eye(2) * size * 5, 40)
    pixels = cv2.resize(pixels, _RING.shape)[_RING] + 1.0
    values = np.log(pixels + FLOOR / 2) @ AXES
    oddness = np.abs(values[:, 1:] - middle(values[:, 1:])).sum(axis=1)
    usual = np.argsort(oddness)[: len(pixels) * 2 // 3]
    lit = usual[np.argsort(values[usual, 0])[len(usual) * 2 // 5 : len(usual) * 9 // 10]]
    return np.asarray(pixels[lit].mean(axis=0))


def shading(grounds: Array, ground: Array) -> Array:
    """The log of how much more light falls on each place. Where the surface is another one, it cannot be told."""
    difference = np.log(grounds / ground) @ AXES
    leeway = np.array([0.16, 0.08]) * (1 + 2 * np.abs(difference[:, :1]))  # Sheen also washes out the table's hue.
    same_surface = np.exp(-((difference[:, 1:] / leeway) ** 4).sum(axis=1))
    return np.asarray(_SHADE_SHARE * np.clip(difference[:, :1], -0.8, 0.8) * same_surface[:, None])


def light_between(seen: Array, taught: Array) -> tuple[Array, Array]:
    """The log gain from one paint to the other, and the trust in each channel of it.

    A dark channel says little about the light, so there the brighter ones speak for it.
    """
    ratios = np.log(seen / taught)
    trust = np.minimum(seen / seen.max(axis=-1, keepdims=True), taught / taught.max(axis=-1, keepdims=True)) ** 2
    level = (ratios * trust).sum(axis=-1, keepdims=True) / trust.sum(axis=-1, keepdims=True)
    return level + trust * (ratios - level), trust


def table_distance(ground: Array, other: Array) -> float:
    """Up to 1, the two are one table in one light."""
    return float(np.abs(np.log((ground + FLOOR / 2) / (other + FLOOR / 2)) @ AXES / thresholds.SAME_LIGHT).max())


def by_light(dice: Named) -> list[Named]:
    """Parts dice from many pictures by the look of the table around them. The light with most colours is first."""
    lights: list[Named] = []
    for name, swatch in dice:
        grounds = [np.median([each.ground for _, each in light], axis=0) for light in lights]
        distances = [table_distance(swatch.ground, ground) for ground in grounds]
        if distances and min(distances) <= 1:
            lights[int(np.argmin(distances))].append((name, swatch))
        else:
            lights.append([(name, swatch)])
    return sorted(lights, key=lambda light: (len({name for name, _ in light}), len(light)), reverse=True)


def palettes_of(lights: list[Named]) -> list[Palette]:
    """A palette for each light. Colours that were not seen in it are carried over from the other lights."""
    seen = [_palette_of(light) for light in lights]
    if not seen:
        return []
    everything = seen[0]
    for palette in seen[1:]:
        everything = _with_new_colours(everything, palette)
    return [everything, *(_relit(everything, palette) for palette in seen[1:])]


def distances(palette: Palette) -> Array:
    """The distance between each two colours, in units of the spread that one colour shows."""
    logs = np.log(palette.paints + FLOOR) @ AXES / PAINT_SPREAD
    points = np.column_stack([logs, palette.contrasts / CONTRAST_SPREAD])
    return np.asarray(np.linalg.norm(points[:, None] - points, axis=2))


def _palette_of(dice: Named) -> Palette:
    grounds = np.array([swatch.ground for _, swatch in dice])
    ground = np.median(grounds, axis=0)
    paints = np.array([swatch.paint + 1 for _, swatch in dice]) / np.exp(shading(grounds, ground))
    contrasts = np.array([swatch.contrast for _, swatch in dice])
    members = {name: np.array([other == name for other, _ in dice]) for name, _ in dice}
    paint, contrast = ([np.median(each[member], axis=0) for member in members.values()] for each in (paints, contrasts))
    brightness = np.log(paints + FLOOR).mean(axis=1)
    squares = sum(brightness[member].var() * member.sum() for member in members.values())
    unevenness = float(np.sqrt(squares / (len(dice) - len(members) + 1)))
    return Palette(tuple(members), np.array(paint), np.array(contrast), ground, unevenness)


def _gain(taught: Palette, seen: Palette) -> Array:
    """The gain of each channel from the taught light to the seen one, by the colours that both have."""
    shared = [name for name in seen.names if name in taught.names]
    if not shared:
        return np.ones(3)
    new, old = (palette.paints[[palette.names.index(name) for name in shared]] for palette in (seen, taught))
    lights, trust = light_between(new, old)
    return np.asarray(np.exp(np.average(lights, axis=0, weights=trust * np.minimum(new, old))))


def _with_new_colours(taught: Palette, seen: Palette) -> Palette:
    new = [row for row, name in enumerate(seen.names) if name not in taught.names]
    return replace(
        taught,
        names=(*taught.names, *(seen.names[row] for row in new)),
        paints=np.vstack([taught.paints, seen.paints[new] / _gain(taught, seen)]),
        contrasts=np.append(taught.contrasts, seen.contrasts[new]),
    )


def _relit(taught: Palette, seen: Palette) -> Palette:
    rows = [taught.names.index(name) for name in seen.names]
    paints, contrasts = np.minimum(taught.paints * _gain(taught, seen), 255), taught.contrasts.copy()
    # One die is a noisy witness, so the taught colour keeps a say. Not about ink of the other kind, though.
    paints[rows] += 0.65 * (seen.paints - paints[rows])
    contrasts[rows] += np.where(contrasts[rows] * seen.contrasts < 0, 1, 0.4) * (seen.contrasts - contrasts[rows])
    return Palette(taught.names, paints, contrasts, seen.ground, taught.unevenness)
