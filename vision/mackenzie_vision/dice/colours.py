"""Tells the dice's colours in a light that may not be a taught one.

All dice in a picture share one light. Each die suggests a light for each colour that it might be, and the table
suggests one more. The suggestions are weighed by how well they explain all the dice, so a die is sure only if no
likely light makes it another colour.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import permutations

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.dice.palettes import (
    AXES,
    CONTRAST_SPREAD,
    FLOOR,
    PAINT_SPREAD,
    Palette,
    Swatch,
    light_between,
    shading,
    table_distance,
)

_TABLE_SPREAD = np.array([0.09, 0.045, 0.025])
_LIGHT_SPREAD = np.array([0.35, 0.17, 0.04])
_SHEEN = np.array([-6500, -5000, -3500, -1800, 0, 2000, 4500, 8000])
"""A lamp's sheen on the top adds the same to every channel's square. The taught dice may have had more of it."""
_GLARE = np.array([14000, 24000, 38000])
"""So much sheen washes out the symbol too, and makes any paint pale."""
_GLOSS = np.concatenate([_SHEEN, _GLARE])
_GLOSS_PRIOR = np.concatenate([-((_SHEEN / np.where(_SHEEN > 0, 3300, 4300)) ** 2), np.full(len(_GLARE), -4.0)])
_OTHER_TABLE = 5.0
"""How much less likely, as a log, a light is that the table does not bear out."""
_OTHER_DICE = 8.0
_UNTAUGHT_COLOUR = -9.0
"""The log chance of a colour that was never taught, on the scale of `_log_density`."""
_PALETTES_TRIED, _DICE_ASKED, _LIGHTS_KEPT = 2, 6, 12
_COLOURS_FOR_LAMP = 3


@dataclass(frozen=True)
class Expected:
    """These dice were thrown together, and are most likely one of each of these colours."""

    dice: Sequence[int]
    colours: Sequence[str]


@dataclass(frozen=True)
class Judgement:
    chances: list[dict[str, float]]
    """For each die, the chance of each colour. What is missing from 1 is the chance of a colour never taught."""
    glare: list[bool]
    new_light: bool
    """The light or the table is unlike every known one."""


@dataclass(frozen=True)
class LightTrial:
    """Some lights, and how each one explains the picture."""

    prior: Array
    evidence: Array
    """For each light, the log prior, and the log posterior given the dice."""
    known: Array
    """For each light, whether it and the table are the palette's own."""
    fit: Array
    """Lights × dice × colours, as log chances."""
    glare: Array
    """Lights × dice × colours: whether it takes glare to fit."""
    misfit: Array
    """Lights × dice × channels: what the best colour leaves unexplained."""


def _totals(fit: Array) -> Array:
    """For each light and die, the chance that it has any colour at all."""
    return np.asarray(np.exp(fit).sum(axis=2) + np.exp(_UNTAUGHT_COLOUR))


def judge(
    palettes: list[Palette], swatches: list[Swatch], witnesses: Array, expected: Expected | None = None
) -> Judgement:
    """The colour of each swatch. `witnesses` says for each whether it has a say in the light."""
    trial, trust, names = try_lights(palettes, swatches, witnesses), 1.0, palettes[0].names
    if trial.evidence.max() < -_OTHER_DICE:
        # Perhaps these dice have other inks than the taught ones. Then the paint gives a guess, but never a sure one.
        plain = [replace(palette, contrasts=palette.contrasts * 0) for palette in palettes]
        inkless = try_lights(plain, [replace(each, contrast=0) for each in swatches], witnesses)
        if inkless.evidence.max() > trial.evidence.max() + 2 + 2 * witnesses.sum():
            trial, trust = inkless, 0.8
    weights = np.exp(trial.evidence - trial.evidence.max())
    chances = np.exp(trial.fit) / _totals(trial.fit)[..., None]
    if expected and set(expected.colours) <= set(names):
        weights, chances = _expecting(weights, chances, expected.dice, [names.index(each) for each in expected.colours])
    weights /= weights.sum()
    by_colour = trust * np.einsum("l,ldc->dc", weights, chances)
    glare = np.einsum("l,ldc->d", weights, chances * trial.glare) > 1 / 2
    new_light = bool(weights @ trial.known < weights @ ~trial.known)
    return Judgement([dict(zip(names, row, strict=True)) for row in by_colour.tolist()], glare.tolist(), new_light)


def _expecting(weights: Array, chances: Array, dice: Sequence[int], colours: list[int]) -> tuple[Array, Array]:
    """Favours each way of giving these dice one of those colours apiece, and the lights in which they fit."""
    orders = list(permutations(colours))
    odds = thresholds.EXPECTED_THROW / (1 - thresholds.EXPECTED_THROW) * chances.shape[2] ** len(dice) / len(orders)
    favoured, total = chances[:, dice].copy(), np.ones(len(weights))
    for order in orders:
        extra = odds * chances[:, dice, order].prod(axis=1)
        favoured[:, range(len(dice)), order] += extra[:, None]
        total += extra
    chances = chances.copy()
    chances[:, dice] = favoured / total[:, None, None]
    return weights * total, chances


