"""Where audio comes from: a file, or a stream that a device or a browser feeds."""

import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mackenzie_voice.sounds import RATE, RATES, Resampler, Samples, read_chunks

FAULT_DELAY = 3.0
"""Seconds without any audio until a fault is reported."""
STARTS_WITHIN = 10.0
"""The same for the first audio. A Bluetooth headset takes seconds to switch over, and a browser asks for permission."""
MUTED_AFTER = 6.0
"""Seconds of perfect silence until a microphone counts as muted. Even a quiet room gives some hiss."""
_MAX_BACKLOG_SECONDS = 30.0
_MAX_FILE_SECONDS = 3 * 60 * 60
CHUNK_SECONDS = 0.1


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
    """True if it was recorded while the program itself was speaking."""


class Microphone(ABC):
    live = False
    """A live microphone runs on by itself, and a file waits to be read."""
    backlog = 0.0
    """Seconds of live audio that wait to be read."""

    def __init__(self, name: str) -> None:
        self.name, self.ended = name, False
        self.fault: MicrophoneFault | None = None
        self.is_playing_back: Callable[[], bool] = lambda: False
        """The reader sets this, to tell whether the program is speaking."""

    @abstractmethod
    def read(self) -> AudioChunk | None:
        """The next chunk, or None if none comes within the time of one."""

    def close(self) -> None:
        self.ended = True


class FileMicrophone(Microphone):
    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self._chunks = map(AudioChunk, read_chunks(path, _MAX_FILE_SECONDS, CHUNK_SECONDS))

    def read(self) -> AudioChunk | None:
        chunk = next(self._chunks, None)
        self.ended = chunk is None
        return chunk


class StreamMicrophone(Microphone):
    """Audio that another thread feeds in. It takes `delay` seconds to arrive, and so does the program's own voice."""

    live = True

    def __init__(self, name: str = "phone", delay: float = 0.3, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(name)
        self.silent_fault = MicrophoneFault.NO_PAGE
        """The fault to report when audio is overdue."""
        self.is_drained = False
        """True once the reader has dealt with all chunks, and has asked for more."""
        self._delay, self._clock = delay, clock
        self._condition = threading.Condition()
        self._queue: deque[tuple[NDArray[Any], int, bool]] = deque()
        self._resampler: Resampler | None = None
        self._fed_at = self._sound_at = self._playback_at = -np.inf
        self._due: float | None = None
        """When the next audio must have come. None until the first reading, since loading may take minutes."""

    def feed(self, samples: NDArray[Any], rate: int) -> None:
        """Any thread may call this. `samples` are 16-bit integers, or floats from -1 to 1."""
        if rate not in RATES:
            raise ValueError(f"{rate} samples a second cannot be heard")
        with self._condition:
            now = self._clock()
            if samples.any() or now - self._fed_at > FAULT_DELAY:
                self._sound_at = now
            self._fed_at = now
            self._due = None if self._due is None else now + FAULT_DELAY
            self.fault = MicrophoneFault.MUTED if now - self._sound_at > MUTED_AFTER else None
            if self.is_playing_back():
                self._playback_at = now
            self._queue.append((samples, rate, now - self._playback_at <= self._delay))
            self.backlog += len(samples) / rate
            while self.backlog > _MAX_BACKLOG_SECONDS:
                self._pop()
            self.is_drained = False
            self._condition.notify()

    def fail(self, fault: MicrophoneFault, seconds: float = STARTS_WITHIN) -> None:
        """The feeder knows why no audio comes. That is reported at once, and audio is asked for after `seconds`."""
        self.fault = self.silent_fault = fault
        self._due = self._clock() + seconds

    def read(self) -> AudioChunk | None:
        if self._due is None:
            self._ask_for_sound()
        elif self._clock() > self._due:
            self.fault = self.silent_fault
            self._ask_for_sound()
        with self._condition:
            self.is_drained = not self._queue
            self._condition.wait_for(lambda: self._queue, CHUNK_SECONDS)
            if not self._queue:
                # Silence in place of a gap lets an utterance end that was cut off.
                return AudioChunk(np.zeros(int(CHUNK_SECONDS * RATE), np.float32)) if self.fault else None
            samples, rate, during_playback = self._pop()
        if self._resampler is None or self._resampler.rate != rate:
            self._resampler = Resampler(rate)
        return AudioChunk(self._resampler(samples), during_playback)

    def close(self) -> None:
        with self._condition:
            self._queue.clear()
            self.backlog = 0

    def _ask_for_sound(self) -> None:
        """Called at the first reading, and whenever audio is overdue."""
        self._due = self._clock() + STARTS_WITHIN

    def _pop(self) -> tuple[NDArray[Any], int, bool]:
        samples, rate, during_playback = self._queue.popleft()
        self.backlog -= len(samples) / rate
        return samples, rate, during_playback


def first_fault(microphone: Microphone) -> MicrophoneFault | None:
    """Listens until there is any sound at all, or a fault, and closes the microphone."""
    with closing(microphone):
        while not (microphone.fault or microphone.ended):
            chunk = microphone.read()
            if chunk and chunk.samples.any():
                return None
        return microphone.fault or MicrophoneFault.MUTED
