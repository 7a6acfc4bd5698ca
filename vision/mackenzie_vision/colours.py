"""Tells the dice's colours in a light that may not be the taught one.

All dice in a picture share one light. Each die suggests a light for each colour that it might be, and the table
suggests one more. The suggestions are weighed by how well they explain all the dice, so a die is sure only if no
likely light makes it another colour.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import warp

# Directions in log (blue, green, red): brighter, warmer, greener. Spreads below are along these.
_AXES = np.array([[1, 1, 1], [-1.5, 0, 1.5], [-0.5, 1, -0.5]]).T / 3
_PAINT_SPREAD = np.array([0.07, 0.035, 0.025])
_TABLE_SPREAD = np.array([0.09, 0.045, 0.025])
_LIGHT_SPREAD = np.array([0.35, 0.17, 0.04])
_CONTRAST_SPREAD = 0.25
_GLOSS = np.array([-6500, -5000, -3500, -1800, 0, 2000, 4500, 8000])
"""A lamp's sheen on the top adds the same to every channel's square. The taught dice may have had more of it."""
_GLOSS_PRIOR = -((_GLOSS / np.where(_GLOSS > 0, 3300, 4300)) ** 2)
_SHADE_SHARE = 0.62
"""The rest of a table's unevenness is its own sheen and grain, which the dice do not share."""
_OTHER_TABLE = 5.0
"""How much less likely, as a log, a light is that the table does not bear out."""
_OTHER_DICE = 8.0
_STRANGER = -9.0
"""The log chance of a colour that was never taught, on the scale of `_closeness`."""
_FLOOR = 25.0
"""Added before the log: a dark channel is mostly noise and gloss."""
_RING = np.hypot(*(np.mgrid[:20, :20] - 9.5)) > 4


@dataclass(frozen=True)
class Swatch:
    paint: Array
    ground: Array
    """The table around the die."""
    contrast: float


@dataclass(frozen=True)
class Palette:
    """A row for each taught look of a colour, as it would be on `ground`."""

    names: tuple[str, ...]
    paints: Array
    contrasts: Array
    ground: Array


@dataclass(frozen=True)
class Judgement:
    chances: list[dict[str, float]]
    """For each die. What is missing from 1 is the chance of a colour never taught."""
    lights: Array
    """For each die, the log of how much brighter each channel is than in the palette."""
    same_table: bool

    @property
    def too_changed(self) -> bool:
        return bool((np.abs(np.median(self.lights @ _AXES, axis=0)) > (1.0, 0.45, 0.16)).any())


