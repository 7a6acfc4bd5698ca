"""The computer's own cameras."""

import os
import re
import sys
import threading
import time
from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import cv2

from mackenzie_vision.sources.base import CameraFault
from mackenzie_vision.sources.captures import captured
from mackenzie_vision.sources.live import FAULT_DELAY, ConnectError, Shot

_BACKENDS = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}
_WISHES = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: 1920,
    cv2.CAP_PROP_FRAME_HEIGHT: 1080,
}
_RATES = {"win32": (30, 60), "linux": (15, 30, 60)}
"""Asked for in turn, since a camera takes its nearest: 5 for 15, if it has 5 and 30.

Windows is slow to change its mind, and on macOS a rate that the camera lacks is an error and not a wish.
"""
_ENOUGH_RATE = 14
_HAS_ASKED = "OPENCV_AVFOUNDATION_SKIP_AUTH"
_INFRARED = r"\bIR\b|(?i:infrared)|: Integrated I$"  # Linux cuts names short.


@dataclass(frozen=True)
class WebcamInfo:
    number: int
    name: str
    path: str = ""
    directshow: int | None = None
    """Its number there, if Windows offers it in no other way."""

    @property
    def make(self) -> str:
        return re.sub(r" \(\d\)$", "", self.name)

    @property
    def place(self) -> str:
        """Tells it from another of its make. Linux hands its paths on to other cameras, so there it is the USB port."""
        port = f"/sys/class/video4linux/video{self.number}/device"
        return os.path.realpath(port) if self.path.startswith("/dev/") and os.path.exists(port) else self.path

    @property
    def is_virtual(self) -> bool:
        loopback = f"/sys/devices/virtual/video4linux/video{self.number}"
        return self.directshow is not None or "virtual" in self.name.casefold() or os.path.exists(loopback)


def list_cameras() -> list[WebcamInfo]:
    """Opens none of them. Infrared ones come last, and a second of the same make gets a count after its name."""
    found = [WebcamInfo(each.index, each.name, each.path or "") for each in _enumerated(_backend())]
    if sys.platform == "win32":
        found += _directshow_only(found)
    cameras = []
    for place, camera in enumerate(found):
        twins = sum(other.name == camera.name for other in found[:place])
        cameras.append(replace(camera, name=f"{camera.name} ({twins + 1})") if twins else camera)
    return sorted(cameras, key=lambda camera: bool(re.search(_INFRARED, camera.make)))


def prepare_macos(ask: bool) -> None:
    """It asks the player only when a camera is opened on the main thread, and tells only that one of new cameras."""
    if sys.platform == "darwin":
        from mackenzie_vision.sources.main_thread import accept_jobs

        accept_jobs()
        if ask:
            _ask_macos()


def _ask_macos() -> None:
    if threading.current_thread() is threading.main_thread():
        cv2.VideoCapture(0, _backend()).release()
        os.environ[_HAS_ASKED] = "1"


def _ask_macos_late() -> None:
    """For a camera that is chosen in a game that began without one."""
    if sys.platform == "darwin" and os.environ.get(_HAS_ASKED) != "1":
        from mackenzie_vision.sources.main_thread import on_main_thread

        on_main_thread(_ask_macos)


def _backend() -> int:
    return _BACKENDS.get(sys.platform, cv2.CAP_ANY)


def _enumerated(backend: int) -> list[Any]:
    from cv2_enumerate_cameras import enumerate_cameras

    listing = partial(enumerate_cameras, backend)
    if sys.platform == "darwin":
        from mackenzie_vision.sources.main_thread import on_main_thread

        listing = partial(on_main_thread, listing)
    try:
        return sorted(listing(), key=lambda each: each.index)
    except (OSError, RuntimeError):
        return []


def _directshow_only(known: list[WebcamInfo]) -> list[WebcamInfo]:
    """Virtual cameras, mostly. A real one has two paths, which differ only from the `#{` on."""
    names = {camera.name for camera in known}
    devices = {camera.path.casefold().partition("#{")[0] for camera in known if camera.path}
    others = [
        each
        for each in _enumerated(cv2.CAP_DSHOW)
        if each.name not in names and (each.path or "").casefold().partition("#{")[0] not in devices
    ]
    return [
        WebcamInfo(number, each.name, each.path or "", each.index) for number, each in enumerate(others, len(known))
    ]


class Webcam:
    attempts_at_once = 1
    silence = CameraFault.STARTING

    def __init__(self, written: str) -> None:
        self.name, self.reopen_when_frozen = written, True
        self._make: str | None = None
        self._place = ""
        self._twins: set[str] = set()
        self._has_opened = False
        known = self.locate()
        if known:
            self.name = known.name

    def locate(self) -> WebcamInfo | None:
        """Numbers shift when cameras are plugged in. So it is known by its make, and told from its twins by place."""
        cameras = list_cameras()
        camera = self._named(cameras) if self._make is None else self._found_again(cameras)
        if camera:
            self._make, self._place, self.reopen_when_frozen = camera.make, camera.place, not camera.is_virtual
            self._twins |= {each.place for each in cameras if each.make == camera.make} - {camera.place}
        return camera

    def shots(self) -> Generator[Shot, None, None]:
        camera = self.locate()
        if camera is None and not (self.name.isdecimal() and len(self.name) < 3):
            raise ConnectError(CameraFault.MISSING)
        _ask_macos_late()
        if camera and camera.directshow is not None:
            capture = cv2.VideoCapture(camera.directshow, cv2.CAP_DSHOW)
        else:
            capture = cv2.VideoCapture(camera.number if camera else int(self.name), _backend())
        waited = False
        try:
            if capture.isOpened():
                self._has_opened = True
                _set_up(capture)
                start = time.monotonic()
                yield from captured(capture)
                waited = time.monotonic() - start > FAULT_DELAY
        finally:
            capture.release()
        raise ConnectError(CameraFault.NO_PICTURE if waited else self._refusal(camera))

    def _named(self, cameras: list[WebcamInfo]) -> WebcamInfo | None:
        wanted = self.name.casefold()
        exact = [each for each in cameras if wanted in (str(each.number), each.name.casefold(), each.path.casefold())]
        partly = [each for each in cameras if wanted in each.name.casefold() and not wanted.isdigit()]
        return next(iter(exact + partly), None)

    def _found_again(self, cameras: list[WebcamInfo]) -> WebcamInfo | None:
        possible = [each for each in cameras if each.make == self._make and each.place not in self._twins]
        return max(possible, key=lambda each: (each.place == self._place, each.name == self.name), default=None)

    def _refusal(self, camera: WebcamInfo | None) -> CameraFault:
        if camera is None:
            return CameraFault.MISSING
        if sys.platform == "darwin":  # Without permission it does not even open.
            return CameraFault.BUSY if self._has_opened else CameraFault.FORBIDDEN
        return (
            CameraFault.FORBIDDEN
            if camera.path.startswith("/dev/") and not os.access(camera.path, os.W_OK)
            else CameraFault.BUSY
        )


def _set_up(capture: cv2.VideoCapture) -> None:
    """Wishes are often ignored. Everything later goes by the frames that come."""
    for setting, wish in _WISHES.items():
        capture.set(setting, wish)
    for rate in _RATES.get(sys.platform, ()):
        if not (capture.set(cv2.CAP_PROP_FPS, rate) and 0 < capture.get(cv2.CAP_PROP_FPS) < _ENOUGH_RATE):
            return
