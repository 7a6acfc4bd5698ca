"""An HTTP client for cameras. It logs in, follows redirects, and finds the stream behind a web page."""

import html
import http.client
import re
import socket
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from mackenzie_vision.sources.addresses import port_of
from mackenzie_vision.sources.base import CameraFault, Trust
from mackenzie_vision.sources.connections import as_connect_errors, connect, fault_of
from mackenzie_vision.sources.live import ConnectError
from mackenzie_vision.sources.logins import authorization

_USUAL_PATHS = "/video", "/mjpegfeed", "/live", "/stream", "/?action=stream", "/stream.mjpg", "/video.mjpg"
"""Where phone apps and small cameras serve their streams. Their pages often load them by a script."""
_MAX_REQUESTS, _MAX_PICTURE_LINKS, _MAX_PAGE_BYTES = 10, 8, 200_000


@dataclass(frozen=True)
class CameraResponse:
    address: SplitResult  # After any redirects.
    raw: http.client.HTTPResponse
    socket: socket.socket

    @property
    def content_type(self) -> str:
        return self.raw.getheader("Content-Type", "").lower()

    @property
    def is_mjpeg(self) -> bool:
        return self.raw.status == 200 and "multipart" in self.content_type

    def page(self) -> str:
        return self.raw.read(_MAX_PAGE_BYTES).decode(errors="replace")

    def close(self) -> None:
        self.raw.close()
        self.socket.close()


def get(address: SplitResult, trusts: Trust) -> CameraResponse:
    """Sends a GET, and follows redirects and Digest challenges. The body is left unread."""
    challenges: list[str] = []
    for _ in range(_MAX_REQUESTS):
        response = _request(address, challenges, trusts)
        status, asked = response.raw.status, response.raw.headers.get_all("WWW-Authenticate", [])
        if status == 401 and "digest" in str(asked).lower() and address.username and not challenges:
            challenges = asked
        elif 300 <= status < 400 and (location := response.raw.getheader("Location")):
            address, challenges = _follow(address, location), []
        else:
            return response
        response.close()
    raise ConnectError(CameraFault.NO_STREAM)


def final_address(address: SplitResult, trusts: Trust) -> SplitResult:
    """Where the address leads after any redirects. Raises a ConnectError."""
    with as_connect_errors(), closing(get(address, trusts)) as response:
        return response.address
    raise ConnectError(CameraFault.UNREACHABLE)  # It timed out.


def find_pictures(address: SplitResult, trusts: Trust) -> CameraResponse:
    """What is at the address; or, for a web page or a bare host, the stream that belongs to it."""
    response = get(address, trusts)
    status = response.raw.status
    if status == 200 and "html" not in response.content_type:
        return response
    with closing(response):
        is_bare_host = status == 404 and address.path in ("", "/")
        if status != 200 and not is_bare_host:
            raise ConnectError(fault_of(status))
        page = response.page()
    return _find_stream(response.address, page, trusts)


def _find_stream(address: SplitResult, page: str, trusts: Trust) -> CameraResponse:
    faults = {CameraFault.BUSY} if _says_busy(page) else set()
    for candidate in _candidates(address, page):
        with suppress(OSError, http.client.HTTPException, ConnectError):
            response = get(candidate, trusts)
            if response.is_mjpeg:
                return response
            with closing(response):
                is_busy = "html" in response.content_type and _says_busy(response.page())
            faults.add(CameraFault.BUSY if is_busy else fault_of(response.raw.status))
    helpful = (fault for fault in (CameraFault.BUSY, CameraFault.FORBIDDEN) if fault in faults)
    raise ConnectError(next(helpful, CameraFault.NO_STREAM))


def _request(address: SplitResult, challenges: list[str], trusts: Trust) -> CameraResponse:
    if address.scheme not in ("http", "https"):
        raise ConnectError(CameraFault.WRONG_PROTOCOL)
    target = quote((address.path or "/") + (f"?{address.query}" if address.query else ""), safe="%/?&=:;,+@")
    headers = {"Cache-Control": "no-cache"}
    if address.username is not None:
        headers["Authorization"] = authorization(address, "GET", target, challenges)
    connection = http.client.HTTPConnection(address.hostname or "", port_of(address))
    connection.sock = sock = connect(address, trusts)
    try:
        connection.request("GET", target, headers=headers)
        return CameraResponse(address, connection.getresponse(), sock)
    except BaseException:
        connection.close()
        raise


def _says_busy(page: str) -> bool:
    """DroidCam serves one viewer, and shows the next one a page that says it is busy."""
    return "is busy" in page.lower()


def _candidates(address: SplitResult, page: str) -> Iterator[SplitResult]:
    """The page's pictures, and the usual paths. Its links are not followed: one may start a recording."""
    links = re.findall(r"<(?:img|source|video)\b[^<>]*?\bsrc\s*=\s*[\"']?([^\"'\s>]+)", page, re.IGNORECASE)
    links = [html.unescape(link) for link in links if not re.search(r"^data:|\.(png|gif|svg|ico)$", link)]
    for link in dict.fromkeys([*links[:_MAX_PICTURE_LINKS], *_USUAL_PATHS]):
        with suppress(ValueError):
            if (candidate := _follow(address, link)).hostname == address.hostname and candidate.port != 0:
                yield candidate


def _follow(address: SplitResult, link: str) -> SplitResult:
    """Resolves a link. The login is carried over only to the same host, and never from HTTPS to HTTP."""
    login, at, host = address.netloc.rpartition("@")
    new = urlsplit(urljoin(address._replace(netloc=host).geturl(), link))
    is_ours = new.hostname == address.hostname and new.scheme in (address.scheme, "https") and "@" not in new.netloc
    return new._replace(netloc=login + at + new.netloc) if is_ours else new
