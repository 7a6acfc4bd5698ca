"""Table tops, and the noise that they are made from."""

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_simulation.dice import Paint
from mackenzie_vision.arrays import Array, Picture


def clouds(rng: Generator, width: int, height: int, grain: float, stretch: float = 1.0, channels: int = 1) -> Array:
    """Smooth noise of about unit spread, with blobs `grain` pixels high and `stretch` times as wide."""
    coarse = rng.standard_normal((int(height / grain) + 2, int(width / grain / stretch) + 2, channels), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC).reshape(height, width, channels)


def any_colour(rng: Generator, saturation: float = 1.0, darkest: float = 25) -> Paint:
    hsv = np.array([[[rng.uniform(0, 180), rng.uniform(0, 255 * saturation), rng.uniform(darkest, 250)]]], np.uint8)
    blue, green, red = cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0].tolist()
    return blue, green, red


def shaded(colour: Paint, shade: Array) -> Picture:
    return np.asarray(np.clip(np.array(colour, np.float32) * (1 + shade), 0, 255).astype(np.uint8))


def cloth(rng: Generator, width: int, height: int, colour: Paint, roughness: float = 0.02) -> Picture:
    weave = clouds(rng, width, height, rng.uniform(1.2, 5))
    return shaded(colour, roughness * weave + 0.02 * clouds(rng, width, height, 90))


def wood(rng: Generator, width: int, height: int, colour: Paint, figure: float = 0.07) -> Picture:
    rings = np.arange(height, dtype=np.float32)[:, None, None] / rng.uniform(2, 9)
    rings = np.sin(rings + rng.uniform(1, 4) * clouds(rng, width, height, 40, 4))
    return shaded(colour, figure * (0.7 * rings + 0.6 * clouds(rng, width, height, 2, 25)))


class SensorNoise:
    """New noise for every frame, cut from one long strip because drawing it anew would be slow.

    Each frame's rows are cut at another spacing. Noise that was only shifted would look like a moving camera.
    """

    _SPACINGS = 499

    def __init__(self, rng: Generator, shape: tuple[int, ...], level: float) -> None:
        self.level = level
        length = (shape[0] + 1) * (shape[1] + self._SPACINGS)
        self._strip = (level * rng.standard_normal((length, 3), np.float32)).round().astype(np.int8)
        self._frames = 0

    def added_to(self, picture: Picture) -> Picture:
        self._frames += 1
        height, width = picture.shape[:2]
        spacing = width + self._frames * 37 % self._SPACINGS
        rows = self._strip[spacing - width :][: height * spacing].reshape(height, spacing, 3)
        return cv2.add(picture, rows[:, :width], dtype=cv2.CV_8U)
