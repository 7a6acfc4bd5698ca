"""The HTTP server. It runs on a thread of its own, so that no page can hold up the game."""

import asyncio
import logging
import ssl
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from aiohttp import web

from mackenzie_web import limits

_T = TypeVar("_T")
_CALL_TIMEOUT = 5.0
"""Seconds for which the game waits for the server, as when a host's name is looked up."""
_SHUTDOWN_GRACE = 0.2
"""Seconds in which the pages can be told that the program ends."""

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]


class Server:
    def __init__(self, handle: Handler) -> None:
        # The usual loop on Windows stops listening when a client hangs up too early (python/cpython#93821).
        self.loop = asyncio.SelectorEventLoop()
        # Both the loop and aiohttp are kept from logging, since a logged URL would give away the key.
        self.loop.set_exception_handler(lambda loop, context: None)
        self._handle = handle
        self._listeners: list[asyncio.Server] = []
        self._authenticated: dict[web.RequestHandler, None] = {}
        """The connections that have shown the key, the longest idle first."""
        threading.Thread(target=self.loop.run_forever, name="mackenzie-server", daemon=True).start()
        self._http = self._wait_for(self._make_http())

    def listen(self, host: str, port: int, tls: ssl.SSLContext | None) -> tuple[asyncio.Server, int]:
        """Returns the listener and its port. Raises an OSError."""
        handshake = limits.SLOW_BODY if tls else None
        listener = self._wait_for(
            self.loop.create_server(self._connect, host, port, ssl=tls, ssl_handshake_timeout=handshake)
        )
        self._listeners.append(listener)
        return listener, listener.sockets[0].getsockname()[1]

    def stop_listening(self, listener: asyncio.Server) -> None:
        self.loop.call_soon_threadsafe(listener.close)

    def mark_authenticated(self, request: web.BaseRequest) -> None:
        """Notes that the connection has shown the key, so that others are closed before it."""
        self._authenticated.pop(request.protocol, None)
        self._authenticated[request.protocol] = None

    def close(self) -> None:
        with suppress(TimeoutError):
            self._wait_for(self._close(), 3 * _SHUTDOWN_GRACE)
        self.loop.call_soon_threadsafe(self.loop.stop)

    async def _make_http(self) -> web.Server:
        silent = logging.Logger("mackenzie-server", logging.CRITICAL + 1)
        return web.Server(
            self._handle, logger=silent, access_log=None, auto_decompress=False, lingering_time=_SHUTDOWN_GRACE
        )

    def _connect(self) -> web.RequestHandler:
        still_open = self._http.connections
        self._authenticated = {each: None for each in self._authenticated if each in still_open}
        anonymous = [each for each in still_open if each not in self._authenticated and each.transport]
        known = [each for each in self._authenticated if each.transport]
        for each in (anonymous + known)[: max(0, len(anonymous + known) + 1 - limits.CONNECTIONS)]:
            _abort(each)
        return self._http()

    async def _close(self) -> None:
        for listener in self._listeners:
            listener.close()
        await asyncio.sleep(_SHUTDOWN_GRACE if self._http.connections else 0)
        for each in self._http.connections:
            _abort(each)
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _wait_for(self, work: Coroutine[Any, Any, _T], seconds: float = _CALL_TIMEOUT) -> _T:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(seconds)


def _abort(connection: web.RequestHandler) -> None:
    if connection.transport:
        connection.transport.abort()
    connection.force_close()
