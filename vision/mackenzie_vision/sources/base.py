"""What every source offers."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Picture

FRAME_GAP = 1 / 16
"""Frames closer than this are passed over: they would cost battery and tell nothing new."""


class Fault(StrEnum):
    MISSING = "missing"
    BUSY = "busy"
    FORBIDDEN = "forbidden"
    UNREACHABLE = "unreachable"
    LOST = "lost"
    FROZEN = "frozen"
    BLACK = "black"
    # A browser's page as the camera
    NO_PAGE = "no page"
    PAGE_HIDDEN = "page hidden"
    PAGE_TURNED = "page turned"
    PAGE_RELOADING = "page reloading"
    PAGE_SILENT = "page silent"
    PAGE_FORBIDDEN = "page forbidden"
    PAGE_WITHOUT_CAMERA = "page without camera"


@dataclass(frozen=True)
class Frame:
    picture: Picture
    time: float
    """Seconds, by the file's clock or since a live source was opened."""


class Source(Protocol):
    name: str
    """Safe to show: it has no password."""
    live: bool
    """A live source runs on by itself, and a file waits to be read."""
    ended: bool
    fault: Fault | None

    def read(self) -> Frame | None:
        """The next usable frame, or None if there is none within a moment."""

    def close(self) -> None: ...


def masked(text: str) -> str:
    """The text without the passwords of any address in it."""
    text = re.sub(r"(://[^:/@\s]*:).*@", r"\1***@", text)
    text = re.sub(r"(?i)([?&;/_][\w.-]*(?:pass|pwd|token|key|auth|secret)[\w.-]*=)[^&\s]*", r"\1***", text)
    return re.sub(r"(?<![^\s'\"=])([^\s:/@'\"=]+:)(?!//)\S+@", r"\1***@", text)


def is_black(picture: Picture) -> bool:
    return bool(picture[::16, ::16].max() < thresholds.BLACK)
