"""Turns labelled pictures into samples, and one unlabelled picture into a new light for them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np

from mackenzie_calibration.errors import RelightError, SheetError
from mackenzie_calibration.sheets import Label
from mackenzie_vision import colours, pictures
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.finding import Find, find_at, find_dice
from mackenzie_vision.reader import Reader
from mackenzie_vision.reference import RELIT, TAUGHT, Reference, Sample

MAX_SAMPLES = 600
_MOST_COLOURS = 8


def teach(sheet: Iterable[tuple[Path, list[Label]]]) -> Reference:
    samples: list[Sample] = []
    for path, labels in sheet:
        samples += samples_from(pictures.load(path), labels, path.name)
        if len(samples) > MAX_SAMPLES:
            raise SheetError(f"a profile takes at most {MAX_SAMPLES} labelled dice")
    if not any(sample.face for sample in samples):
        raise SheetError("the sheet labels no face, so there is nothing to learn")
    return Reference(samples)


def samples_from(picture: Picture, labels: list[Label], name: str = "") -> list[Sample]:
    """Each is cut where the finder puts it, as the dice that it is compared with will be."""
    wanted = [label for label in labels if label.face or label.colour]
    finds = find_dice(picture, max(float(np.median([label.size for label in wanted])), 20)) if wanted else []
    samples = []
    for label in wanted:
        centre = np.array([label.x, label.y])
        inside = (centre >= 0).all() and (centre < picture.shape[1::-1]).all()
        near: list[Find] = [find for find in finds if np.hypot(*(find.centre - centre)) < 0.6 * label.size]
        find = near[0] if near else find_at(picture, [(centre, label.size)])[0] if inside else None
        if find is None or find.pose.solid < 0.02:
            raise SheetError(f"line {label.line} of the sheet: there is no die at {label.x:g}, {label.y:g} in {name}")
        samples.append(replace(Sample.of(find, picture), colour=label.colour, face=label.face))
    return samples


def relight(reference: Reference, picture: Picture, only: list[Array] | None = None) -> Reference:
    """The picture, or `only` these places in it, has one die of each colour, or of three colours at least."""
    taught = Reference([sample for sample in reference.samples if sample.origin == TAUGHT])
    dice = [
        die for die in Reader(taught).read(picture).dice if die.familiar and die.study and die.study.pose.whole > 0.5
    ]
    dice = [die for die in dice if only is None or any(np.hypot(*(die.centre - at)) < die.size / 2 for at in only)]
    studies = [die.study for die in dice if die.study]
    palette = taught.palette
    names: list[str | None] = [None] * len(studies)
    least, most = (min(3, len(palette.names)), min(len(palette.names), _MOST_COLOURS)) if palette else (1, MAX_SAMPLES)
    if not least <= len(studies) <= most:
        raise RelightError(f"{len(studies)} readable dice are in the picture, but it needs one of each colour")
    if palette:
        names = list(_one_of_each(palette, [each.swatch for each in studies]))
    relit = [replace(each.sample, colour=name, origin=RELIT) for each, name in zip(studies, names, strict=True)]
    # What a correction said about a colour held for the old light only.
    kept = [
        each if each.origin == TAUGHT else replace(each, colour=None)
        for each in reference.samples
        if each.origin != RELIT
    ]
    return Reference(kept + relit)


def _one_of_each(palette: colours.Palette, swatches: list[colours.Swatch]) -> list[str]:
    trial = colours.try_lights(palette, swatches)
    fit, prior = trial.fit, trial.prior
    orders = np.array(list(permutations(range(min(len(palette.names), _MOST_COLOURS)), len(swatches))))
    by_light = sum(fit[:, die, orders[:, die]] for die in range(len(swatches))) + prior[:, None] / 2
    ranked = np.argsort(-by_light.max(axis=0))
    best, scores = orders[ranked[0]], by_light.max(axis=0)[ranked]
    worst = fit[by_light[:, ranked[0]].argmax(), np.arange(len(best)), best].min()
    if worst < -9 or (len(scores) > 1 and scores[0] - scores[1] < 2):
        raise RelightError("the dice in the picture do not look like one of each taught colour")
    return [palette.names[row] for row in best]
