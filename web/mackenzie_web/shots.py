"""The pictures that a page fetches: the camera's, a close-up, and the card book's."""

import base64
import time
from collections.abc import Sequence

from aiohttp import web

from mackenzie_table.running.port import CameraState, Snapshot
from mackenzie_vision.arrays import Picture
from mackenzie_vision.crops import shrink
from mackenzie_vision.dice.focus import DiePosition, focus_of
from mackenzie_vision.pictures import jpeg
from mackenzie_web.gate import Refused
from mackenzie_web.view.book import id_of

_LONGEST_SIDE = 1280
_QUALITY = 80
_FOCUS_GAP = 0.25
"""Seconds between two measurements of the focus."""


class CameraPreview:
    def __init__(self) -> None:
        self._shown: Picture | None = None
        self._jpeg = b""
        self._focus: dict[str, str] = {}
        self._focused_at = float("-inf")

    def picture(self, camera: CameraState) -> web.Response:
        """Each frame is encoded once, however many pages watch."""
        picture = camera.picture
        if picture is None:
            return web.Response(status=204)
        if picture is not self._shown:
            self._shown = picture
            self._jpeg = jpeg(shrink(picture, min(1, _LONGEST_SIDE / max(picture.shape))), _QUALITY)
        return web.Response(
            body=self._jpeg, content_type="image/jpeg", headers=self.focus(picture, camera.overlay.dice)
        )

    def focus(self, picture: Picture, dice: Sequence[DiePosition]) -> dict[str, str]:
        """Headers with the focus measure, and with the picture size to which overlay coordinates refer."""
        if time.monotonic() - self._focused_at >= _FOCUS_GAP:
            self._focused_at, focus = time.monotonic(), focus_of(picture, dice)
            self._focus = {"X-Focus": f"{focus.level:.2f} {focus.verdict}"} if focus else {}
        return self._focus | {"X-Size": f"{picture.shape[1]} {picture.shape[0]}"}


def close_up(snapshot: Snapshot) -> web.Response:
    if snapshot.close_up is None:
        raise Refused(404)
    return web.Response(body=jpeg(snapshot.close_up, _QUALITY), content_type="image/jpeg")


def book_picture(snapshot: Snapshot, name: str) -> web.Response:
    for page in snapshot.listings.book:
        if id_of(page) == name:
            cached = {"Cache-Control": "private, max-age=86400"}  # Its name changes with its content.
            return web.Response(body=base64.b64decode(page.picture), content_type="image/jpeg", headers=cached)
    raise Refused(404)
