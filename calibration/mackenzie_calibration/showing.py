"""The cards that lie under the camera while the player teaches a pile of them."""

from collections.abc import Callable
from dataclasses import replace

from mackenzie_vision.arrays import Picture
from mackenzie_vision.cards.recognition import CardReader, SeenCard
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.stills import StillDetector


class CardsShown:
    def __init__(self, reader: Callable[[], CardReader]) -> None:
        self.cards: list[SeenCard] = []
        self.picture: Picture | None = None
        self._reader = reader
        self._stills = StillDetector(0.15)

    def see(self, frame: Frame) -> None:
        if self._stills.is_new(frame):
            self.picture = frame.picture
            found = self._reader().read(frame.picture)
            self.cards = sorted(found, key=lambda card: (round(card.centre[1] / card.size), card.centre[0]))

    @property
    def next_unknown(self) -> SeenCard | None:
        """The first card that has no name and can be learned."""
        return next((card for card in self.cards if card.name is None and card.learnable), None)

    def name(self, card: SeenCard, name: str) -> None:
        self.cards = [replace(each, name=name, guess=None) if each is card else each for each in self.cards]
