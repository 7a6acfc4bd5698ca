"""Turns labelled pictures into samples, and one unlabelled picture into a new light for them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np

from mackenzie_calibration.errors import RelightError, SheetError
from mackenzie_calibration.sheets import Label
from mackenzie_vision import pictures, thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.dice import colours
from mackenzie_vision.dice.detection import Detection, detect_at, find_dice
from mackenzie_vision.dice.palettes import Palette, Swatch
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.dice.reference import RELIT, Reference, Sample

MAX_SAMPLES = 600
_MOST_COLOURS = 8
_TRACE_OF_A_DIE = 0.02
"""The pose network's chance of a die that will do where a label says that there is one."""


def teach(
    sheet: Iterable[tuple[Path, list[Label]]], warn: Callable[[SheetError], object] = lambda fault: None
) -> Reference:
    """Labels at which there is no die are left out with a warning, unless that loses a whole face or colour."""
    samples: list[Sample] = []
    missed: list[tuple[Label, SheetError]] = []
    for path, labels in sheet:
        found = samples_at(pictures.load(path), labels)
        samples += [sample for sample in found.values() if sample]
        missed += [(label, _no_die(label, path)) for label, sample in found.items() if sample is None]
        if len(samples) > MAX_SAMPLES:
            raise SheetError("a profile takes at most {count} labelled dice", count=MAX_SAMPLES)
    for label, fault in missed:
        if label.face and all(sample.face != label.face for sample in samples):
            raise SheetError("{fault}, and no other die shows the face {name}", fault=fault, name=label.face)
        if label.colour and all(sample.colour != label.colour for sample in samples):
            raise SheetError("{fault}, and no other die shows the colour {name}", fault=fault, name=label.colour)
    for _, fault in missed:
        warn(SheetError("{fault}, so it is left out", fault=fault))
    if not any(sample.face for sample in samples):
        raise SheetError("the sheet labels no face, so there is nothing to learn")
    return Reference(samples)


def _no_die(label: Label, path: Path) -> SheetError:
    place = f"{label.x:g}, {label.y:g}"
    return SheetError(
        "line {line} of the sheet: there is no die at {place} in {picture}",
        line=label.line,
        place=place,
        picture=path.name,
    )


def samples_from(picture: Picture, labels: list[Label]) -> list[Sample]:
    return [sample for sample in samples_at(picture, labels).values() if sample]


def samples_at(picture: Picture, labels: list[Label]) -> dict[Label, Sample | None]:
    """A sample for each label, or None. It is cut where the finder puts it, as the dice to be read will be."""
    wanted = [label for label in labels if label.face or label.colour]
    detections = find_dice(picture, max(float(np.median([label.size for label in wanted])), 20)) if wanted else []
    samples: dict[Label, Sample | None] = dict.fromkeys(wanted)
    for label in wanted:
        centre = np.array([label.x, label.y])
        inside = (centre >= 0).all() and (centre < picture.shape[1::-1]).all()
        reach = thresholds.SAME_PLACE * label.size
        near: list[Detection] = [
            detection for detection in detections if np.hypot(*(detection.centre - centre)) < reach
        ]
        detection = near[0] if near else detect_at(picture, [(centre, label.size)])[0] if inside else None
        if detection and detection.pose.solid > _TRACE_OF_A_DIE:
            samples[label] = replace(Sample.of(detection, picture), colour=label.colour, face=label.face)
    return samples


def relight(reference: Reference, picture: Picture, only: list[Array] | None = None) -> Reference:
    """The picture, or `only` these places in it, has one die of each colour, or of three colours at least."""
    kept = [sample for sample in reference.samples if sample.origin != RELIT]
    known = Reference(kept)
    dice = [die for die in Reader(known).read(picture).dice if die.familiar and die.solid]
    dice = [die for die in dice if only is None or any(np.hypot(*(die.centre - at)) < die.size / 2 for at in only)]
    analyses = [die.analysis for die in dice if die.analysis and die.analysis.pose.whole > thresholds.WHOLE]
    names: list[str | None] = [None] * len(analyses)
    taught = len(known.palettes[0].names) if known.palettes else 0
    least, most = (min(3, taught), min(taught, _MOST_COLOURS)) if taught else (1, MAX_SAMPLES)
    if not least <= len(analyses) <= most:
        raise RelightError(
            "{count} readable dice are in the picture, but it needs one of each colour", count=len(analyses)
        )
    if taught:
        names = list(_one_of_each(known.palettes, [each.swatch for each in analyses]))
    relit = [replace(each.sample, colour=name, origin=RELIT) for each, name in zip(analyses, names, strict=True)]
    return Reference(kept + relit)


def _one_of_each(palettes: list[Palette], swatches: list[Swatch]) -> list[str]:
    palette, trial = palettes[0], colours.try_lights(palettes, swatches, np.full(len(swatches), True))
    fit, prior = trial.fit, trial.prior
    orders = np.array(list(permutations(range(min(len(palette.names), _MOST_COLOURS)), len(swatches))))
    by_light = sum(fit[:, die, orders[:, die]] for die in range(len(swatches))) + prior[:, None] / 2
    ranked = np.argsort(-by_light.max(axis=0))
    best, scores = orders[ranked[0]], by_light.max(axis=0)[ranked]
    worst = fit[by_light[:, ranked[0]].argmax(), np.arange(len(best)), best].min()
    if worst < -9 or (len(scores) > 1 and scores[0] - scores[1] < 2):
        raise RelightError("the dice in the picture do not look like one of each taught colour")
    return [palette.names[row] for row in best]
