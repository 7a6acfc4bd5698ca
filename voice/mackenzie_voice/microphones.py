"""Where sound comes from: a file, or a stream that a device or a browser feeds."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from mackenzie_voice.sounds import RATE, RATES, Converter, Samples, SoundFile

FAULT_DELAY = 3.0
"""Seconds without sound until a fault is named."""
MUTED_AFTER = 6.0
"""Seconds of perfect silence. Even a quiet room gives some hiss."""
_LONGEST_BACKLOG = 30.0
_LONGEST_FILE = 3 * 60 * 60
_MOMENT = 0.1


class MicrophoneFault(StrEnum):
    NO_LIBRARY = "no library"
    MISSING = "missing"
    BUSY = "busy"
    FORBIDDEN = "forbidden"
    MUTED = "muted"
    LOST = "lost"
    NO_PAGE = "no page"
    PAGE_FORBIDDEN = "page forbidden"


@dataclass(frozen=True)
class AudioChunk:
    samples: Samples
    during_playback: bool = False
    """The program itself was speaking."""


class Microphone(Protocol):
    name: str
    live: bool
    """A live microphone runs on by itself, and a file waits to be read."""
    ended: bool
    fault: MicrophoneFault | None
    is_playing_back: Callable[[], bool]
    """Whoever listens sets it."""

    @property
    def backlog(self) -> float:
        """Seconds of live sound that wait to be read."""

    def read(self) -> AudioChunk | None:
        """None if there is nothing within a moment."""

    def close(self) -> None: ...


class FileMicrophone:
    live, backlog = False, 0.0

    def __init__(self, path: Path) -> None:
        self.name, self.ended = str(path), False
        self.fault: MicrophoneFault | None = None
        self.is_playing_back: Callable[[], bool] = lambda: False
        self._pieces = SoundFile(path, _LONGEST_FILE).pieces(_MOMENT)

    def read(self) -> AudioChunk | None:
        samples = next(self._pieces, None)
        self.ended = samples is None
        return None if samples is None else AudioChunk(samples)

    def close(self) -> None:
        self.ended = True


class StreamMicrophone:
    """`delay` is how long sound takes to arrive, and so how long the program's own voice goes on arriving."""

    live = True

    def __init__(self, name: str = "phone", delay: float = 0.3, clock: Callable[[], float] = time.monotonic) -> None:
        self.name, self.ended = name, False
        self.fault: MicrophoneFault | None = None
        self.is_playing_back: Callable[[], bool] = lambda: False
        self.silent_fault = MicrophoneFault.NO_PAGE
        """What it means when nothing is fed. The feeder may know better."""
        self.is_drained = False
        """The reader has dealt with everything."""
        self._delay, self._clock = delay, clock
        self._news = threading.Condition()
        self._pieces: deque[tuple[NDArray[Any], int, bool]] = deque()
        self._backlog = 0.0
        self._converter: Converter | None = None
        self._fed = self._sounded = clock()
        self._drowned = -np.inf

    @property
    def backlog(self) -> float:
        return self._backlog

    def feed(self, samples: NDArray[Any], rate: int) -> None:
        """From any thread. `samples` are 16-bit, or from -1 to 1."""
        if rate not in RATES:
            raise ValueError(f"{rate} samples a second cannot be heard")
        with self._news:
            now = self._clock()
            if samples.any() or now - self._fed > FAULT_DELAY:
                self._sounded = now
            self._fed = now
            if self.is_playing_back():
                self._drowned = now
            self._pieces.append((samples, rate, now - self._drowned <= self._delay))
            self._backlog += len(samples) / rate
            while self._backlog > _LONGEST_BACKLOG:
                self._take()
            self.is_drained = False
            self._news.notify()

    def read(self) -> AudioChunk | None:
        with self._news:
            self.is_drained = not self._pieces
            self._news.wait_for(lambda: self._pieces, _MOMENT)
            now = self._clock()
            is_muted = self._fed - self._sounded > MUTED_AFTER
            self.fault = (
                self.silent_fault if now - self._fed > FAULT_DELAY else MicrophoneFault.MUTED if is_muted else None
            )
            if not self._pieces:
                # Silence in place of a gap lets a phrase end that was cut off.
                return AudioChunk(np.zeros(int(_MOMENT * RATE), np.float32)) if self.fault else None
            samples, rate, during_playback = self._take()
        if self._converter is None or self._converter.rate != rate:
            self._converter = Converter(rate)
        return AudioChunk(self._converter(samples), during_playback)

    def close(self) -> None:
        """It can be used again."""
        with self._news:
            self._pieces.clear()
            self._backlog, self._fed = 0, self._clock()

    def _take(self) -> tuple[NDArray[Any], int, bool]:
        samples, rate, during_playback = self._pieces.popleft()
        self._backlog -= len(samples) / rate
        return samples, rate, during_playback


def first_fault(microphone: Microphone) -> MicrophoneFault | None:
    """Listens until there is any sound at all, or a fault, and closes the microphone."""
    with closing(microphone):
        while not (microphone.fault or microphone.ended):
            piece = microphone.read()
            if piece and piece.samples.any():
                return None
        return microphone.fault or MicrophoneFault.MUTED
