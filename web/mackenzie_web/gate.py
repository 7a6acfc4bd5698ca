"""Access control and rate limits. Every request passes here before any route sees it."""

import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aiohttp import web

from mackenzie_web import limits

PAGE_HEADER = "X-Page"
"""Carries the page's ID. It also stops forged requests: other sites cannot send it, since we allow no CORS."""
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "-",
    "X-Content-Type-Options": "nosniff",
}
_MAX_PAGE_ID = 40


class Refused(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Gate:
    def __init__(self, key: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.key = key
        self._running = 0
        self._clock = clock
        self._request_times: deque[float] = deque(maxlen=limits.REQUESTS_A_SECOND)
        self._last_seen: dict[str, float] = {}

    @property
    def pages(self) -> int:
        now = self._clock()
        return sum(now - seen < limits.PAGE_GONE for seen in list(self._last_seen.values()))

    def route_of(self, request: web.BaseRequest) -> str:
        """The request's path after the secret key. Refuses a wrong key, and a request from another site."""
        key, _, route = request.path.removeprefix("/").partition("/")
        if not secrets.compare_digest(key.encode(errors="replace"), self.key.encode()):
            raise Refused(404)
        if _is_cross_site(request) and not (request.method == "GET" and route == ""):
            raise Refused(403)
        return route

    @contextmanager
    def rate_limited(self) -> Iterator[None]:
        now = self._clock()
        too_often = len(self._request_times) == self._request_times.maxlen and now - self._request_times[0] < 1
        if too_often or self._running >= limits.REQUESTS_AT_ONCE:
            raise Refused(429)
        self._request_times.append(now)
        self._running += 1
        try:
            yield
        finally:
            self._running -= 1

    def page_of(self, request: web.BaseRequest) -> str:
        """The ID of the page that sent the request, which now counts as connected. Refuses one page too many."""
        page, now = request.headers.get(PAGE_HEADER, ""), self._clock()
        if not 0 < len(page) <= _MAX_PAGE_ID:
            raise Refused(403)
        self._last_seen = {name: seen for name, seen in self._last_seen.items() if now - seen < limits.PAGE_GONE}
        if page not in self._last_seen and len(self._last_seen) >= limits.PAGES:
            raise Refused(503)
        self._last_seen[page] = now
        return page

    def has_page(self, page: str) -> bool:
        return self._clock() - self._last_seen.get(page, float("-inf")) < limits.PAGE_GONE

    def forget_page(self, page: str) -> None:
        self._last_seen.pop(page, None)

    def change_key(self, key: str) -> None:
        self.key, self._last_seen = key, {}


def _is_cross_site(request: web.BaseRequest) -> bool:
    """Some browsers give the origin as `null` where a page forbids referrers, as ours does."""
    origin = request.headers.get("Origin", "null")
    other_origin = origin != "null" and origin.partition("://")[2] != request.host
    return other_origin or request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
