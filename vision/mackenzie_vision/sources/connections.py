"""Opens a connection to a camera in the network, and names the true cause if that fails."""

import hashlib
import http.client
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from urllib.parse import SplitResult

from mackenzie_vision.sources.addresses import host_and_port, port_of
from mackenzie_vision.sources.base import CameraFault, Certificate, Trust
from mackenzie_vision.sources.live import ConnectError

TIMEOUT = 6.0
"""Seconds for an answer. Some servers start their camera first."""


@contextmanager
def as_connect_errors() -> Iterator[None]:
    """Turns a network error into a ConnectError that names its cause. A timeout is swallowed."""
    try:
        yield
    except TimeoutError:
        return  # LiveSource reports a silent camera by its own clock.
    except socket.gaierror:
        raise ConnectError(CameraFault.UNKNOWN_HOST) from None
    except ConnectionRefusedError:
        raise ConnectError(CameraFault.REFUSED) from None
    except (ssl.SSLError, ConnectionError, http.client.HTTPException, ValueError):
        raise ConnectError(CameraFault.WRONG_PROTOCOL) from None
    except OSError:
        raise ConnectError(CameraFault.UNREACHABLE) from None


def fault_of(status: int) -> CameraFault:
    """The fault for a status code other than 200. HTTP and RTSP share their codes."""
    if status in (401, 403):
        return CameraFault.FORBIDDEN
    if status in (429, 453, 503):
        return CameraFault.BUSY
    if status == 400:  # Many servers say this to plain HTTP on their HTTPS port.
        return CameraFault.WRONG_PROTOCOL
    return CameraFault.NO_PICTURE if status >= 500 else CameraFault.NO_STREAM


def connect(address: SplitResult, trusts: Trust) -> socket.socket:
    """Connects, with TLS if the scheme asks for it. A certificate must be signed by an authority, or trusted."""
    if not address.scheme.endswith("s"):
        return _tcp(address)
    try:
        return _tls(verified=True).wrap_socket(_tcp(address), server_hostname=address.hostname)
    except ssl.SSLCertVerificationError:
        secured = _tls(verified=False).wrap_socket(_tcp(address), server_hostname=address.hostname)
    fingerprint = hashlib.sha256(secured.getpeercert(binary_form=True) or b"").hexdigest()
    certificate = Certificate(host_and_port(address), fingerprint)
    if not trusts(certificate):
        secured.close()
        raise ConnectError(CameraFault.UNTRUSTED, certificate)
    return secured


def _tcp(address: SplitResult) -> socket.socket:
    return socket.create_connection((address.hostname, port_of(address)), TIMEOUT)


@cache
def _tls(verified: bool) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if not verified:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
