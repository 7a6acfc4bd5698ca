"""The interface that all sources of frames share."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Picture

FRAME_GAP = 1 / 16
"""Seconds. Frames closer together than this are dropped: they would cost battery and show nothing new."""


class CameraFault(StrEnum):
    MISSING = "missing"
    BUSY = "busy"
    FORBIDDEN = "forbidden"
    UNREACHABLE = "unreachable"
    LOST = "lost"
    FROZEN = "frozen"
    BLACK = "black"
    STARTING = "starting"
    NO_PICTURE = "no picture"
    # A stream
    UNKNOWN_HOST = "unknown host"
    REFUSED = "refused"
    WRONG_PROTOCOL = "wrong protocol"
    UNTRUSTED = "untrusted"
    NO_STREAM = "no stream"
    NO_KEY_FRAME = "no key frame"
    BROKEN = "broken"
    # A browser's page as the camera
    NO_PAGE = "no page"
    PAGE_HIDDEN = "page hidden"
    PAGE_TURNED = "page turned"
    PAGE_RELOADING = "page reloading"
    PAGE_SILENT = "page silent"
    PAGE_BLACK = "page black"
    PAGE_SLOW = "page slow"
    PAGE_INTERRUPTED = "page interrupted"
    PAGE_FORBIDDEN = "page forbidden"
    PAGE_WITHOUT_CAMERA = "page without camera"


@dataclass(frozen=True)
class Frame:
    picture: Picture
    time: float
    """Seconds, by the file's clock or since a live source was opened."""


class Certificate(NamedTuple):
    """A TLS certificate that no authority has signed, as a phone makes for itself."""

    host: str  # With its port.
    sha256: str


Trust = Callable[[Certificate], bool]


def trusts_none(certificate: Certificate) -> bool:
    return False


class Source(Protocol):
    name: str
    """Safe to show: it has no password."""
    live: bool
    """A live source runs on by itself, and a file waits to be read."""
    ended: bool
    fault: CameraFault | None

    def read(self) -> Frame | None:
        """The next usable frame, or None if there is none within a moment."""

    def close(self) -> None: ...


def is_black(picture: Picture) -> bool:
    return all(picture[::step, ::step].max() < thresholds.BLACK for step in (128, 16))  # A few pixels mostly tell.
