"""Webcams, video files and network streams behind one interface."""

import os
import re
from pathlib import Path

from mackenzie_vision.errors import SourceError
from mackenzie_vision.passwords import HOME_HOST, masked
from mackenzie_vision.sources.base import CameraFault, Certificate, Frame, Source, Trust, trusts_none
from mackenzie_vision.sources.devices import Webcam, list_cameras, prepare_macos
from mackenzie_vision.sources.live import LiveSource
from mackenzie_vision.sources.video import VideoFile

__all__ = [
    "PHONE",
    "CameraFault",
    "Certificate",
    "Frame",
    "Source",
    "ask_permission",
    "is_address",
    "is_file_name",
    "is_phone",
    "list_cameras",
    "masked",
    "open_source",
    "untrusted_certificate",
]

PHONE = "phone"
"""The name of the phone's page, as a camera or a microphone."""
_VIDEO_NAME = r"[/\\]|\.(mp4|m4v|mov|avi|mkv|webm|wmv|mpe?g|mjpe?g|mts|ts|3gp)$"
_BEGINNINGS_OF_ADDRESSES = (
    r"\w{2,}:[/\\]|(https?|rtsps?)(:|;?//)",  # A scheme, even a mistyped one.
    rf"({HOME_HOST}(:\w*)?|[a-z][\w.-]*:\d+)([/?#]|$)",
    r"(?![a-z]:[/\\])[^\s:]+:.*@",  # A login, and not a drive.
)


def is_address(written: str) -> bool:
    """Whether this is a stream's address, even without `http://`, as phone apps show it."""
    written = written.strip()
    if "://" in written:
        return True
    begins_like_one = any(re.match(each, written, re.IGNORECASE) for each in _BEGINNINGS_OF_ADDRESSES)
    return begins_like_one and not os.path.isfile(written)


def is_file_name(written: str) -> bool:
    if written.startswith("/dev/") or written.isdigit() or is_address(written):
        return False
    return bool(re.search(_VIDEO_NAME, written, re.IGNORECASE)) or os.path.isfile(written)


def is_phone(written: str | None) -> bool:
    return written is not None and written.strip().lower() == PHONE


def ask_permission(written: str | None, wants_camera: bool = True) -> None:
    """Has macOS ask for the camera if the source is a webcam, or None. Call it first, on the main thread."""
    is_device = written is None or not (is_phone(written) or is_address(written) or is_file_name(written))
    prepare_macos(ask=wants_camera and is_device)


def open_source(written: str, trusts: Trust = trusts_none) -> Source:
    """A camera's number or name, a video file, or a stream's address. A live one connects in the background."""
    written = written.strip()
    if is_file_name(written):
        return VideoFile(Path(written).expanduser())
    if is_address(written):
        from mackenzie_vision.sources.streams import Stream  # Brings in HTTP and TLS, which are slow to import.

        return LiveSource(Stream(written, trusts))
    if not written:
        raise SourceError("the camera has no name")
    return LiveSource(Webcam(written))


def untrusted_certificate(source: Source | None) -> Certificate | None:
    """The certificate that keeps this source from connecting, if that is its fault."""
    return source.certificate if isinstance(source, LiveSource) and source.fault is CameraFault.UNTRUSTED else None
