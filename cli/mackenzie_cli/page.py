"""The phone's page, as the commands offer it."""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from mackenzie_cli.output import printable
from mackenzie_table.game.records import Settings
from mackenzie_table.running.camera import first_camera
from mackenzie_table.running.errors import PhoneError
from mackenzie_vision.sources import Source, is_phone

if TYPE_CHECKING:
    from mackenzie_table.running.host import Host
    from mackenzie_web.phone_page import PhonePage

_BLACK_ON_WHITE = "\x1b[38;5;16;48;5;231m{}\x1b[0m"


def page_at(listen: str | None) -> "PhonePage":
    from mackenzie_web.addresses import ListenAddress
    from mackenzie_web.phone_page import PhonePage

    return PhonePage(ListenAddress.read(listen) if listen is not None else None)


def connect(page: "PhonePage", host: "Host", asked: bool = False) -> None:
    """It is served at once if that was `asked` for, or if the game needs it."""
    page.port = host
    if asked or is_phone(host.snapshot.camera.name) or is_phone(host.snapshot.hearing.microphone):
        page.serve()
        host.publish([])


def serve_again(page: "PhonePage", host: "Host") -> None:
    """Serves the page where it was last time, so that an open one comes back. The game can do without it."""
    try:
        page.serve()
        if host.snapshot.settings.page_here:
            page.serve_here()
    except PhoneError as error:
        logging.getLogger("mackenzie").warning("%s", error)
    host.publish([])


@contextmanager
def camera_or_page(written: str | None, chosen: Settings, listen: str | None, task: str) -> Iterator[Source | None]:
    """For a command without a game. If the camera is the phone, its address goes to standard error."""
    page = page_at(listen) if is_phone(written or chosen.camera) else None
    try:
        if page:
            page.task = task
            page.serve()
            _invite(page.link.url if page.link else "")
        source = first_camera(written, chosen, page)
        if source is None:
            yield None
        else:
            with closing(source):
                yield source
    finally:
        if page:
            page.close()


def _invite(url: str) -> None:
    from mackenzie_table.telling import invitation

    code = map(_BLACK_ON_WHITE.format, invitation.qr_code(url)) if sys.stderr.isatty() else ()
    for line in (*code, printable(invitation.invitation(url)), invitation.warning(), invitation.if_nothing_connects()):
        print(line, file=sys.stderr, flush=True)
