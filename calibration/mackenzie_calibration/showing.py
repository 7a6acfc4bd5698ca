"""The cards that lie under the camera while the player teaches a pile of them."""

from collections.abc import Callable
from dataclasses import replace

from mackenzie_calibration.books import Book, Page, finds_again
from mackenzie_vision.arrays import Picture
from mackenzie_vision.cards.recognition import CardReader, SeenCard
from mackenzie_vision.sources import Frame
from mackenzie_vision.stillness import Stills


class CardsShown:
    def __init__(self, reader: Callable[[], CardReader]) -> None:
        self.cards: list[SeenCard] = []
        self._picture: Picture | None = None
        self._reader, self._stills = reader, Stills(0.15)

    def see(self, frame: Frame) -> None:
        if self._stills.is_new(frame):
            found = self._reader().read(frame.picture)
            self._picture = frame.picture
            self.cards = sorted(found, key=lambda card: (round(card.centre[1] / card.size), card.centre[0]))

    @property
    def next_unknown(self) -> SeenCard | None:
        """The first card that has no name and can be learned."""
        return next((card for card in self.cards if card.name is None and card.learnable), None)

    def name_next(self, name: str, book: Book) -> Page | None:
        """The page to add to `book` for the next unknown card. None if the book would not know the card by it."""
        card, picture = self.next_unknown, self._picture
        if card is None or picture is None:
            return None
        page = Page.of(name, card.face)
        if not finds_again([*book, page], page, picture, card.corners):
            return None
        self.cards = [replace(each, name=name, guess=None) if each is card else each for each in self.cards]
        return page
