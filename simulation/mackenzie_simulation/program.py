"""The two sides of the program that a simulated player meets: its screen and keyboard, and its camera."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from mackenzie_engine.cards import Card, Kind
from mackenzie_simulation.gestures import FRAME_RATE, Film
from mackenzie_vision.sources import CameraFault, Frame


class Asked(StrEnum):
    START = "start"
    LAYOUT = "layout"
    DIE = "die"
    HIS_CARD = "his card"
    NEW_CARD = "new card"
    GUESS = "guess"
    """Whether a card in a row is the one that it takes it for."""
    CARD_OF_YOURS = "card of yours"
    YOUR_CARDS = "your cards"
    OTHER = "other"


@dataclass(frozen=True)
class OnScreen:
    """The open question. One about a card shows its picture, and gives its place."""

    asked: Asked
    kind: Kind | None = None
    place: int = 0
    """In its row, or among the player's cards."""
    guess: Card | None = None
    discoveries_are_left: bool | None = None
    """Of the layout that it has found, as seen from the lid."""


class GameInterface(Protocol):
    def progress(self) -> int:
        """The number of rolls and answers that the program has accepted."""

    def prompt(self) -> OnScreen: ...

    def wants_it_typed(self) -> bool:
        """Whether the program has said that it does not know the card in the tray."""

    def has_claim(self) -> bool: ...

    def type(self, line: str) -> None: ...


class FilmSource:
    """Simulated pictures as a camera. `wait` is called with the time of each frame, and can slow it to real time."""

    name, live = "simulation", True

    def __init__(self, film: Film, wait: Callable[[float], object] = lambda time: None) -> None:
        self.ended = False
        self.fault: CameraFault | None = None
        self._frames, self._wait = enumerate(film), wait

    def read(self) -> Frame | None:
        number, picture = next(self._frames, (0, None))
        if picture is None or self.ended:
            self.ended = True
            return None
        self._wait(number / FRAME_RATE)
        return Frame(picture, number / FRAME_RATE)

    def close(self) -> None:
        self.ended = True
