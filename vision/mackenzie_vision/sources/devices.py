"""The computer's own cameras."""

import os
import sys
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from mackenzie_vision.sources.base import Fault
from mackenzie_vision.sources.live import ConnectError, Shot

_BACKEND = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}.get(sys.platform, cv2.CAP_ANY)
_WISHES = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: 1920,
    cv2.CAP_PROP_FRAME_HEIGHT: 1080,
}
if sys.platform != "darwin":  # There, a rate that the camera lacks is an error and not a wish.
    _WISHES[cv2.CAP_PROP_FPS] = 15


@dataclass(frozen=True)
class Camera:
    number: int
    name: str
    path: str = ""


def list_cameras() -> list[Camera]:
    """Opens none of them. A second camera of the same make gets a count after its name."""
    from cv2_enumerate_cameras import enumerate_cameras

    try:
        found = enumerate_cameras(_BACKEND)
    except (OSError, RuntimeError):
        return []
    cameras = []
    for place, camera in enumerate(found):
        twins = sum(other.name == camera.name for other in found[:place])
        cameras.append(
            Camera(camera.index, f"{camera.name} ({twins + 1})" if twins else camera.name, camera.path or "")
        )
    return cameras


def open_once_for_permission() -> None:
    """macOS asks the player only when a camera is opened on the main thread."""
    if sys.platform == "darwin":
        cv2.VideoCapture(0, _BACKEND).release()
        os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"] = "1"


def captured(capture: cv2.VideoCapture) -> Generator[Shot, None, None]:
    while True:
        read, picture = capture.read()
        if not read:
            return
        yield partial(np.asarray, picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR))


class Webcam:
    attempts_at_once = 1
    reopen_when_frozen = True

    def __init__(self, written: str) -> None:
        self.name = written
        known = self.locate()
        if known:  # Numbers shift when cameras are plugged in, so reconnecting goes by the name.
            self.name = known.name

    def locate(self) -> Camera | None:
        cameras, wanted = list_cameras(), self.name.casefold()
        exact = [each for each in cameras if wanted in (str(each.number), each.name.casefold(), each.path.casefold())]
        partly = [each for each in cameras if wanted in each.name.casefold() and not wanted.isdigit()]
        return next(iter(exact + partly), None)

    def shots(self) -> Generator[Shot, None, None]:
        camera = self.locate()
        if camera is None and not (self.name.isdecimal() and len(self.name) < 3):
            raise ConnectError(Fault.MISSING)
        capture = cv2.VideoCapture(camera.number if camera else int(self.name), _BACKEND)
        try:
            if capture.isOpened():
                for setting, wish in _WISHES.items():  # Often ignored. Everything later goes by the frames that come.
                    capture.set(setting, wish)
                yield from captured(capture)
        finally:
            capture.release()
        if camera is None:
            raise ConnectError(Fault.MISSING)
        denied = sys.platform == "darwin" or (camera.path.startswith("/dev/") and not os.access(camera.path, os.W_OK))
        raise ConnectError(Fault.FORBIDDEN if denied else Fault.BUSY)
