"""Reads what OpenCV has opened."""

import time
from collections.abc import Generator
from functools import partial

import cv2
import numpy as np

from mackenzie_vision.sources.live import SILENCE, START_LIMIT, Shot

_MOST_FAILURES = 15
"""In a row. A busy or unplugged camera fails each read at once, and so is not waited for."""


def captured(capture: cv2.VideoCapture) -> Generator[Shot, None, None]:
    """A failed read is not the end: macOS gives one up after a second, and FFmpeg while it lacks a key frame."""
    failures, deadline = 0, time.monotonic() + START_LIMIT
    while capture.isOpened():
        read, picture = capture.read()
        if read:
            yield partial(np.asarray, picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR))
            failures, deadline = 0, time.monotonic() + SILENCE
            continue
        failures += 1
        if failures >= _MOST_FAILURES or time.monotonic() >= deadline:
            return
