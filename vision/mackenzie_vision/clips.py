"""Records frames as a video that plays back at the pace they came."""

import tempfile
from pathlib import Path

import cv2

from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources.base import Frame

_RATE = 15
_LONGEST_GAP = 2.0
_CHECK_EVERY = 5 * _RATE
"""Frames between two looks at whether the file can still grow."""
_TRIAL_BYTES = 65_536
_CODECS = {".mp4": "mp4v", ".avi": "MJPG"}


class Clip:
    """A video that is being recorded. With no path it records nothing."""

    def __init__(self, path: Path | None) -> None:
        if path and path.suffix.lower() not in _CODECS:
            raise SourceError("{path} should end in .mp4 or .avi", path=path)
        self._path = path
        self._writer: cv2.VideoWriter | None = None
        self._size = (0, 0)
        self._time = 0.0
        self._written = 0
        self._bytes_at_check = 0

    def add(self, frame: Frame) -> None:
        if self._path is None:
            return
        if self._writer is None:
            self._size = (frame.picture.shape[1], frame.picture.shape[0])
            self._time = frame.time
            self._writer = _open(self._path, self._size)
        self._time = max(self._time, frame.time - _LONGEST_GAP)
        while self._time <= frame.time + 0.5 / _RATE:
            self._writer.write(cv2.resize(frame.picture, self._size))
            self._time += 1 / _RATE
            self._written += 1
            if self._written % _CHECK_EVERY == 0:
                self._check_growth(self._path)

    def close(self) -> None:
        """Finishes the file, and makes sure that it plays to its end."""
        if self._path is None or self._writer is None:
            return
        self._writer.release()
        self._writer = None
        if not _plays(self._path, self._written):
            cause = _obstacle(self._path) or SourceError("the finished file is not a readable video")
            raise _unwritable(self._path, cause)

    def _check_growth(self, path: Path) -> None:
        """OpenCV does not report a failed write. A file that stands still is a hint, but may only be buffered."""
        size = _size_of(path)
        if size == self._bytes_at_check and (cause := _obstacle(path)):
            raise _unwritable(path, cause)
        self._bytes_at_check = size


def _open(path: Path, size: tuple[int, int]) -> cv2.VideoWriter:
    codec = cv2.VideoWriter.fourcc(*_CODECS[path.suffix.lower()])
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, _RATE, size)
    if not writer.isOpened():
        raise _unwritable(path, _obstacle(path) or SourceError("the video encoder does not start"))
    return writer


def _unwritable(path: Path, cause: Exception) -> SourceError:
    return SourceError("cannot write {path}: {cause}", path=path, cause=cause)


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _obstacle(path: Path) -> OSError | None:
    """The system's reason why the file cannot grow, found by a trial that leaves the file as it is."""
    try:
        if path.exists() and not path.is_file():  # A folder or a device, which answers for itself.
            with path.open("wb", buffering=0) as device:
                device.write(b"\0")
            return None
        if path.exists():
            path.open("ab").close()
        with tempfile.TemporaryFile(dir=path.resolve().parent) as trial:
            trial.seek(_size_of(path))  # So that a limit on a file's size shows too.
            trial.write(bytes(_TRIAL_BYTES))
    except OSError as error:
        return error
    return None


def _plays(path: Path, frames: int) -> bool:
    """Whether the last frame can be read. A file that was cut short may still begin well."""
    if not path.is_file():
        return False
    video = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG)
    try:
        if video.get(cv2.CAP_PROP_FRAME_COUNT) != frames:
            return False
        video.set(cv2.CAP_PROP_POS_FRAMES, frames - 1)
        return bool(video.grab())
    finally:
        video.release()
