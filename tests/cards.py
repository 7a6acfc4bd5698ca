"""The simulation's cards, and what makes them hard to read: sleeves, coins, coasters, busy mats and glare."""

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_simulation.cards import HEIGHT, WIDTH, deck, printed
from mackenzie_simulation.surfaces import any_colour, clouds, shaded
from mackenzie_vision.arrays import Array

__all__ = ["coaster", "coin", "deck", "printed", "printed_mat", "sleeved", "with_glare"]

_INK = (35, 40, 50)


def sleeved(sprite: Array, colour: tuple[float, float, float]) -> Array:
    """In a sleeve with a coloured back, which shows around the card and lays a haze over it."""
    hazy = cv2.convertScaleAbs(sprite[..., :3], alpha=0.88, beta=22)
    return _opaque(cv2.copyMakeBorder(hazy, 14, 5, 6, 6, cv2.BORDER_CONSTANT, value=colour))


def coin(metal: tuple[int, int, int] = (70, 150, 190)) -> Array:
    sprite, relief = np.zeros((100, 100, 4), np.uint8), [0.65 * part for part in metal]
    sprite[..., :3] = metal
    cv2.circle(sprite, (50, 50), 49, (*metal, 255), -1, cv2.LINE_AA)
    cv2.circle(sprite, (50, 50), 43, (*relief, 255), 2, cv2.LINE_AA)
    return cv2.putText(sprite, "20", (22, 64), cv2.FONT_HERSHEY_SIMPLEX, 1.4, (*relief, 255), 3, cv2.LINE_AA)


def coaster() -> Array:
    """Printed, and of a card's shape, but no card."""
    face = np.full((HEIGHT, WIDTH, 3), (150, 200, 225), np.uint8)
    cv2.circle(face, (120, 130), 85, (40, 40, 150), 12, cv2.LINE_AA)
    cv2.putText(face, "ALE", (62, 150), cv2.FONT_HERSHEY_SIMPLEX, 2, _INK, 6, cv2.LINE_AA)
    return _opaque(cv2.putText(face, "since 1804", (30, 280), cv2.FONT_HERSHEY_SIMPLEX, 1, _INK, 2, cv2.LINE_AA))


def printed_mat(rng: Generator, width: int, height: int) -> Array:
    """A play mat, busy with lines, rings and words."""
    mat = shaded(any_colour(rng, 0.5, 80), 0.2 * clouds(rng, width, height, 90, channels=3))
    for _ in range(width * height // 9000):
        start, end = (rng.integers(0, (width, height)).tolist() for _ in range(2))
        colour, kind = any_colour(rng), rng.integers(4)
        if kind == 0:
            cv2.line(mat, start, end, colour, 2, cv2.LINE_AA)
        elif kind == 1:
            cv2.circle(mat, start, int(rng.integers(10, 70)), colour, 3, cv2.LINE_AA)
        else:
            cv2.putText(
                mat, "Missouri"[rng.integers(5) :], start, cv2.FONT_HERSHEY_SIMPLEX, 0.8, colour, 2, cv2.LINE_AA
            )
    return mat


def with_glare(picture: Array, centre: Array, radius: float, strength: float) -> Array:
    """A lamp's reflection, which adds `strength` grey levels in its middle."""
    y, x = np.ogrid[: picture.shape[0], : picture.shape[1]]
    glow = strength * np.exp(-((x - centre[0]) ** 2 + (y - centre[1]) ** 2) / radius**2)
    return np.asarray(np.clip(picture + glow[..., None], 0, 255).astype(np.uint8))


def _opaque(face: Array) -> Array:
    return cv2.cvtColor(face, cv2.COLOR_BGR2BGRA)
