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
from mackenzie_vision.sources.live import FAULT_DELAY, ConnectError, LazyPicture
from mackenzie_vision.sources.main_thread import accept_jobs, on_main_thread

_BACKENDS = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}
_PREFERRED = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: 1920,
    cv2.CAP_PROP_FRAME_HEIGHT: 1080,
}
_RATES = {"win32": (30, 60), "linux": (15, 30, 60)}
"""Frame rates to request in turn. A camera takes its nearest one, which is 5 for 15 if it has only 5 and 30.

Windows is slow to change the rate, and macOS fails on a rate that the camera lacks.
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
    """Its DirectShow index, if Windows offers it in no other way."""

    @property
    def model(self) -> str:
        return re.sub(r" \(\d\)$", "", self.name)

    @property
    def port(self) -> str:
        """Tells apart cameras of one model. On Linux it is the USB port, since device paths are reused."""
        link = f"/sys/class/video4linux/video{self.number}/device"
        return os.path.realpath(link) if self.path.startswith("/dev/") and os.path.exists(link) else self.path

    @property
    def is_virtual(self) -> bool:
        loopback = f"/sys/devices/virtual/video4linux/video{self.number}"
        return self.directshow is not None or "virtual" in self.name.casefold() or os.path.exists(loopback)


def list_cameras() -> list[WebcamInfo]:
    """Lists the cameras without opening them. Infrared ones come last, and repeated names get a count."""
    found = [WebcamInfo(each.index, each.name, each.path or "") for each in _enumerated(_backend())]
    if sys.platform == "win32":
        found += _directshow_only(found)
    cameras = []
    for index, camera in enumerate(found):
        same_model = sum(other.name == camera.name for other in found[:index])
        cameras.append(replace(camera, name=f"{camera.name} ({same_model + 1})") if same_model else camera)
    return sorted(cameras, key=lambda camera: bool(re.search(_INFRARED, camera.model)))


def prepare_macos(ask: bool) -> None:
    """Lets the main thread list cameras. With `ask`, it also has macOS ask the player for permission."""
    if sys.platform == "darwin":
        accept_jobs()
        if ask:
            _ask_macos()


def _ask_macos() -> None:
    """macOS asks for permission only when a camera is opened on the main thread."""
    if threading.current_thread() is threading.main_thread():
        cv2.VideoCapture(0, _backend()).release()
        os.environ[_HAS_ASKED] = "1"


def _backend() -> int:
    return _BACKENDS.get(sys.platform, cv2.CAP_ANY)


def _enumerated(backend: int) -> list[Any]:
    from cv2_enumerate_cameras import enumerate_cameras

    try:
        return sorted(on_main_thread(partial(enumerate_cameras, backend)), key=lambda each: each.index)
    except (OSError, RuntimeError):
        return []


def _directshow_only(known: list[WebcamInfo]) -> list[WebcamInfo]:
    """The cameras that only DirectShow lists, mostly virtual ones. A real one's two paths differ from `#{` on."""
    names = {camera.name for camera in known}
    devices = {camera.path.casefold().partition("#{")[0] for camera in known if camera.path}
    others = [
        each
        for each in _enumerated(cv2.CAP_DSHOW)
        if each.name not in names and (each.path or "").casefold().partition("#{")[0] not in devices
    ]
    return [WebcamInfo(at, each.name, each.path or "", each.index) for at, each in enumerate(others, len(known))]


class Webcam:
    attempts_at_once = 1
    silent_fault = CameraFault.STARTING

    def __init__(self, written: str) -> None:
        self.name, self.reopen_when_frozen = written, True
        self._model: str | None = None
        self._port = ""
        self._twin_ports: set[str] = set()  # Those of other cameras of the same model.
        self._has_opened = False
        if known := self.locate():
            self.name = known.name

    def locate(self) -> WebcamInfo | None:
        """Finds the camera among those plugged in now. Numbers shift, so it is found again by its model and port."""
        cameras = list_cameras()
        camera = self._named(cameras) if self._model is None else self._found_again(cameras)
        if camera:
            self._model, self._port, self.reopen_when_frozen = camera.model, camera.port, not camera.is_virtual
            self._twin_ports |= {each.port for each in cameras if each.model == camera.model} - {camera.port}
        return camera

    def frames(self) -> Generator[LazyPicture, None, None]:
        camera = self.locate()
        if camera is None and not (self.name.isdecimal() and len(self.name) < 3):
            raise ConnectError(CameraFault.MISSING)
        if sys.platform == "darwin" and os.environ.get(_HAS_ASKED) != "1":  # The game began without a webcam.
            on_main_thread(_ask_macos)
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
        raise ConnectError(CameraFault.NO_PICTURE if waited else self._why_it_failed(camera))

    def _named(self, cameras: list[WebcamInfo]) -> WebcamInfo | None:
        wanted = self.name.casefold()
        exact = [each for each in cameras if wanted in (str(each.number), each.name.casefold(), each.path.casefold())]
        partly = [each for each in cameras if wanted in each.name.casefold() and not wanted.isdigit()]
        return next(iter(exact + partly), None)

    def _found_again(self, cameras: list[WebcamInfo]) -> WebcamInfo | None:
        possible = [each for each in cameras if each.model == self._model and each.port not in self._twin_ports]
        return max(possible, key=lambda each: (each.port == self._port, each.name == self.name), default=None)

    def _why_it_failed(self, camera: WebcamInfo | None) -> CameraFault:
        if camera is None:
            return CameraFault.MISSING
        if sys.platform == "darwin":  # Without permission it does not even open.
            return CameraFault.BUSY if self._has_opened else CameraFault.FORBIDDEN
        lacks_access = camera.path.startswith("/dev/") and not os.access(camera.path, os.W_OK)
        return CameraFault.FORBIDDEN if lacks_access else CameraFault.BUSY


def _set_up(capture: cv2.VideoCapture) -> None:
    """Requests a format and a frame rate. Cameras often ignore this, so nothing later relies on it."""
    for setting, value in _PREFERRED.items():
        capture.set(setting, value)
    for rate in _RATES.get(sys.platform, ()):
        if not (capture.set(cv2.CAP_PROP_FPS, rate) and 0 < capture.get(cv2.CAP_PROP_FPS) < _ENOUGH_RATE):
            return
