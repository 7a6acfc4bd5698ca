"""Where the page is served: over HTTPS in the home network, and over plain HTTP to this computer alone."""

import asyncio
import errno
import logging
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address

from aiohttp import web

from mackenzie_table.running.errors import PhoneError
from mackenzie_table.running.port import Link
from mackenzie_web import identity
from mackenzie_web.addresses import LOOPBACK, ListenAddress, home_addresses
from mackenzie_web.gate import HEADERS, Gate, Refused
from mackenzie_web.routes import Routes
from mackenzie_web.server import Server

USUAL_PORTS = range(8437, 8447)
"""The first that is free. A bookmark needs the same one each evening."""
_LOCAL_PORTS = range(8447, 8457)
_EVERY_ADDRESS = ("0.0.0.0", "::")
_WINDOWS_TAKEN = (10013, 10048)
"""The port is reserved, or in use."""

log = logging.getLogger("mackenzie")


class Serving:
    def __init__(self, listen: ListenAddress, routes: Routes) -> None:
        self._wish = listen
        self._routes = routes
        self._addresses = self._usable_addresses()
        self._identity = identity.load_or_create([*self._addresses, LOOPBACK])
        self._tls = self._identity.tls()
        self._gate = Gate(self._identity.key)
        self._server = Server(self._handle)
        self._listener: asyncio.Server | None = None
        self._address, self._port = "", 0
        self._local_port: int | None = None
        self._link: Link | None = None
        """None when its address has changed."""
        routes.follow(self._server.loop)
        try:
            self._listen_at(self._identity.address if self._identity.address in self._addresses else None)
        except PhoneError:
            self._server.close()
            raise

    @property
    def link(self) -> Link:
        if self._link is None or self._link.pages != self._gate.pages:
            self._link = self._make_link()
        return self._link

    def _make_link(self) -> Link:
        host, key = f"[{self._address}]" if ":" in self._address else self._address, self._gate.key
        return Link(
            url=f"https://{host}:{self._port}/{key}/",
            addresses=len(self._addresses),
            reachable=not _is_loopback(self._address),
            # The ending keeps that page from asking for the laptop's camera.
            local_url=f"http://{LOOPBACK}:{self._local_port}/{key}/#watch" if self._local_port else None,
            pages=self._gate.pages,
        )

    def renew_key(self) -> None:
        self._keep(self._identity.with_new_key())
        self._gate.change_key(self._identity.key)
        self._link = None

    def use_next_address(self) -> None:
        """The network may have come up since the start, so the addresses are listed again."""
        self._addresses, self._link = self._usable_addresses(), None
        place = self._addresses.index(self._address) + 1 if self._address in self._addresses else 0
        following = self._addresses[place % len(self._addresses)]
        if following != self._address:
            self._listen_at(following)
            self._keep(replace(self._identity, address=following))

    def serve_here(self) -> None:
        """A browser trusts its own computer without a certificate."""
        if self._local_port is None:
            self._local_port = self._bind(LOOPBACK, secure=False, ports=_LOCAL_PORTS)[1]
            self._link = None

    def open_here(self) -> None:
        self.serve_here()
        # Without a desktop, Python would start a text browser in the game's own terminal.
        if sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
            threading.Thread(target=webbrowser.open, args=(self.link.local_url,), daemon=True).start()

    def close(self) -> None:
        self._server.loop.call_soon_threadsafe(self._routes.close)
        self._server.close()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        gate = self._gate
        try:
            route = gate.route_of(request)
            self._server.mark_authenticated(request)
            with gate.rate_limited():
                response = await self._routes.answer(route, request, gate)
        except Refused as refusal:
            response = web.Response(status=refusal.status)
            response.force_close()  # Its body is left unread.
        except Exception as error:  # Only its kind is named, since its words may quote the key.
            log.warning("%s", PhoneError("the page met an unexpected error ({kind})", kind=type(error).__name__))
            response = web.Response(status=500)
        response.headers.update({**HEADERS, **response.headers})
        return response

    def _usable_addresses(self) -> list[str]:
        if self._wish.host and self._wish.host not in _EVERY_ADDRESS:
            return [self._wish.host]
        return home_addresses() or [LOOPBACK]

    def _listen_at(self, address: str | None) -> None:
        address = address or self._addresses[0]
        if self._listener is None or self._wish.host is None:
            ports = USUAL_PORTS if self._wish.port is None else (self._wish.port,)
            old, (self._listener, self._port) = self._listener, self._bind(self._wish.host or address, True, ports)
            if old:
                self._server.stop_listening(old)
        self._address = address

    def _bind(self, host: str, secure: bool, ports: range | tuple[int]) -> tuple[asyncio.Server, int]:
        for port in ports:
            try:
                return self._server.listen(host, port, self._tls if secure else None)
            except (OSError, ValueError) as error:
                number = getattr(error, "errno", None)
                if number not in (errno.EADDRINUSE, errno.EACCES, *_WINDOWS_TAKEN):
                    raise PhoneError("{host} is not an address of this computer", host=host[:60]) from error
        raise PhoneError("port {port} is taken or not allowed: give another with --listen", port=ports[0])

    def _keep(self, changed: identity.Identity) -> None:
        """A key that could not be stored is not used, or the old one would come back tomorrow."""
        identity.save(changed)
        self._identity = changed


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
