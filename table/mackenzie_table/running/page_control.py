"""What the game needs of the phone's page. The server itself is a view, and lives above this package."""

from typing import TYPE_CHECKING, Protocol

from mackenzie_table.game.events import Served
from mackenzie_table.running.commands import PageRequest
from mackenzie_table.running.errors import PhoneError
from mackenzie_table.running.port import Link
from mackenzie_vision.sources import Source

if TYPE_CHECKING:
    from mackenzie_voice.microphones import Microphone


class Phone(Protocol):
    @property
    def link(self) -> Link | None:
        """The page's address, or None until it is served."""

    @property
    def is_speaking(self) -> bool:
        """Whether a page is speaking through its browser. Safe on any thread."""

    @property
    def has_voice(self) -> bool:
        """Whether a page says what there is to say, so that this computer need not."""

    def serve(self) -> None:
        """Starts the server, unless it is running."""

    def camera(self) -> Source:
        """The page's frames, once it is served."""

    def microphone(self) -> "Microphone": ...

    def renew_key(self) -> None: ...

    def use_next_address(self) -> None: ...

    def open_here(self) -> None:
        """Opens the page in this computer's own browser."""

    def close(self) -> None: ...


def serve(phone: Phone | None, request: PageRequest | None = None) -> list[Served]:
    """Starts serving the page, carries out the request, and returns the page's address as an event."""
    if phone is None:
        raise PhoneError("there is no page for a phone here")
    phone.serve()
    match request:
        case PageRequest.OPEN_HERE:
            phone.open_here()
        case PageRequest.NEXT_ADDRESS:
            phone.use_next_address()
        case PageRequest.RENEW_KEY:
            phone.renew_key()
    return [Served(phone.link.url)] if phone.link else []


def ensure_served(phone: Phone | None) -> list[Served]:
    """Starts serving the page, unless it is served already."""
    return [] if phone and phone.link else serve(phone)
