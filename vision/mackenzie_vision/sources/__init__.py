"""Webcams, video files and network streams behind one interface."""

import re
from pathlib import Path

from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources.base import Fault, Frame, Source, masked
from mackenzie_vision.sources.devices import Webcam, list_cameras, open_once_for_permission
from mackenzie_vision.sources.live import LiveSource
from mackenzie_vision.sources.video import VideoFile

__all__ = ["Fault", "Frame", "Source", "ask_permission", "is_file_name", "list_cameras", "masked", "open_source"]

_VIDEO_NAME = re.compile(r"[/\\]|\.(mp4|m4v|mov|avi|mkv|webm|wmv|mpe?g|mjpe?g|mts|ts|3gp)$", re.IGNORECASE)


def is_file_name(written: str) -> bool:
    if "://" in written or written.startswith("/dev/") or written.isdigit():
        return False
    return bool(_VIDEO_NAME.search(written)) or (len(written) < 250 and Path(written).is_file())


def ask_permission(written: str | None) -> None:
    """Call this on the main thread before a source is opened. None stands for any camera."""
    if written is None or not ("://" in written or is_file_name(written)):
        open_once_for_permission()


def open_source(written: str) -> Source:
    """A camera's number or name, a video file, or a stream's address. A live one connects in the background."""
    written = written.strip()
    if is_file_name(written):
        return VideoFile(Path(written).expanduser())
    if "://" in written:
        from mackenzie_vision.sources.streams import Stream  # Brings in HTTP and TLS, which are slow to import.

        return LiveSource(Stream(written))
    if not written:
        raise SourceError("the camera has no name")
    return LiveSource(Webcam(written))
