"""Reads a stream's address as people type it, or says what it lacks."""

import re
from urllib.parse import SplitResult, urlsplit

from mackenzie_vision.errors import SourceError
from mackenzie_vision.passwords import split_off_secrets

PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}
_RTSP_PORT = r":8?554(/|$)"


def shown(written: str) -> str:
    """The address for display: with its scheme, and with any password masked."""
    return split_off_secrets(_with_scheme(written))[0]


def read_address(written: str) -> SplitResult:
    address, name = _with_scheme(written), shown(written)
    if address.partition("://")[0].lower() not in PORTS:
        raise SourceError("{address} should begin with http://, https:// or rtsp://", address=name)
    try:
        parts = urlsplit(address)
        valid = bool(parts.hostname and parts.hostname.encode("idna")) and parts.port != 0
    except ValueError:
        parts, valid = None, False
    if _password_is_cut(parts) if parts and valid else "@" in address:
        raise SourceError(
            "{address} cannot be read. In a password, write # as %23, / as %2F, ? as %3F, @ as %40, [ as %5B, ] as %5D",
            address=name,
        )
    if not (parts and valid and re.fullmatch(r"[\w.:%-]+", parts.hostname or "")):
        raise SourceError(
            "{address} is not a valid address. Write one like http://192.168.1.20:8080/video", address=name
        )
    return parts


def port_of(address: SplitResult) -> int:
    return address.port or PORTS[address.scheme]


def host_and_port(address: SplitResult) -> str:
    host = address.hostname or ""
    return f"[{host}]:{port_of(address)}" if ":" in host else f"{host}:{port_of(address)}"


def _with_scheme(written: str) -> str:
    """Adds a missing scheme, and mends a mistyped `://`. A misspelled scheme is left as it is."""
    if scheme := re.match(r"(https?|rtsps?)(?:[:;][/\\]+|//|:(?=\d+\.))", written, re.IGNORECASE):
        return f"{scheme[1].lower()}://{written[scheme.end() :]}"
    if re.match(r"[^:/@]*(://|//)|\w+:[/\\]", written):
        return written
    return ("rtsp://" if re.search(_RTSP_PORT, written) else "http://") + written


def _password_is_cut(parts: SplitResult) -> bool:
    """Whether a password was parsed as something else: `/`, `?` or `#` ends a login early, and `#` a query."""
    could_be_a_login = "@" in parts.netloc or (
        ":" in parts.netloc and not re.search(r"[.\[]|^localhost:", parts.netloc)
    )
    login_goes_on = could_be_a_login and "@" in parts.path + parts.query + parts.fragment
    return login_goes_on or bool(parts.scheme.startswith("http") and "=" in parts.query and parts.fragment)
