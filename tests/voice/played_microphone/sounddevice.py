"""Stands in for the sounddevice library: one microphone, which plays $PLAYED_SOUND over and over in real time.

It writes the moment of its start beside that file.
"""

import os
import threading
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

RATE = 48_000
_DEVICE = {"name": "Played", "index": 0, "max_input_channels": 1, "default_samplerate": RATE}


class PortAudioError(Exception): ...


def _initialize() -> None: ...


def _terminate() -> None: ...


def query_devices(kind: str | None = None) -> object:
    return _DEVICE if kind else [_DEVICE]


class InputStream:
    def __init__(self, blocksize: int, callback: Callable[[Any], None], **options: object) -> None:
        self._blocksize, self._callback, self._closed = blocksize, callback, threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._play, daemon=True).start()

    def close(self, ignore_errors: bool) -> None:
        self._closed.set()

    def _play(self) -> None:
        path = Path(os.environ["PLAYED_SOUND"])
        samples, start = np.load(path, mmap_mode="r"), time.monotonic()
        path.with_suffix(".start").write_text(str(start))
        for count, first in enumerate(cycle(range(0, len(samples) - self._blocksize, self._blocksize)), 1):
            if self._closed.wait(max(0, start + count * self._blocksize / RATE - time.monotonic())):
                return
            self._callback(samples[first : first + self._blocksize, None])
