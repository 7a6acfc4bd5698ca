"""Tells which taught symbol a top face shows."""

from dataclasses import dataclass

import cv2
import numpy as np

from mackenzie_models import networks
from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture, middle
from mackenzie_vision.crops import FACE_SIDE, turn, warp
from mackenzie_vision.dice.detection import Pose

ANGLES = np.linspace(0, 2 * np.pi, 36, endpoint=False)
_OVERLAP_WEIGHT = 0.4
_WHOLE_TOP, _INNER_TOP = 0.5, 0.38
"""Radii: of where ink can be, and of where the paint is flat."""
_USUAL_OVERLAP = 0.8
_RADII = np.hypot(*(np.mgrid[:FACE_SIDE, :FACE_SIDE] - (FACE_SIDE - 1) / 2)) / FACE_SIDE
_MIDDLE = (_RADII < _WHOLE_TOP).astype(np.float32)


@dataclass(frozen=True)
class Symbol:
    """What the network makes of a top face."""

    vectors: Array
    """A unit vector for each angle: one for a die being read, all of `ANGLES` for a taught one."""
    ink: Array
    """For each pixel of the face, the chance that it is ink."""


def describe(faces: list[Picture]) -> list[Symbol]:
    if not faces:
        return []
    vectors, logits = networks.run("symbol", np.stack(faces))
    inks = _MIDDLE / (1 + np.exp(-np.clip(logits, -20, 20)))
    return [Symbol(vector[None], ink) for vector, ink in zip(vectors, inks, strict=True)]


def describe_all_round(pose: Pose) -> Array:
    return np.concatenate([symbol.vectors for symbol in describe([pose.face(angle) for angle in ANGLES])])


@dataclass(frozen=True)
class FaceMatch:
    face: str
    likeness: float
    lead: float
    """How much more it is like this face than like the next best."""

    @property
    def familiar(self) -> bool:
        return self.likeness >= thresholds.FAMILIAR

    @property
    def plain(self) -> bool:
        return self.likeness >= thresholds.TWIN and self.lead >= 2 * thresholds.LEAD

    @property
    def confidence(self) -> float:
        spare = min(self.likeness - thresholds.FAMILIAR, self.lead - thresholds.LEAD)
        return float(1 / (1 + np.exp(-25 * spare - 2)))


class TaughtSymbols:
    """Taught symbols, each with the name of its face."""

    def __init__(self, examples: list[tuple[str, Symbol]]) -> None:
        self.examples = examples
        self._vectors = np.stack([symbol.vectors for _, symbol in examples])
        self._members = {face: np.flatnonzero([name == face for name, _ in examples]) for face, _ in examples}

    def match(self, seen: Symbol) -> FaceMatch:
        by_angle = self._vectors @ seen.vectors[0]
        best = by_angle.max(axis=1)
        ranked = sorted(self._members.items(), key=lambda item: -best[item[1]].max())
        scores = []
        for face, members in ranked[:3]:
            nearest = members[best[members].argmax()]
            in_doubt = best[nearest] > max(best.max() - thresholds.CONTENDER, thresholds.FAMILIAR / 2)
            angle = ANGLES[by_angle[nearest].argmax()]
            second = overlap(seen, self.examples[nearest][1], angle) if in_doubt else _USUAL_OVERLAP
            scores.append((float((1 - _OVERLAP_WEIGHT) * best[nearest] + _OVERLAP_WEIGHT * second), face))
        (likeness, face), (second, _), *_ = sorted([*scores, (-1.0, "")], reverse=True)
        return FaceMatch(face, likeness, likeness - second)


def overlap(seen: Symbol, taught: Symbol, angle: float) -> float:
    """How well the ink of the two lies on top of each other: a second opinion that knows no training symbol."""
    turned = warp(taught.ink, np.full(2, (FACE_SIDE - 1) / 2), turn(angle) * (FACE_SIDE + 6), FACE_SIDE + 6)
    soft = [cv2.GaussianBlur(ink, (0, 0), 0.9) for ink in (turned, seen.ink)]
    return float(cv2.matchTemplate(soft[0], soft[1], cv2.TM_CCOEFF_NORMED).max())


def paint_and_contrast(face: Picture, ink: Array) -> tuple[Array, float]:
    """The colour of the top beside its symbol, and the log of how much brighter the ink is."""
    inner = _RADII < _INNER_TOP
    nearness = cv2.GaussianBlur(ink, (0, 0), 1.2)[inner]
    pixels, by_ink = face[inner], np.argsort(nearness)
    paint = middle(pixels[by_ink[: len(by_ink) // 3]]).astype(float)
    inked = pixels[by_ink[-20:]]
    return paint, float(np.log((inked.mean() + 10) / (paint.mean() + 10)))
