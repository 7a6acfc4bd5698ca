"""Keeps a camera or stream connected, holds its newest frame, and names what is wrong with it.

Opening and reading can block for minutes inside OpenCV. They run in daemon threads that nothing ever waits for.
"""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Protocol

import cv2
import numpy as np

from mackenzie_vision.arrays import Picture
from mackenzie_vision.errors import PictureError
from mackenzie_vision.sources.base import FRAME_GAP, Fault, Frame, is_black

RETRY_GAP, SILENCE, PATIENCE = 0.7, 2.0, 3.5
"""Seconds: between attempts; without a frame until a connection is given up; and until a fault is named."""

Shot = Callable[[], Picture]
"""A frame that is decoded only if it is wanted."""


class ConnectError(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Device(Protocol):
    name: str
    attempts_at_once: int
    reopen_when_frozen: bool

    def shots(self) -> Generator[Shot, None, None]:
        """Connects, and yields frames as they come. Ends, or raises ConnectError, when the connection does."""


class LiveSource:
    live = True

    def __init__(self, device: Device, clock: Callable[[], float] = time.monotonic) -> None:
        self.name, self.ended = device.name, False
        self.fault: Fault | None = None
        self._device, self._clock = device, clock
        self._news = threading.Condition()
        self._newest: tuple[Shot, float] | None = None
        self._feeder: threading.Thread | None = None
        self._attempts: list[threading.Thread] = []
        self._refusal: Fault | None = None
        self._start = self._heard = self._changed = self._lit = clock()
        self._tried = self._given = -np.inf
        self._sample: Picture | None = None

    def read(self) -> Frame | None:
        with self._news:
            self._keep_connected()
            self._news.wait_for(self._ready, 0.1)
            newest, self._newest = self._newest, None
        frame = self._usable(*newest) if newest else None
        self.fault = self._diagnosis()
        return frame

    def close(self) -> None:
        with self._news:
            self.ended, self._feeder = True, None
            self._news.notify_all()

    def _ready(self) -> bool:
        return self.ended or (self._newest is not None and self._newest[1] - self._given >= FRAME_GAP)

    def _keep_connected(self) -> None:
        now = self._clock()
        frozen = self._device.reopen_when_frozen and now - max(self._changed, self._tried) > PATIENCE + 1
        if self._feeder and (now - self._heard > SILENCE or (frozen and self.fault is Fault.FROZEN)):
            self._feeder = None
        self._attempts = [attempt for attempt in self._attempts if attempt.is_alive()]
        due = now - self._tried >= RETRY_GAP and len(self._attempts) < self._device.attempts_at_once
        if self._feeder is None and due and not self.ended:
            self._tried = now
            self._attempts.append(threading.Thread(target=self._feed, name="mackenzie-source", daemon=True))
            self._attempts[-1].start()

    def _feed(self) -> None:
        """The first attempt to get a frame becomes the feeder. It drains the device, so that no buffer builds up."""
        me, refusal = threading.current_thread(), None
        try:
            with closing(self._device.shots()) as shots:
                for count, shot in enumerate(shots):
                    with self._news:
                        if count == 0 and self._feeder is None and not self.ended:
                            self._feeder, self._refusal = me, None
                            self._attempts.remove(me)  # If it hangs later, it must not hold up a new attempt.
                        if self._feeder is not me:
                            return
                        self._heard = self._clock()
                        self._newest = shot, self._heard
                        if self._ready():
                            self._news.notify_all()
        except ConnectError as error:
            refusal = error.fault
        except (OSError, cv2.error):
            refusal = Fault.UNREACHABLE
        with self._news:
            if self._feeder is me:
                self._feeder, self._refusal = None, Fault.LOST
            elif self._feeder is None and self._refusal is not Fault.LOST:
                self._refusal = refusal or Fault.UNREACHABLE

    def _usable(self, shot: Shot, when: float) -> Frame | None:
        try:
            picture = shot()
        except PictureError:
            return None
        if when - self._given > SILENCE:
            self._changed = self._lit = when
        self._given, sample = when, picture[::5, ::5, 1]
        if self._sample is None or not np.array_equal(sample, self._sample):
            self._changed, self._sample = when, sample.copy()
        if is_black(picture):
            return None
        self._lit = when
        return Frame(picture, when - self._start)

    def _diagnosis(self) -> Fault | None:
        now = self._clock()
        if self._refusal:
            return self._refusal
        if now - max(self._given, self._start) > PATIENCE:
            return Fault.UNREACHABLE if self._sample is None else Fault.LOST
        if now - self._lit > PATIENCE:
            return Fault.BLACK
        return Fault.FROZEN if now - self._changed > PATIENCE else None
