"""The code that brings the page to a phone. It closes by itself when the phone has come."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mackenzie_table.conversation.replies import Request
from mackenzie_table.running.commands import PageRequest, UseCamera
from mackenzie_table.running.port import PHONE, Link, Port, Snapshot, is_phone
from mackenzie_table.telling import invitation
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.words import Words


class PhoneScreen(SideScreen):
    HEADING = N_("Use my phone")
    KEYS = (
        Key("o", "open_here", N_("Open in the browser")),
        Key("a", "next_address", N_("Other address")),
        Key("n", "renew_key", N_("New key")),
    )
    BINDINGS = bindings(*KEYS)

    def __init__(self, port: Port, as_camera: bool = False) -> None:
        super().__init__(port)
        link = port.snapshot.link
        self._as_camera = as_camera
        self._pages = link.pages if link else 0
        self._has_come = as_camera and self._pages > bool(link and link.local_url)
        """Whether a page has opened for it. As the camera, a phone that was there before will do."""

    def body(self) -> ComposeResult:
        self._url = ""
        with Horizontal(classes="beside fill"):
            yield Words(id="code")
            with Vertical(classes="text"):
                yield Words(id="task")
                yield Words(id="address", classes="item")
                yield Words(invitation.warning(), classes="item")
                yield Words(id="advice")

    def on_mount(self) -> None:
        self.request(Request.SERVE_PAGE)

    def action_open_here(self) -> None:
        self._as_camera = False
        self.request(PageRequest.OPEN_HERE)

    def action_next_address(self) -> None:
        self.request(PageRequest.NEXT_ADDRESS)

    def action_renew_key(self) -> None:
        self.request(PageRequest.RENEW_KEY)

    def follow(self, snapshot: Snapshot) -> None:
        link, camera = snapshot.link, snapshot.camera
        if link is None:
            return
        if link.url != self._url:
            self._url = link.url
            # Not the terminal's own black and white, which a theme may have made anything.
            self.put("#code", Text("\n".join(invitation.qr_code(link.url)), "#000000 on #ffffff", no_wrap=True))
        self.put("#task", _("Scan this with your phone's camera."))
        self.put("#address", link.url)
        self.put("#advice", _advice(link))
        self._has_come |= link.pages > self._pages
        self._pages = link.pages
        if self._as_camera and self._has_come and not is_phone(camera.name):
            self.request(UseCamera(PHONE))  # Not before, so that going back changes nothing.
        elif self._has_come or (self._as_camera and is_phone(camera.name) and camera.works):
            self.close()


def _advice(link: Link) -> str:
    if link.local_url:
        return _("On this computer: {url}", url=link.local_url)
    if not link.reachable:
        return invitation.only_this_computer()
    others = _("A tries this computer's other addresses.") if link.addresses > 1 else ""
    return f"{invitation.if_nothing_connects()} {others}".strip()
