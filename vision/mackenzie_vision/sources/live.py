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
from mackenzie_vision.sources.base import FRAME_GAP, CameraFault, Certificate, Frame, is_black

RETRY_GAP, SILENCE, FAULT_DELAY = 0.7, 2.0, 3.5
"""Seconds: between attempts; without a frame until a connection is given up; and until a fault is named."""
START_LIMIT = 15.0
"""Seconds that a camera may take for its first picture. Some streams have a key frame only every ten."""
_WORTH_MORE_THAN_LOST = CameraFault.FORBIDDEN, CameraFault.UNTRUSTED

Shot = Callable[[], Picture]
"""A frame that is decoded only if it is wanted."""


class ConnectError(Exception):
    def __init__(self, fault: CameraFault, certificate: Certificate | None = None) -> None:
        self.fault, self.certificate = fault, certificate


class Device(Protocol):
    name: str
    attempts_at_once: int
    reopen_when_frozen: bool
    """Only a sensor can freeze. The frames of a stream or a virtual camera may be the same all evening."""
    silence: CameraFault
    """What it means if the first attempt neither fails nor gives anything."""

    def shots(self) -> Generator[Shot | CameraFault, None, None]:
        """Connects, and yields frames as they come. Before the first, it may yield what it is waiting for.

        When the connection fails or ends it raises ConnectError, or just ends if it cannot tell why.
        """


class LiveSource:
    live = True

    def __init__(self, device: Device, clock: Callable[[], float] = time.monotonic) -> None:
        self.name, self.ended = device.name, False
        self.fault: CameraFault | None = None
        self.certificate: Certificate | None = None
        self._device, self._clock = device, clock
        self._news = threading.Condition()
        self._newest: tuple[Shot, float] | None = None
        self._feeder: threading.Thread | None = None
        self._attempts: list[threading.Thread] = []
        self._refusal: CameraFault | None = None
        self._awaited: CameraFault | None = None
        self._start = self._heard = self._changed = self._lit = clock()
        self._tried = self._given = self._broken = -np.inf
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
        frozen = self.fault is CameraFault.FROZEN and now - max(self._changed, self._tried) > FAULT_DELAY + 1
        if self._feeder and (now - self._heard > SILENCE or frozen):
            self._feeder = None
        self._attempts = [attempt for attempt in self._attempts if attempt.is_alive()]
        due = now - self._tried >= RETRY_GAP and len(self._attempts) < self._device.attempts_at_once
        if self._feeder is None and due and not self.ended:
            self._tried = now
            self._attempts.append(threading.Thread(target=self._feed, name="mackenzie-source", daemon=True))
            self._attempts[-1].start()

    def _feed(self) -> None:
        """The first attempt to get a frame becomes the feeder. It drains the device, so that no buffer builds up."""
        refusal, first = None, True
        try:
            with closing(self._device.shots()) as shots:
                for shot in shots:
                    if isinstance(shot, CameraFault):
                        self._wait_for(shot)
                    elif self._take(shot, first):
                        first = False
                    else:
                        return
        except ConnectError as error:
            refusal, self.certificate = error.fault, error.certificate or self.certificate
        except (OSError, cv2.error):
            refusal = CameraFault.UNREACHABLE
        with self._news:
            if self._feeder is threading.current_thread():
                self._feeder, self._tried = None, -np.inf  # It is lost only if it does not come back at once.
            elif self._feeder is None and refusal:
                lost = self._sample is not None and refusal not in _WORTH_MORE_THAN_LOST
                self._refusal = CameraFault.LOST if lost else refusal

    def _wait_for(self, awaited: CameraFault) -> None:
        """The camera has answered, so an earlier refusal is no longer true."""
        with self._news:
            self._awaited = awaited
            if self._refusal not in (None, CameraFault.LOST, CameraFault.NO_PICTURE):
                self._refusal = awaited

    def _take(self, shot: Shot, first: bool) -> bool:
        """False if this attempt is no longer wanted."""
        me = threading.current_thread()
        with self._news:
            # One that was given up for its silence may go on, if no other has taken its place.
            if self._feeder is None and not self.ended and (first or self._clock() - self._heard > SILENCE):
                self._feeder, self._refusal = me, None
            if self._feeder is not me:
                return False
            if first:
                self._attempts.remove(me)  # If it hangs later, it must not hold up a new attempt.
            self._heard = self._clock()
            self._newest = shot, self._heard
            if self._ready():
                self._news.notify_all()
        return True

    def _usable(self, shot: Shot, when: float) -> Frame | None:
        try:
            picture = shot()
        except PictureError:
            self._broken = when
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

    def _diagnosis(self) -> CameraFault | None:
        now = self._clock()
        if self._refusal:
            return self._refusal
        if now - max(self._given, self._start) > FAULT_DELAY:
            return self._why_no_frame(now)
        if now - self._lit > FAULT_DELAY:
            return CameraFault.BLACK
        return CameraFault.FROZEN if self._device.reopen_when_frozen and now - self._changed > FAULT_DELAY else None

    def _why_no_frame(self, now: float) -> CameraFault:
        if now - self._broken < SILENCE:
            return CameraFault.BROKEN
        if self._sample is not None:
            return CameraFault.LOST
        fault = self._awaited or self._device.silence
        overdue = fault is not CameraFault.UNREACHABLE and now - self._start > START_LIMIT
        return CameraFault.NO_PICTURE if overdue else fault
