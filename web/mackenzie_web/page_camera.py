"""A page as a source of frames. One page is the camera at a time, and only its newest frame is kept."""

import threading
import time
from collections.abc import Callable

from mackenzie_table.running.port import PHONE
from mackenzie_vision.arrays import Picture
from mackenzie_vision.sources.base import CameraFault, Frame, is_black

SILENCE = 2.5
"""Seconds without a frame until that is named. A page sends two a second even while nothing moves."""
TURNING = 1.0
"""Seconds after a turn of the phone, in which frames are passed over."""
BLACK_FOR = 3.5
_MOMENT = 0.02
"""Seconds that the game waits for a frame. A tap waits as long."""


class PageCamera:
    name = PHONE
    live = True

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.ended = True
        """Until the game takes it as its camera."""
        self.fault: CameraFault | None = CameraFault.NO_PAGE
        self._clock = clock
        self._start = clock()
        self._news = threading.Condition()
        self._newest: Frame | None = None
        self._page: str | None = None
        self._count = 0
        self._reported: CameraFault | None = CameraFault.NO_PAGE
        self._lie: object = None
        self._heard = self._lit = self._turned = float("-inf")

    @property
    def wants_page(self) -> bool:
        return not self.ended and self._absence() is not None

    def open(self) -> "PageCamera":
        with self._news:
            if self.ended:
                self.ended, self._page, self._newest = False, None, None
                self.fault = self._reported = CameraFault.NO_PAGE
        return self

    def accepts(self, page: str, insists: bool = False) -> bool:
        """A page takes the place of one that works only if it `insists`."""
        return not self.ended and (page == self._page or insists or self.wants_page)

    def feed(self, page: str, count: int, picture: Picture, angle: int = 0) -> None:
        """`count` grows with all that a page sends, and `angle` is its screen's."""
        with self._news:
            now, lie = self._clock(), (picture.shape, angle)
            if page == self._page and lie != self._lie and self._lie:
                self._turned = now
            if not self._is_latest(page, count):
                return
            if self._absence() or not is_black(picture):
                self._lit = now
            self._lie, self._heard, self._reported = lie, now, None
            if now - self._turned >= TURNING and not is_black(picture):
                self._newest = Frame(picture, now - self._start)
                self._news.notify_all()

    def report(self, page: str, count: int, fault: CameraFault) -> None:
        """A page says why it sends no frames."""
        with self._news:
            if self._is_latest(page, count):
                self._reported, self._newest = fault, None

    def read(self) -> Frame | None:
        with self._news:
            self._news.wait_for(lambda: self._newest, _MOMENT)
            frame, self._newest = self._newest, None
            self.fault = self._diagnosis()
        return None if self.fault else frame

    def close(self) -> None:
        self.ended = True

    def _is_latest(self, page: str, count: int) -> bool:
        """A frame that was still on its way must not take back the news that the screen is locked."""
        if page != self._page:
            self._page, self._lie = page, None
        elif count < self._count:
            return False
        self._count = count
        return True

    def _absence(self) -> CameraFault | None:
        return self._reported or (CameraFault.PAGE_SILENT if self._clock() - self._heard > SILENCE else None)

    def _diagnosis(self) -> CameraFault | None:
        if absence := self._absence():
            return absence
        if self._heard - self._turned < TURNING:
            return CameraFault.PAGE_TURNED
        return CameraFault.BLACK if self._heard - self._lit > BLACK_FOR else None
