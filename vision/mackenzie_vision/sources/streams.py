"""Network streams, such as a phone's.

MJPEG over HTTP is read here, because FFmpeg holds back seconds of it while it probes, and decodes every frame.
"""

import base64
import http.client
from collections.abc import Generator
from functools import partial
from urllib.parse import quote, unquote, urlsplit

import cv2

from mackenzie_vision import pictures
from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources.base import Fault, masked
from mackenzie_vision.sources.devices import captured
from mackenzie_vision.sources.live import ConnectError, Shot

_TIMEOUT = 4
_MAX_FRAME_BYTES = 20_000_000
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"


class Stream:
    attempts_at_once = 8  # Attempts on a hung server overlap, so that one is always fresh.
    reopen_when_frozen = False

    def __init__(self, address: str) -> None:
        self.name, self._address = masked(address), address
        try:
            self._parts = urlsplit(address)
            self._port = self._parts.port
        except ValueError:
            raise SourceError(f"{self.name} is not a valid address") from None
        if self._parts.scheme not in ("http", "https", "rtsp", "rtsps") or not self._parts.hostname:
            raise SourceError(f"{self.name} is not an HTTP or RTSP address")

    def shots(self) -> Generator[Shot, None, None]:
        refused = False
        if self._parts.scheme.startswith("http"):
            connection = self._connection()
            try:
                response = self._request(connection)
                if response.status == 200 and "multipart" in response.getheader("Content-Type", "").lower():
                    yield from _jpegs(response)
                    return
                refused = response.status in (401, 403)
                digest = "digest" in response.getheader("WWW-Authenticate", "").lower()
                if response.status >= 400 and not digest:
                    raise ConnectError(Fault.FORBIDDEN if refused else Fault.UNREACHABLE)
            except (http.client.HTTPException, UnicodeError):
                raise ConnectError(Fault.UNREACHABLE) from None
            finally:
                connection.close()
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _TIMEOUT * 1000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _TIMEOUT * 1000]
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, limits)
        try:
            yield from captured(capture)
        finally:
            capture.release()
        raise ConnectError(Fault.FORBIDDEN if refused else Fault.UNREACHABLE)

    def _connection(self) -> http.client.HTTPConnection:
        kind = http.client.HTTPSConnection if self._parts.scheme == "https" else http.client.HTTPConnection
        return kind(self._parts.hostname or "", self._port or kind.default_port, timeout=_TIMEOUT)

    def _request(self, connection: http.client.HTTPConnection) -> http.client.HTTPResponse:
        parts, headers = self._parts, {}
        if parts.username is not None:
            login = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
            headers["Authorization"] = "Basic " + base64.b64encode(login.encode()).decode()
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        connection.request("GET", quote(target, safe="%/?&=:;,+@"), headers=headers)
        return connection.getresponse()


def _jpegs(response: http.client.HTTPResponse) -> Generator[Shot, None, None]:
    """Goes by the JPEG markers, since cameras disagree about boundaries and lengths."""
    buffer, searched = bytearray(), 0
    while chunk := response.read1(1 << 18):
        buffer += chunk
        while (start := buffer.find(_JPEG_START)) >= 0 and (scan := _scan_start(buffer, start)):
            end = buffer.find(_JPEG_END, max(scan, searched))
            if end < 0:
                searched = len(buffer) - 1
                break
            yield partial(pictures.decode, bytes(buffer[start : end + 2]))
            del buffer[: end + 2]
            searched = 0
        if len(buffer) > _MAX_FRAME_BYTES:
            return


def _scan_start(buffer: bytearray, start: int) -> int | None:
    """Where the pixels begin. The segments before them may hold a thumbnail with an end marker of its own."""
    place = start + 2
    while place + 4 <= len(buffer):
        if buffer[place] != 0xFF or buffer[place + 1] == 0xDA:
            return place
        place += 2 + int.from_bytes(buffer[place + 2 : place + 4])
    return None
