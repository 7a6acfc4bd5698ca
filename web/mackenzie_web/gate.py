"""Who gets in, and how much of it. Every request passes here before any route sees it."""

import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aiohttp import web

from mackenzie_web import limits

PAGE_HEADER = "X-Page"
"""Names the page. A browser sends such a header to another site only with that site's leave, and we give none."""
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
_LONGEST_NAME = 40


class Refused(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Gate:
    def __init__(self, key: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.key = key
        self._at_once = 0
        self._clock = clock
        self._latest: deque[float] = deque(maxlen=limits.REQUESTS_A_SECOND)
        self._pages: dict[str, float] = {}

    @property
    def pages(self) -> int:
        now = self._clock()
        return sum(now - seen < limits.PAGE_GONE for seen in list(self._pages.values()))

    def route_of(self, request: web.BaseRequest) -> str:
        """What follows the key."""
        key, _, route = request.path.removeprefix("/").partition("/")
        if not secrets.compare_digest(key.encode(errors="replace"), self.key.encode()):
            raise Refused(404)
        if _comes_from_elsewhere(request) and not (request.method == "GET" and route == ""):
            raise Refused(403)
        return route

    @contextmanager
    def rate_limited(self) -> Iterator[None]:
        now = self._clock()
        too_often = len(self._latest) == self._latest.maxlen and now - self._latest[0] < 1
        if too_often or self._at_once >= limits.REQUESTS_AT_ONCE:
            raise Refused(429)
        self._latest.append(now)
        self._at_once += 1
        try:
            yield
        finally:
            self._at_once -= 1

    def page_of(self, request: web.BaseRequest) -> str:
        """Its name. One page too many is refused."""
        page, now = request.headers.get(PAGE_HEADER, ""), self._clock()
        if not 0 < len(page) <= _LONGEST_NAME:
            raise Refused(403)
        self._pages = {name: seen for name, seen in self._pages.items() if now - seen < limits.PAGE_GONE}
        if page not in self._pages and len(self._pages) >= limits.PAGES:
            raise Refused(503)
        self._pages[page] = now
        return page

    def forget_page(self, page: str) -> None:
        self._pages.pop(page, None)

    def change_key(self, key: str) -> None:
        self.key, self._pages = key, {}


def _comes_from_elsewhere(request: web.BaseRequest) -> bool:
    """Some browsers give the origin as `null` where a page forbids referrers, as ours does."""
    origin = request.headers.get("Origin", "null")
    other_origin = origin != "null" and origin.partition("://")[2] != request.host
    return other_origin or request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
