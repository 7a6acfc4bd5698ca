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

_RETRY_GAP = 0.7
_STALL_TIMEOUT = 2.0
"""Seconds without a frame until a connection is given up."""
FAULT_DELAY = 3.5
"""Seconds for which a problem must last until it is reported."""
START_LIMIT = 15.0
"""Seconds that a camera may take for its first picture. Some streams have a key frame only every ten."""
_CLEARER_THAN_LOST = CameraFault.FORBIDDEN, CameraFault.UNTRUSTED

LazyPicture = Callable[[], Picture]
"""Decodes a frame. Frames that are dropped are never decoded."""


class ConnectError(Exception):
    def __init__(self, fault: CameraFault, certificate: Certificate | None = None) -> None:
        self.fault, self.certificate = fault, certificate


class Device(Protocol):
    name: str
    attempts_at_once: int
    reopen_when_frozen: bool
    """Only a sensor can freeze. The frames of a stream or a virtual camera may be the same all evening."""
    silent_fault: CameraFault
    """The fault to report if the first attempt neither fails nor gives a frame."""

    def frames(self) -> Generator[LazyPicture | CameraFault, None, None]:
        """Connects, and yields frames as they come. Before the first, it may yield a fault that explains the wait.

        When the connection fails or ends it raises ConnectError, or just ends if it cannot tell why.
        """


class LiveSource:
    live = True

    def __init__(self, device: Device, clock: Callable[[], float] = time.monotonic) -> None:
        self.name, self.ended = device.name, False
        self.fault: CameraFault | None = None
        self.certificate: Certificate | None = None
        self._device, self._clock = device, clock
        self._condition = threading.Condition()
        self._newest: tuple[LazyPicture, float] | None = None
        self._reader: threading.Thread | None = None
        self._attempts: list[threading.Thread] = []
        self._connect_fault: CameraFault | None = None
        self._waiting_fault: CameraFault | None = None
        self._start = self._received_at = self._changed_at = self._bright_at = clock()
        self._attempted_at = self._delivered_at = self._broken_at = -np.inf
        self._thumbnail: Picture | None = None

    def read(self) -> Frame | None:
        with self._condition:
            self._keep_connected()
            self._condition.wait_for(self._ready, 0.1)
            newest, self._newest = self._newest, None
        frame = self._decode(*newest) if newest else None
        self.fault = self._diagnosis()
        return frame

    def close(self) -> None:
        with self._condition:
            self.ended, self._reader = True, None
            self._condition.notify_all()

    def _ready(self) -> bool:
        return self.ended or (self._newest is not None and self._newest[1] - self._delivered_at >= FRAME_GAP)

    def _keep_connected(self) -> None:
        now = self._clock()
        frozen = self.fault is CameraFault.FROZEN and now - max(self._changed_at, self._attempted_at) > FAULT_DELAY + 1
        if self._reader and (now - self._received_at > _STALL_TIMEOUT or frozen):
            self._reader = None
        self._attempts = [attempt for attempt in self._attempts if attempt.is_alive()]
        due = now - self._attempted_at >= _RETRY_GAP and len(self._attempts) < self._device.attempts_at_once
        if self._reader is None and due and not self.ended:
            self._attempted_at = now
            self._attempts.append(threading.Thread(target=self._attempt, name="mackenzie-source", daemon=True))
            self._attempts[-1].start()

    def _attempt(self) -> None:
        """One connection attempt. The first to get a frame becomes the reader, and keeps the device's buffer empty."""
        fault, first = None, True
        try:
            with closing(self._device.frames()) as frames:
                for picture in frames:
                    if isinstance(picture, CameraFault):
                        self._note_waiting(picture)
                    elif self._receive(picture, first):
                        first = False
                    else:
                        return
        except ConnectError as error:
            fault, self.certificate = error.fault, error.certificate or self.certificate
        except (OSError, cv2.error):
            fault = CameraFault.UNREACHABLE
        with self._condition:
            if self._reader is threading.current_thread():
                self._reader, self._attempted_at = None, -np.inf  # It is lost only if it does not come back at once.
            elif self._reader is None and fault:
                lost = self._thumbnail is not None and fault not in _CLEARER_THAN_LOST
                self._connect_fault = CameraFault.LOST if lost else fault

    def _note_waiting(self, fault: CameraFault) -> None:
        """The camera has answered, so an earlier failure to connect no longer applies."""
        with self._condition:
            self._waiting_fault = fault
            if self._connect_fault not in (None, CameraFault.LOST, CameraFault.NO_PICTURE):
                self._connect_fault = fault

    def _receive(self, picture: LazyPicture, first: bool) -> bool:
        """Keeps the frame as the newest. False if this attempt has lost to another, and should end."""
        me = threading.current_thread()
        with self._condition:
            # A connection that was given up as stalled may go on, if no other has taken its place.
            if (
                self._reader is None
                and not self.ended
                and (first or self._clock() - self._received_at > _STALL_TIMEOUT)
            ):
                self._reader, self._connect_fault = me, None
            if self._reader is not me:
                return False
            if first:
                self._attempts.remove(me)  # If it hangs later, it must not hold up a new attempt.
            self._received_at = self._clock()
            self._newest = picture, self._received_at
            if self._ready():
                self._condition.notify_all()
        return True

    def _decode(self, lazy: LazyPicture, received_at: float) -> Frame | None:
        try:
            picture = lazy()
        except PictureError:
            self._broken_at = received_at
            return None
        if received_at - self._delivered_at > _STALL_TIMEOUT:
            self._changed_at = self._bright_at = received_at
        self._delivered_at, thumbnail = received_at, picture[::5, ::5, 1]
        if self._thumbnail is None or not np.array_equal(thumbnail, self._thumbnail):
            self._changed_at, self._thumbnail = received_at, thumbnail.copy()
        if is_black(picture):
            return None
        self._bright_at = received_at
        return Frame(picture, received_at - self._start)

    def _diagnosis(self) -> CameraFault | None:
        now = self._clock()
        if self._connect_fault:
            return self._connect_fault
        if now - max(self._delivered_at, self._start) > FAULT_DELAY:
            return self._why_no_frame(now)
        if now - self._bright_at > FAULT_DELAY:
            return CameraFault.BLACK
        return CameraFault.FROZEN if self._device.reopen_when_frozen and now - self._changed_at > FAULT_DELAY else None

    def _why_no_frame(self, now: float) -> CameraFault:
        if now - self._broken_at < _STALL_TIMEOUT:
            return CameraFault.BROKEN
        if self._thumbnail is not None:
            return CameraFault.LOST
        fault = self._waiting_fault or self._device.silent_fault
        overdue = fault is not CameraFault.UNREACHABLE and now - self._start > START_LIMIT
        return CameraFault.NO_PICTURE if overdue else fault
