"""Records frames as a video that plays back at the pace they came."""

from pathlib import Path

import cv2

from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources.base import Frame

_RATE, _LONGEST_GAP = 15, 2.0
_CODECS = {".mp4": "mp4v", ".avi": "MJPG"}


class Clip:
    """With no path it records nothing."""

    def __init__(self, path: Path | None) -> None:
        if path and path.suffix.lower() not in _CODECS:
            raise SourceError(f"{path} should end in {' or '.join(_CODECS)}")
        self._path = path
        self._writer: cv2.VideoWriter | None = None
        self._size, self._time = (0, 0), 0.0

    def add(self, frame: Frame) -> None:
        if self._path is None:
            return
        if self._writer is None:
            self._size, self._time = (frame.picture.shape[1], frame.picture.shape[0]), frame.time
            codec = cv2.VideoWriter.fourcc(*_CODECS[self._path.suffix.lower()])
            self._writer = cv2.VideoWriter(str(self._path), cv2.CAP_FFMPEG, codec, _RATE, self._size)
            if not self._writer.isOpened():
                raise SourceError(f"cannot write {self._path}")
        self._time = max(self._time, frame.time - _LONGEST_GAP)
        while self._time <= frame.time + 0.5 / _RATE:
            self._writer.write(cv2.resize(frame.picture, self._size))
            self._time += 1 / _RATE

    def close(self) -> None:
        if self._writer:
            self._writer.release()
