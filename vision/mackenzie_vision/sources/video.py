"""A video file, read as fast as possible and timed by its own clock."""

from pathlib import Path

import cv2

from mackenzie_vision.errors import SourceError
from mackenzie_vision.pictures import MAX_PIXELS
from mackenzie_vision.sources.base import FRAME_GAP, CameraFault, Frame, is_black

_MAX_MEGAPIXELS = MAX_PIXELS // 4_000_000  # A quarter of the limit for a picture.
_BLACK_FOR = 1.5
"""Seconds of black frames until a fault is reported. Many videos begin with a few."""


class VideoFile:
    live = False

    def __init__(self, path: Path) -> None:
        self.name, self.ended = str(path), False
        self.fault: CameraFault | None = None
        if not path.is_file():
            raise SourceError("there is no video file {path}", path=path)
        # Decoding on one thread takes the least CPU time in all.
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        pixels = self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > _MAX_MEGAPIXELS * 1e6:
            raise SourceError("{path} has frames of more than {count} megapixels", path=path, count=_MAX_MEGAPIXELS)
        codec = int(self._capture.get(cv2.CAP_PROP_FOURCC)).to_bytes(8, "little", signed=True)[:4]
        if codec == b"ansi" or not self._capture.grab():  # FFmpeg takes any text file for a film of a terminal.
            raise SourceError("{path} is not a video, or is damaged or cut short before its index", path=path)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._gap = 1 / rate if 0 < rate < 1000 else 1 / 25
        self._time = self._bright_at = 0.0
        self._delivered_at = -1.0

    def read(self) -> Frame | None:
        while not self.ended:
            frame = None
            if self._time - self._delivered_at >= FRAME_GAP:
                decoded, picture = self._capture.retrieve()
                self._delivered_at = self._time
                if decoded and not is_black(picture):
                    frame = Frame(picture, self._time)
                    self._bright_at = self._time
            self.ended = not self._capture.grab()
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            self._time = stamp if stamp > self._time else self._time + self._gap
            was, self.fault = (
                self.fault,
                CameraFault.BLACK if self._delivered_at - self._bright_at > _BLACK_FOR else None,
            )
            if frame or self.fault is not was:
                return frame
        return None

    def close(self) -> None:
        self.ended = True
        self._capture.release()
