"""Reads frames from an OpenCV VideoCapture, be it a webcam or an FFmpeg stream."""

import time
from collections.abc import Generator
from functools import partial

import cv2
import numpy as np

from mackenzie_vision.sources.live import START_LIMIT, LazyPicture

READ_TIMEOUT = 3.0
"""Seconds until FFmpeg gives up a read. It then hands over the old frames that it still holds, which are not wanted."""
_LONGEST_GAP = READ_TIMEOUT - 0.5
_MAX_FAILURES_IN_A_ROW = 15
"""A busy or unplugged camera fails each read at once, so this is reached long before the deadline."""


def captured(capture: cv2.VideoCapture) -> Generator[LazyPicture, None, None]:
    """Yields frames. A failed read is retried: macOS gives one up after a second, and FFmpeg before a key frame."""
    failures, deadline = 0, time.monotonic() + START_LIMIT
    while capture.isOpened() and failures < _MAX_FAILURES_IN_A_ROW:
        read, picture = capture.read()
        if time.monotonic() > deadline:
            return
        if read:
            yield partial(np.asarray, picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR))
            failures, deadline = 0, time.monotonic() + _LONGEST_GAP
        else:
            failures += 1
