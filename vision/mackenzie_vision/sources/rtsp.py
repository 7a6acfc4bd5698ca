"""Asks an RTSP server whether it would play. FFmpeg, which then plays it, never says why it could not."""

import http.client
import re
from urllib.parse import SplitResult

from mackenzie_vision.sources.base import CameraFault
from mackenzie_vision.sources.connections import connect, fault_of
from mackenzie_vision.sources.live import ConnectError
from mackenzie_vision.sources.logins import authorization

_MAX_RESPONSE_BYTES = 100_000


def probe(address: SplitResult) -> CameraFault | None:
    """Sends a DESCRIBE, and returns why it was refused, or None. Over TLS, FFmpeg alone sends the password."""
    target = address._replace(netloc=address.netloc.rpartition("@")[2]).geturl()
    with connect(address, lambda certificate: True) as connection, connection.makefile("rb") as responses:

        def describe(*headers: str) -> tuple[int, list[str]]:
            lines = f"DESCRIBE {target} RTSP/1.0", *headers, "Accept: application/sdp", "", ""
            connection.sendall("\r\n".join(lines).encode())
            status = re.match(rb"RTSP/\S+ (\d{3})", responses.readline(_MAX_RESPONSE_BYTES))
            if not status:
                raise ConnectError(CameraFault.WRONG_PROTOCOL)
            fields = http.client.parse_headers(responses)
            responses.read(min(int(fields.get("Content-Length", 0)), _MAX_RESPONSE_BYTES))
            return int(status[1]), fields.get_all("WWW-Authenticate", [])

        status, challenges = describe("CSeq: 1")
        if status == 401 and address.username is not None and address.scheme == "rtsp":
            login = authorization(address, "DESCRIBE", target, challenges)
            try:
                status, _ = describe("CSeq: 2", f"Authorization: {login}")
            except (ConnectError, ConnectionError):  # Some hang up on a refusal.
                return CameraFault.FORBIDDEN
    return None if status < 400 else fault_of(status)
