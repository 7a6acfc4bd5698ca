"""What the camera tells the table."""

from dataclasses import dataclass, field
from enum import IntEnum

from mackenzie_engine.cards import Kind
from mackenzie_engine.turn import Supply
from mackenzie_vision.cards.recognition import SeenCard
from mackenzie_vision.reader import SeenDie
from mackenzie_vision.rolls import Look
from mackenzie_vision.sources import Fault


class Slip(IntEnum):
    """The values are marker numbers. Printed slips depend on them."""

    FRIENDLY = 1
    WARY = 2
    EMPTY = 3
    LOST = 4
    UNDO = 5


@dataclass(frozen=True)
class DiceSight:
    look: Look
    """Of the rolling area alone."""
    supply: Supply = field(default_factory=Supply)
    on_tribes: list[SeenDie] | None = None
    """None unless the tribe row is in clear view."""
    camera_moved: bool = False


@dataclass(frozen=True)
class Row:
    cards: list[SeenCard]
    tidy: bool
    """Nothing else lies there that could be a card."""
    occupied: SeenCard | None = None
    """The card with a die on it."""


@dataclass(frozen=True)
class CardSight:
    time: float
    shown: list[SeenCard]
    """Newly laid or held in front of the camera."""
    rows: dict[Kind, Row] = field(default_factory=dict)
    """Those in clear view."""


@dataclass(frozen=True)
class Tick:
    """Time has passed on a table where nothing has changed."""

    time: float


@dataclass(frozen=True)
class CameraNews:
    camera: str
    fault: Fault | None


Sight = DiceSight | CardSight | Slip | Tick | CameraNews
