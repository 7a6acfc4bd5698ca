"""Finds the dice in a picture, and how each one's top face lies."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import cv2
import numpy as np

from mackenzie_models import networks
from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import (
    CROP_CENTRE,
    CROP_EDGE,
    FACE_SIDE,
    FACE_SPAN,
    FINDER_EDGE,
    FINDER_STRIDE,
    POSE_SIDE,
    POSE_SPAN,
    cut,
    shrink,
    turn,
    warp,
)

_STRIP_PIXELS, _OVERLAP = 500_000, 32
_EXTRA_SHRINK = 1.08
"""The finder does as well on dice this much smaller than it was trained for, in less time."""


@dataclass(frozen=True, eq=False)
class Pose:
    """How a die lies in its crop."""

    crop: Picture
    top: Array
    axes: Array
    """2×2: takes a unit square to the top face, apart from its angle."""
    lean: Array
    """Where an upright edge points in the picture, in edges. It is zero straight below the camera."""
    rotation: complex
    """Points at four times the top's angle, and is short where the angle cannot be told."""
    solid: float
    """The chance that this is a die at all."""
    whole: float
    """The chance that nothing hides its top."""

    @property
    def maybe_solid(self) -> bool:
        """Whether it is worth comparing. Only a symbol that is all in view can rescue a doubtful detection."""
        return self.plainly_solid or (self.solid > thresholds.MAYBE_SOLID and self.whole > thresholds.WHOLE)

    @property
    def likely_solid(self) -> bool:
        return self.solid > thresholds.LIKELY_SOLID

    @property
    def plainly_solid(self) -> bool:
        return self.solid > thresholds.PLAINLY_SOLID

    @property
    def plainly_a_die(self) -> bool:
        return self.plainly_solid and self.whole > thresholds.WHOLE

    @property
    def edge(self) -> float:
        return float(np.trace(self.axes) + np.hypot(self.axes[0, 0] - self.axes[1, 1], 2 * self.axes[0, 1])) / 2

    @property
    def body(self) -> Array:
        return np.asarray(self.top - self.lean * self.edge / 2)

    @cached_property
    def level_face(self) -> Picture:
        return self.face()

    def face(self, angle: float = 0.0) -> Picture:
        """The top as seen from straight above with its edges level, then turned by `angle`."""
        return warp(
            self.crop, self.top, self.axes @ turn(float(np.angle(self.rotation)) / 4 + angle) * FACE_SPAN, FACE_SIDE
        )


@dataclass(frozen=True, eq=False)
class Detection:
    pose: Pose
    centre: Array
    """The centre of the top face, in the picture's pixels."""
    size: float

    @property
    def body(self) -> Array:
        """The centre of the whole die."""
        return np.asarray(self.centre - self.pose.lean * self.size / 2)


def estimate_poses(crops: list[Picture], quickly: bool = False) -> list[Pose]:
    """The pose of the die in each crop. A second, mirrored look from the first one's centre evens out its errors."""
    poses = _estimate(crops, [(CROP_CENTRE, CROP_EDGE)] * len(crops), mirror=False)
    likely = [index for index, pose in enumerate(poses) if pose.maybe_solid and not quickly]
    guesses = [(poses[index].body, poses[index].edge) for index in likely]
    for index, again in zip(likely, _estimate([crops[index] for index in likely], guesses, mirror=True), strict=True):
        first = poses[index]
        parts = "top", "axes", "lean", "rotation", "solid", "whole"
        poses[index] = replace(first, **{part: (getattr(first, part) + getattr(again, part)) / 2 for part in parts})
    return poses


def _estimate(crops: list[Picture], guesses: list[tuple[Array, float]], mirror: bool) -> list[Pose]:
    if not crops:
        return []
    flip = np.diag([-1.0 if mirror else 1.0, 1.0])
    views = [
        warp(crop, at, flip * edge * POSE_SPAN, POSE_SIDE) for crop, (at, edge) in zip(crops, guesses, strict=True)
    ]
    (outputs,) = networks.run("pose", np.stack(views))
    chances = 1 / (1 + np.exp(-np.clip(outputs[:, :2], -20, 20)))
    poses = []
    for crop, (at, edge), output, (solid, whole) in zip(crops, guesses, outputs, chances.tolist(), strict=True):
        axes = flip @ (output[[4, 5, 5, 6]].reshape(2, 2) + np.eye(2)) @ flip
        rotation = complex(output[9], flip[0, 0] * output[10])
        top, lean = at + flip @ output[2:4] * edge, flip @ output[7:9]
        poses.append(Pose(crop, top, axes * edge, lean, rotation, solid, whole))
    return poses