def ground_around(picture: Picture, centre: Array, size: float) -> Array:
    """The lit table near a die. Other dice are left out by their hue, and shadows by their darkness."""
    pixels = warp(picture, centre, np.eye(2) * size * 5, 40)
    pixels = cv2.resize(pixels, _RING.shape)[_RING] + 1.0
    values = np.log(pixels + _FLOOR / 2) @ _AXES
    oddness = np.abs(values[:, 1:] - np.median(values[:, 1:], axis=0)).sum(axis=1)
    usual = np.argsort(oddness)[: len(pixels) * 2 // 3]
    lit = usual[np.argsort(values[usual, 0])[len(usual) * 2 // 5 : len(usual) * 9 // 10]]
    return np.asarray(pixels[lit].mean(axis=0))


def shading(grounds: Array, ground: Array) -> Array:
    """The log of how much more light falls on each place. Where the surface is another one, it cannot be told."""
    difference = np.log(grounds / ground) @ _AXES
    leeway = np.array([0.16, 0.08]) * (1 + 2 * np.abs(difference[:, :1]))  # Sheen also washes out the table's hue.
    same_surface = np.exp(-((difference[:, 1:] / leeway) ** 4).sum(axis=1))
    return np.asarray(_SHADE_SHARE * np.clip(difference[:, :1], -0.8, 0.8) * same_surface[:, None])


def palette_of(names: list[str], swatches: list[Swatch]) -> Palette:
    grounds = np.array([swatch.ground for swatch in swatches])
    ground = np.median(grounds, axis=0)
    paints = np.array([swatch.paint + 1 for swatch in swatches]) / np.exp(shading(grounds, ground))
    contrasts = np.array([swatch.contrast for swatch in swatches])
    members = {name: np.array(names) == name for name in names}
    paint, contrast = ([np.median(each[member], axis=0) for member in members.values()] for each in (paints, contrasts))
    return Palette(tuple(members), np.array(paint), np.array(contrast), ground)


def relit(taught: Palette, seen: Palette) -> Palette:
    """The taught colours in the light that some of them were seen in."""
    rows = [taught.names.index(name) for name in seen.names]
    weights = np.minimum(seen.paints, taught.paints[rows]) ** 2
    light = np.average(np.log(seen.paints / taught.paints[rows]), axis=0, weights=weights)
    paints, contrasts = np.minimum(taught.paints * np.exp(light), 255), taught.contrasts.copy()
    # One die is a noisy witness, so the taught colour keeps a say.
    paints[rows] += 0.65 * (seen.paints - paints[rows])
    contrasts[rows] += 0.4 * (seen.contrasts - contrasts[rows])
    return Palette(taught.names, paints, contrasts, seen.ground)


def extended(palette: Palette, name: str, paint: Array, contrast: float) -> Palette:
    """With one more look of a colour, unless the palette has one much like it."""
    paints, contrasts = np.vstack([palette.paints, paint]), np.append(palette.contrasts, contrast)
    longer = Palette((*palette.names, name), paints, contrasts, palette.ground)
    return longer if distances(longer)[-1, :-1].min() > 2 else palette


def distances(palette: Palette) -> Array:
    """Between each two rows, in units of the spread that one colour shows."""
    logs = np.log(palette.paints + _FLOOR) @ _AXES / _PAINT_SPREAD
    points = np.column_stack([logs, palette.contrasts / _CONTRAST_SPREAD])
    return np.asarray(np.linalg.norm(points[:, None] - points, axis=2))


def _closeness(differences: Array, spread: Array) -> Array:
    """A log density with heavy tails, 0 at no difference."""
    return np.asarray(-5 * np.log1p(((differences @ _AXES / spread) ** 2).sum(axis=-1) / 7))


@dataclass(frozen=True)
class Trial:
    """Some lights, and how each one explains the picture."""

    lights: Array
    """Lights × dice × channels, with each die's shading."""
    prior: Array
    same_table: Array
    fit: Array
    """Lights × dice × the palette's rows, as log chances."""
    misfit: Array
    """Lights × dice × channels: what the best row leaves unexplained."""

    @property
    def totals(self) -> Array:
        return np.asarray(np.exp(self.fit).sum(axis=2) + np.exp(_STRANGER))

    @property
    def evidence(self) -> Array:
        return np.asarray(self.prior + np.log(self.totals).sum(axis=1))


def try_lights(palette: Palette, swatches: list[Swatch]) -> Trial:
    paints, grounds = (
        np.array([swatch.paint + 1 for swatch in swatches]),
        np.array([swatch.ground for swatch in swatches]),
    )
    ground = np.median(grounds, axis=0)
    shades = shading(grounds, ground)
    by_table = np.log((ground + 5) / (palette.ground + 5))
    table_prior = _closeness(by_table, _LIGHT_SPREAD * (1, 1.3, 1.5))
    contrasts = np.array([[swatch.contrast] for swatch in swatches])
    ink_fit = -2.5 * np.log1p(
        ((contrasts - palette.contrasts) / (_CONTRAST_SPREAD + 0.25 * np.abs(palette.contrasts))) ** 2 / 4
    )
    ink_fit -= 8 * np.clip(-contrasts * palette.contrasts / 0.12, 0, 1)  # No light turns dark ink into pale ink.
    # Sheen has the lamp's colour, which the brightest paints give away if there are enough of them.
    lamp = palette.paints.max(axis=0 if len(palette.names) >= 3 else None) / 220
    squares = palette.paints[:, None] ** 2
    glossy = np.sqrt(np.maximum(squares + _GLOSS[:, None] * lamp**2, 0.1 * squares))

    def trial(tried: Array) -> Trial:
        same = _closeness(tried - by_table, _TABLE_SPREAD) + table_prior
        prior = np.logaddexp(same, _closeness(tried, _LIGHT_SPREAD) - _OTHER_TABLE)
        lights = tried[:, None] + shades
        expected = np.minimum(glossy.astype(np.float32) * np.exp(lights, dtype=np.float32)[:, :, None, None], 255)
        misfits = np.log((paints[:, None, None] + _FLOOR).astype(np.float32) / (expected + _FLOOR))
        fit = _closeness(misfits, _PAINT_SPREAD) + _GLOSS_PRIOR + ink_fit[..., None]
        best = fit.reshape(*fit.shape[:2], -1).argmax(axis=2)[..., None, None]
        misfit = np.take_along_axis(misfits.reshape(*fit.shape[:2], -1, 3), best, axis=2)[:, :, 0]
        return Trial(lights, prior, np.exp(same - prior), fit.max(axis=3), misfit)

    # A dark channel says little about the light, so there the brighter ones speak for it.
    ratios = np.log(paints[:6, None] / palette.paints) - shades[:6, None]
    trust = (
        np.minimum(
            paints[:6, None] / paints[:6].max(axis=1)[:, None, None],
            palette.paints / palette.paints.max(axis=1)[:, None],
        )
    ) ** 2
    level = (ratios * trust).sum(axis=2, keepdims=True) / trust.sum(axis=2, keepdims=True)
    by_dice = (level + trust * (ratios - level)).reshape(-1, 3)
    tried = np.vstack([by_table, by_dice, (by_dice + by_table) / 2])
    for kept in 14, 14:  # The best ones move towards what their dice leave unexplained.
        rough = trial(tried)
        best = np.argsort(-rough.evidence)[:kept]
        weights = 1 / (1 + np.exp(-6 - rough.fit[best].max(axis=2)))[..., None]
        tried = tried[best] + (weights * rough.misfit[best]).sum(axis=1) / (weights.sum(axis=1) + 0.3)
    return trial(np.vstack([by_table, tried]))


def judge(palette: Palette, swatches: list[Swatch]) -> Judgement:
    trial, trust = try_lights(palette, swatches), 1.0
    if trial.evidence.max() < -_OTHER_DICE:
        # Perhaps these dice have other inks than the taught ones. Then the paint gives a guess, but never a sure one.
        inkless = try_lights(
            replace(palette, contrasts=palette.contrasts * 0), [replace(each, contrast=0) for each in swatches]
        )
        if inkless.evidence.max() > trial.evidence.max() + 2 + 2 * len(swatches):
            trial, trust = inkless, 0.8
    weights = np.exp(trial.evidence - trial.evidence.max())
    weights /= weights.sum()
    by_row = trust * np.einsum("l,ldr->dr", weights, np.exp(trial.fit) / trial.totals[..., None])
    names = np.array(palette.names)
    chances = [{name: float(row[names == name].sum()) for name in palette.names} for row in by_row]
    return Judgement(chances, np.einsum("l,ldc->dc", weights, trial.lights), bool(weights @ trial.same_table > 0.3))