def try_lights(palettes: list[Palette], swatches: list[Swatch], witnesses: Array) -> LightTrial:
    """Tries lights around the known ones in which the table looked most as it does now."""
    ground = np.median(np.array([swatch.ground for swatch in swatches])[witnesses], axis=0)
    nearest = sorted(palettes, key=lambda palette: table_distance(ground, palette.ground))[:_PALETTES_TRIED]
    trials = [_try_around(palette, swatches, witnesses, ground) for palette in nearest]
    return LightTrial(*(np.concatenate([getattr(trial, part.name) for trial in trials]) for part in fields(LightTrial)))


def _log_density(differences: Array, spread: Array) -> Array:
    """A log density with heavy tails, 0 at no difference."""
    scaled = differences @ (AXES / spread).astype(differences.dtype)
    return np.asarray(-5 * np.log1p(np.einsum("...c,...c->...", scaled, scaled) / 7))


def _ink_fit(palette: Palette, swatches: list[Swatch]) -> Array:
    """Dice × colours × gloss: how well the symbol's contrast suits each."""
    paints = palette.paints.mean(axis=1)[:, None]
    inks, glare = paints * np.exp(palette.contrasts[:, None]), np.isin(_GLOSS, _GLARE) * _GLOSS
    taught = np.log((inks**2 + glare) / (paints**2 + glare)) / 2
    seen = np.array([swatch.contrast for swatch in swatches])[:, None, None]
    fit = -2.5 * np.log1p(((seen - taught) / (CONTRAST_SPREAD + 0.25 * np.abs(taught))) ** 2 / 4)
    fit -= 5 * np.clip((np.abs(taught) / 2 - np.abs(seen)) / 0.25, 0, 1)  # Only glare washes a symbol out.
    return np.asarray(fit - 8 * np.clip(-seen * taught / 0.12, 0, 1))  # No light turns dark ink into pale ink.


def _try_around(palette: Palette, swatches: list[Swatch], witnesses: Array, ground: Array) -> LightTrial:
    paints = np.array([swatch.paint + 1 for swatch in swatches])
    shades = shading(np.array([swatch.ground for swatch in swatches]), ground)
    by_table = np.log((ground + 5) / (palette.ground + 5))
    table_prior = _log_density(by_table, _LIGHT_SPREAD * (1, 1.3, 1.5))
    surface_fit = (_ink_fit(palette, swatches) + _GLOSS_PRIOR).astype(np.float32)
    # Sheen has the lamp's colour, which the brightest paints give away if there are enough of them.
    lamp = palette.paints.max(axis=0 if len(palette.names) >= _COLOURS_FOR_LAMP else None) / 220
    squares = palette.paints[:, None] ** 2
    glossy = np.sqrt(np.maximum(squares + _GLOSS[:, None] * lamp**2, 0.1 * squares), dtype=np.float32)
    spread = np.maximum(PAINT_SPREAD, (palette.unevenness, 0, 0))
    seen = (paints[:, None, None] + FLOOR).astype(np.float32)

    def trial(tried: Array) -> LightTrial:
        same = _log_density(tried - by_table, _TABLE_SPREAD) + table_prior
        other = _log_density(tried, _LIGHT_SPREAD) - _OTHER_TABLE
        known = (same > other) & (np.abs(tried @ AXES) < thresholds.NEW_LIGHT).all(axis=1)
        gains = np.exp(tried[:, None] + shades, dtype=np.float32)[:, :, None, None]
        misfits = np.log(seen / (np.minimum(glossy * gains, 255) + FLOOR))
        fit = _log_density(misfits, spread) + surface_fit
        best = fit.reshape(*fit.shape[:2], -1).argmax(axis=2)[..., None, None]
        misfit = np.take_along_axis(misfits.reshape(*fit.shape[:2], -1, 3), best, axis=2)[:, :, 0]
        glare = fit.argmax(axis=3) >= len(_SHEEN)
        prior, fit = np.logaddexp(same, other), fit.max(axis=3).astype(float)
        return LightTrial(prior, prior + np.log(_totals(fit)) @ witnesses, known, fit, glare, misfit)

    asked = np.flatnonzero(witnesses)[:_DICE_ASKED]
    by_dice = light_between(paints[asked, None], palette.paints)[0] - shades[asked, None]
    tried = np.vstack([by_table, by_dice.reshape(-1, 3), (by_dice.reshape(-1, 3) + by_table) / 2])
    for _ in range(2):  # The best ones move towards what their dice leave unexplained.
        rough = trial(tried)
        best = np.argsort(-rough.evidence)[:_LIGHTS_KEPT]
        weights = (witnesses / (1 + np.exp(-6 - rough.fit[best].max(axis=2))))[..., None]
        tried = tried[best] + (weights * rough.misfit[best]).sum(axis=1) / (weights.sum(axis=1) + 0.3)
    return trial(np.vstack([by_table, tried]))
