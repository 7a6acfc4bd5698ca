"""Asks a camera's web server for something: with its login, through redirects, and past its web page."""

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
from mackenzie_vision.sources.connections import causes_named, connect, fault_of
from mackenzie_vision.sources.live import ConnectError
from mackenzie_vision.sources.logins import authorization

_USUAL_PATHS = "/video", "/mjpegfeed", "/live", "/stream", "/?action=stream", "/stream.mjpg", "/video.mjpg"
"""Where phones' apps and small cameras keep their streams. Their pages often load them by a script."""
_MOST_REDIRECTS, _MOST_PICTURES, _MOST_PAGE_BYTES = 5, 8, 200_000


@dataclass(frozen=True)
class CameraResponse:
    address: SplitResult
    """After any redirect."""
    response: http.client.HTTPResponse
    socket: socket.socket

    @property
    def kind(self) -> str:
        return self.response.getheader("Content-Type", "").lower()

    @property
    def is_mjpeg(self) -> bool:
        return self.response.status == 200 and "multipart" in self.kind

    def close(self) -> None:
        self.response.close()
        self.socket.close()


class Client:
    def __init__(self, trusts: Trust) -> None:
        self._trusts = trusts

    def find_pictures(self, address: SplitResult) -> CameraResponse:
        """What is at the address; or, for a web page or a bare host, the stream that belongs to it."""
        answer = self.get(address)
        status = answer.response.status
        if status == 200 and "html" not in answer.kind:
            return answer
        try:
            is_bare = status == 404 and address.path in ("", "/")
            if status != 200 and not is_bare:
                raise ConnectError(fault_of(status))
            page = answer.response.read(_MOST_PAGE_BYTES).decode(errors="replace")
        finally:
            answer.close()
        return self._search(answer.address, page)

    def get(self, address: SplitResult) -> CameraResponse:
        challenges: list[str] = []
        for _ in range(2 * _MOST_REDIRECTS):
            answer = self._request(address, challenges)
            response = answer.response
            asked = response.headers.get_all("WWW-Authenticate", [])
            if response.status == 401 and "digest" in str(asked).lower() and address.username and not challenges:
                challenges = asked
            elif 300 <= response.status < 400 and (place := response.getheader("Location")):
                address, challenges = _followed(address, place), []
            else:
                return answer
            answer.close()
        raise ConnectError(CameraFault.NO_STREAM)

    def _search(self, address: SplitResult, page: str) -> CameraResponse:
        faults = {CameraFault.BUSY} if _says_busy(page) else set()
        for candidate in _candidates(address, page):
            with suppress(OSError, http.client.HTTPException, ConnectError):
                answer = self.get(candidate)
                if answer.is_mjpeg:
                    return answer
                try:
                    says_busy = "html" in answer.kind and _says_busy(str(answer.response.read(_MOST_PAGE_BYTES)))
                finally:
                    answer.close()
                faults.add(CameraFault.BUSY if says_busy else fault_of(answer.response.status))
        raise ConnectError(
            next((each for each in (CameraFault.BUSY, CameraFault.FORBIDDEN) if each in faults), CameraFault.NO_STREAM)
        )

    def _request(self, address: SplitResult, challenges: list[str]) -> CameraResponse:
        if address.scheme not in ("http", "https"):
            raise ConnectError(CameraFault.WRONG_PROTOCOL)
        target = quote((address.path or "/") + (f"?{address.query}" if address.query else ""), safe="%/?&=:;,+@")
        headers = {"Cache-Control": "no-cache"}
        if address.username is not None:
            headers["Authorization"] = authorization(address, "GET", target, challenges)
        connection = http.client.HTTPConnection(address.hostname or "", port_of(address))
        connection.sock = line = connect(address, self._trusts)
        try:
            connection.request("GET", target, headers=headers)
            return CameraResponse(address, connection.getresponse(), line)
        except BaseException:
            connection.close()
            raise


def final_address(address: SplitResult, trusts: Trust) -> SplitResult:
    """Where the address leads after any redirects. Raises a ConnectError."""
    with causes_named(), closing(Client(trusts).get(address)) as answer:
        return answer.address
    raise ConnectError(CameraFault.UNREACHABLE)


def _says_busy(page: str) -> bool:
    """DroidCam serves one viewer, and tells the next so on a page."""
    return "is busy" in page.lower()


def _candidates(address: SplitResult, page: str) -> Iterator[SplitResult]:
    """The page's pictures, and the usual paths. Its links are not followed: one may start a recording."""
    shown = re.findall(r"<(?:img|source|video)\b[^<>]*?\bsrc\s*=\s*[\"']?([^\"'\s>]+)", page, re.IGNORECASE)
    shown = [html.unescape(link) for link in shown if not re.search(r"^data:|\.(png|gif|svg|ico)$", link)]
    for link in dict.fromkeys([*shown[:_MOST_PICTURES], *_USUAL_PATHS]):
        with suppress(ValueError):
            if (candidate := _followed(address, link)).hostname == address.hostname and candidate.port != 0:
                yield candidate


def _followed(address: SplitResult, link: str) -> SplitResult:
    """The login goes along only to the same host, and never from HTTPS to HTTP."""
    login, at, host = address.netloc.rpartition("@")
    new = urlsplit(urljoin(address._replace(netloc=host).geturl(), link))
    is_ours = new.hostname == address.hostname and new.scheme in (address.scheme, "https") and "@" not in new.netloc
    return new._replace(netloc=login + at + new.netloc) if is_ours else new
