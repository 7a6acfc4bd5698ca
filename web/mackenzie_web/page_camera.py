"""A page as a source of frames. One page is the camera at a time, and only its newest frame is kept."""

import threading
import time
from collections.abc import Callable
from enum import StrEnum, auto

from mackenzie_table.running.port import PHONE
from mackenzie_vision.arrays import Picture
from mackenzie_vision.sources.base import CameraFault, Frame, is_black

SILENCE = 2.5
"""Seconds without a frame until a fault is reported. A page sends two a second even while nothing moves."""
TURNING = 1.0
"""Seconds for which frames are dropped after the phone has been rotated."""
BLACK_FOR = 3.5
_READ_TIMEOUT = 0.02
"""Seconds that the game's thread waits for a frame. It is short, since taps wait for that thread."""


class PageCameraRole(StrEnum):
    """Which page is the camera, as one of them sees it."""

    THIS = auto()
    ANOTHER = auto()
    SILENT = auto()
    """Another one was, and sends nothing now."""
    NONE = auto()


class PageCamera:
    name = PHONE
    live = True

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.ended = True
        """True until the game opens it as its camera."""
        self.fault: CameraFault | None = CameraFault.NO_PAGE
        self._clock = clock
        self._start = clock()
        self._condition = threading.Condition()
        self._newest: Frame | None = None
        self._page: str | None = None
        self._count = 0
        self._reported: CameraFault | None = CameraFault.NO_PAGE
        self._orientation: object = None
        self._received_at = self._bright_at = self._turned_at = float("-inf")

    def role_of(self, page: str) -> PageCameraRole | None:
        """None while the game has another camera."""
        if self.ended:
            return None
        if self._page in (page, None):
            return PageCameraRole.THIS if self._page else PageCameraRole.NONE
        return PageCameraRole.SILENT if self._why_no_frames() else PageCameraRole.ANOTHER

    def open(self) -> "PageCamera":
        with self._condition:
            if self.ended:
                self.ended, self._page, self._newest = False, None, None
                self.fault = self._reported = CameraFault.NO_PAGE
        return self

    def accepts(self, page: str, insists: bool = False) -> bool:
        """Whether this page may send frames. It replaces another page that works only if it `insists`."""
        return not self.ended and (insists or self.role_of(page) is not PageCameraRole.ANOTHER)

    def feed(self, page: str, count: int, picture: Picture, angle: int = 0) -> None:
        """Takes a frame. `count` is the page's sequence number, and `angle` the rotation of its screen."""
        with self._condition:
            now, orientation = self._clock(), (picture.shape, angle)
            if page == self._page and orientation != self._orientation and self._orientation:
                self._turned_at = now
            if not self._advance(page, count):
                return
            if self._why_no_frames() or not is_black(picture):
                self._bright_at = now
            self._orientation, self._received_at, self._reported = orientation, now, None
            if now - self._turned_at >= TURNING and not is_black(picture):
                self._newest = Frame(picture, now - self._start)
                self._condition.notify_all()

    def report(self, page: str, count: int, fault: CameraFault) -> None:
        """Takes a page's reason for sending no frames."""
        with self._condition:
            if self._advance(page, count):
                self._reported, self._newest = fault, None

    def read(self) -> Frame | None:
        with self._condition:
            self._condition.wait_for(lambda: self._newest, _READ_TIMEOUT)
            frame, self._newest = self._newest, None
            self.fault = self._diagnosis()
        return None if self.fault else frame

    def close(self) -> None:
        self.ended = True

    def _advance(self, page: str, count: int) -> bool:
        """Records the sequence number. False for a late message, such as a frame sent before the screen was locked."""
        if page != self._page:
            self._page, self._orientation = page, None
        elif count < self._count:
            return False
        self._count = count
        return True

    def _why_no_frames(self) -> CameraFault | None:
        return self._reported or (CameraFault.PAGE_SILENT if self._clock() - self._received_at > SILENCE else None)

    def _diagnosis(self) -> CameraFault | None:
        if fault := self._why_no_frames():
            return fault
        if self._received_at - self._turned_at < TURNING:
            return CameraFault.PAGE_TURNED
        return CameraFault.PAGE_BLACK if self._received_at - self._bright_at > BLACK_FOR else None
