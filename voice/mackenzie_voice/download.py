"""Fetches one file from Hugging Face, and goes on after a break. Its own client starts again from nothing."""

import os
import ssl
import time
import urllib.request
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError

import truststore

from mackenzie_voice.errors import VoiceError

_FIRST_PATIENCE, _OUTAGE_PATIENCE = 3.0, 60.0
"""Seconds for which it is tried again: before anything has come, and after the last new byte."""
_RETRY_GAP, _TIMEOUT = 2.0, 10
_BLOCK = 1 << 16


class _BreakError(Exception):
    """A failure that may pass."""


def download(path: str, size: int, draft: Path, progress: Callable[[int], None]) -> None:
    """Completes `draft` to the `size` bytes at the hub's `path`. `progress` gets their count, and may raise."""
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise _failure("HF_HUB_OFFLINE")
    url = f"{(os.environ.get('HF_ENDPOINT') or 'https://huggingface.co').rstrip('/')}/{path}"
    draft.touch()
    with draft.open("r+b") as file:
        done, deadline = draft.stat().st_size, time.monotonic() + _FIRST_PATIENCE
        while done < size:
            try:
                for start, block in _blocks(url, done, size):
                    file.seek(start)
                    file.write(block)
                    if file.tell() > done:
                        done, deadline = file.tell(), time.monotonic() + _OUTAGE_PATIENCE
                    progress(done)
            except _BreakError as error:
                if time.monotonic() > deadline:
                    raise _failure(error) from error
                progress(done)
                time.sleep(_RETRY_GAP)


def _blocks(url: str, start: int, size: int) -> Iterator[tuple[int, bytes]]:
    """The rest of the file, each block with its place. A server that cannot resume gives all of it."""
    try:
        request = urllib.request.Request(url, headers={"Range": f"bytes={start}-"} if start else {})
        with _opener().open(request, timeout=float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", _TIMEOUT))) as reply:
            start = start if reply.status == HTTPStatus.PARTIAL_CONTENT else 0
            if reply.length not in (None, size - start) or reply.headers.get_content_type() == "text/html":
                raise VoiceError("the network gave another file than the hearing model: it may want you to log in")
            while start < size:
                if not (block := reply.read1(min(_BLOCK, size - start))):
                    raise _BreakError("connection closed")
                yield start, block
                start += len(block)
    except HTTPError as error:
        error.close()
        may_pass = error.code >= HTTPStatus.INTERNAL_SERVER_ERROR or error.code == HTTPStatus.TOO_MANY_REQUESTS
        raise (_BreakError if may_pass else _failure)(error) from error
    except (OSError, HTTPException, ValueError) as error:
        raise _BreakError(getattr(error, "reason", None) or error) from error


def _opener() -> urllib.request.OpenerDirector:
    """It trusts the system's certificates, and passes over a SOCKS proxy, which desktops set beside the HTTP one."""
    given = {name: url for name, url in urllib.request.getproxies().items() if not url.lower().startswith("socks")}
    proxies = {scheme: url for scheme in ("http", "https") if (url := given.get(scheme, given.get("all")))}
    secure = urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    return urllib.request.build_opener(urllib.request.ProxyHandler(proxies), secure)


def _failure(cause: object) -> VoiceError:
    return VoiceError(
        "the hearing model could not be downloaded ({cause}): try again, or use voice install --from FOLDER",
        cause=" ".join(str(cause).split())[:200],
    )