def search(
    picture: Picture, size: float | None, convincing: Callable[[list[Detection]], list[Detection]]
) -> list[Detection]:
    """The dice at the first size where some are `convincing`, beginning with the given one.

    Failing that, those at the first size where something is certainly a die, whatever it shows. Failing that too,
    the doubtful ones of the given size, which a taught symbol may yet rescue.
    """
    certain: list[Detection] = []
    doubtful: list[Detection] = []
    for guess in ([] if size is None else [size]) + _other_sizes(picture, size):
        detections = find_dice(picture, guess)
        if (good := convincing(detections)) and not same_size(measured := median(each.size for each in good), guess):
            good = convincing(detections := find_dice(picture, measured))
        if good:
            return detections
        if not certain and any(each.pose.solid > thresholds.CERTAINLY_SOLID for each in plainly_dice(detections)):
            certain = detections
        if guess == size:
            doubtful = [each for each in detections if not each.pose.plainly_solid and same_size(each.size, guess)]
    return certain or doubtful


def same_size(one: float, other: float) -> bool:
    return max(one / other, other / one) < thresholds.SAME_SIZE


def _other_sizes(picture: Picture, size: float | None) -> list[float]:
    """Every other die size that a picture could hold, the cheapest to search first."""
    doublings = int(np.log2(max(min(picture.shape[:2]) / 3 / thresholds.SMALLEST_DIE, 1)))
    sizes = [thresholds.SMALLEST_DIE * 1.1 * 2**step for step in range(doublings, -1, -1)]
    return [each for each in sizes if size is None or not same_size(each, size)]


def plainly_dice(detections: list[Detection]) -> list[Detection]:
    return [detection for detection in detections if detection.pose.plainly_a_die]


def find_dice(picture: Picture, size: float) -> list[Detection]:
    """What may be dice with an edge of roughly `size` pixels, from two thirds of that to half as much again."""
    return distinct(detect_at(picture, propose(picture, size)))


def distinct(detections: list[Detection]) -> list[Detection]:
    """Non-maximum suppression: the detections that may be dice, and of several in one place the best."""
    ranked = [each for each in detections if each.pose.maybe_solid]
    ranked.sort(key=lambda each: each.pose.solid + each.pose.whole, reverse=True)
    centres, free, kept = np.array([each.centre for each in ranked]), np.full(len(ranked), True), []
    for index, each in enumerate(ranked):
        if free[index]:
            kept.append(each)
            free &= np.hypot(*(centres - each.centre).T) > thresholds.SAME_PLACE * each.size
    return sorted(kept, key=lambda each: tuple(each.centre))


def detect_at(picture: Picture, places: list[tuple[Array, float]]) -> list[Detection]:
    """Whatever lies at each centre, taken for a die of about that size."""
    return detect_in_crops([(cut(picture, centre, edge), centre, edge) for centre, edge in places])


def detect_in_crops(crops: list[tuple[Picture, Array, float]], quickly: bool = False) -> list[Detection]:
    """A detection for each crop, which comes with the centre and size that it was cut for."""
    poses = estimate_poses([crop for crop, _, _ in crops], quickly)
    return [
        Detection(pose, centre + (pose.top - CROP_CENTRE) * edge / CROP_EDGE, float(pose.edge * edge / CROP_EDGE))
        for pose, (_, centre, edge) in zip(poses, crops, strict=True)
    ]


def propose(picture: Picture, size: float) -> list[tuple[Array, float]]:
    """The finder's centres and sizes, the likeliest first."""
    size *= _EXTRA_SHRINK
    small = shrink(picture, FINDER_EDGE / size)
    scale = np.array(small.shape[1::-1]) / picture.shape[1::-1]
    brightest = int(np.partition(small[::7, ::7], -3, axis=None)[-3])
    if brightest < thresholds.DIM:
        small = cv2.convertScaleAbs(small, alpha=thresholds.DIM / max(brightest, 30))
    maps = _maps(small)
    heat = maps[0]
    rows, columns = np.nonzero((heat > thresholds.PROPOSED) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    proposals = []
    for index in np.argsort(-heat[rows, columns]):
        _, right, down, growth = maps[:, rows[index], columns[index]]
        centre = (np.array([columns[index] + right, rows[index] + down]) * FINDER_STRIDE + 0.5) / scale - 0.5
        centre = np.clip(centre, 0, np.array(picture.shape[1::-1]) - 1)
        proposals.append((centre, size * float(np.exp(np.clip(growth, -0.7, 0.7)))))
    return proposals


def _maps(small: Picture) -> Array:
    """Runs the finder on overlapping strips, so that a large picture needs little memory."""
    small = cv2.copyMakeBorder(small, 0, -small.shape[0] % 8, 0, -small.shape[1] % 8, cv2.BORDER_REPLICATE)
    strips, rows = [], max(_STRIP_PIXELS // small.shape[1] // 8 * 8, _OVERLAP)
    for top in range(0, len(small), rows):
        above = min(top, _OVERLAP)
        (output,) = networks.run("finder", small[None, top - above : top + rows + _OVERLAP])
        strips.append(output[0, :, above // FINDER_STRIDE : (above + rows) // FINDER_STRIDE])
    return np.concatenate(strips, axis=1)
