"""A box of cards, laid out under the camera a batch at a time."""

from collections.abc import Iterator

import numpy as np

from mackenzie_calibration import books
from mackenzie_engine.cards import Card
from mackenzie_engine.rules import Rules
from mackenzie_simulation import cards, gestures
from mackenzie_simulation.scene import Paper, Rig, Scene
from mackenzie_table.files import saves
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.records import Settings
from mackenzie_table.running.host import Host
from mackenzie_table.running.port import Snapshot
from mackenzie_table.running.session import Devices, Session
from mackenzie_table.running.speech import Speech
from mackenzie_vision.arrays import Array, Picture
from tests.films import RIG, FedSource, profile_of
from tests.support import Seat

OVER_THE_TABLE = Rig(1920, 1080, 43, style=1, slant=0.05)
_PITCH = np.array([5.4, 6.2])
Side = tuple[Card, Array]


def whole_box(seed: int = 0) -> list[Side]:
    """All 110 sides, of both kinds in any order. Discoveries share three artworks, and many tribes a name."""
    rng = np.random.default_rng(seed)
    drawn = cards.deck(rng, 80)
    discoveries = list(dict.fromkeys(discovery for discovery, _ in drawn))[:55]
    both = [*discoveries, *(tribe for _, tribe in drawn[:55])]
    return [(both[number], cards.side_of(both[number], number)) for number in rng.permutation(110).tolist()]


class LaidOut:
    def __init__(self, rig: Rig = OVER_THE_TABLE) -> None:
        self.scene, self._rng = Scene(rig), np.random.default_rng(0)
        columns, rows = (rig.extent // _PITCH).astype(int)
        self.places = [tuple(_PITCH * (x + 0.5, y + 0.5)) for y in range(rows) for x in range(columns)]
        self._names: list[Card] = []

    def batches(self, sides: list[Side]) -> Iterator[list[Side]]:
        return (sides[start : start + len(self.places)] for start in range(0, len(sides), len(self.places)))

    def lay(self, sides: list[Side]) -> list[Picture]:
        """The film of the table once these lie on it, and no others."""
        self._names = [card for card, _ in sides]
        laid = zip(sides, self.places, strict=False)
        self.scene.cards = [Paper(sprite, at, self._rng.normal(0, 0.03)) for (_, sprite), at in laid]
        return self.rest()

    def rest(self) -> list[Picture]:
        return list(gestures.rest(self.scene, 0.5))

    def marked(self, snapshot: Snapshot) -> Card:
        """The card that the player sees marked in the camera's picture."""
        at = np.array(snapshot.camera.overlay.new_card) / self.scene.rig.die_size
        return self._names[int(np.linalg.norm(np.array(self.places) - at, axis=1).argmin())]


class BoxSeat(Seat):
    """At the set-up, with the usual book."""

    def __init__(self, rig: Rig = OVER_THE_TABLE) -> None:
        self.table, self.source, self.events = LaidOut(rig), FedSource(), []
        self.memory = Memory(profile_of(RIG), book_path=books.SHELF.named("default"))
        self.session = Session(saves.new_log(Rules(), False), self.memory, Settings(), Speech(), Devices(self.source))
        self.host = Host(self.session)
        self.host.subscribe(lambda events, snapshot: self.events.extend(events))

    @property
    def names(self) -> list[str]:
        return [page.name for page in books.load(self.memory.book_path)]

    def lay(self, sides: list[Side]) -> None:
        self.see(self.table.lay(sides))

    def see(self, film: list[Picture]) -> None:
        self.source.waiting += film
        while self.source.waiting:
            self.host.step()
