"""Reads what OpenCV has opened."""

import time
from collections.abc import Generator
from functools import partial

import cv2
import numpy as np

from mackenzie_vision.sources.live import START_LIMIT, Shot

READ_TIMEOUT = 3.0
"""Seconds until FFmpeg gives up a read. It then hands over the old frames that it still holds, which are not wanted."""
_LONGEST_GAP = READ_TIMEOUT - 0.5
_MOST_FAILURES = 15
"""In a row. A busy or unplugged camera fails each read at once, and so is not waited for."""


def captured(capture: cv2.VideoCapture) -> Generator[Shot, None, None]:
    """A failed read is not the end: macOS gives one up after a second, and FFmpeg while it lacks a key frame."""
    failures, deadline = 0, time.monotonic() + START_LIMIT
    while capture.isOpened() and failures < _MOST_FAILURES:
        read, picture = capture.read()
        if time.monotonic() > deadline:
            return
        if read:
            yield partial(np.asarray, picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR))
            failures, deadline = 0, time.monotonic() + _LONGEST_GAP
        else:
            failures += 1
