"""What the camera tells the table."""

from dataclasses import dataclass, field
from enum import IntEnum

from mackenzie_engine.cards import Kind
from mackenzie_engine.turn import Supply
from mackenzie_vision.arrays import Array
from mackenzie_vision.cards.recognition import SeenCard
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.tracking.motion import ScaledFrame
from mackenzie_vision.tracking.rolls import DiceAtRest


class Slip(IntEnum):
    """A printed slip that stands for an entry. The values are its marker's number, and must not change."""

    FRIENDLY = 1
    WARY = 2
    EMPTY = 3
    LOST = 4
    UNDO = 5


@dataclass(frozen=True)
class DiceSight:
    at_rest: DiceAtRest
    """Of the rolling area alone."""
    supply: Supply = field(default_factory=Supply)
    on_tribes: list[SeenDie] | None = None
    """None unless the tribe row is in clear view."""
    camera_moved: bool = False


@dataclass(frozen=True, eq=False)
class Still:
    """A frame in which the table has come to rest, with all that is needed to read its cards later."""

    scaled: ScaledFrame
    dice: list[SeenDie]
    slips: list[Array]
    """Their centres."""
    clear_rows: dict[Kind, Array]
    tray: Array | None
    """A mask of where a card counts as shown. None is everywhere."""
    handless: bool


@dataclass(frozen=True)
class Row:
    cards: list[SeenCard]
    tidy: bool
    """Nothing else lies there that could be a card."""
    occupied: SeenCard | None = None
    """The card with a die on it."""


@dataclass(frozen=True, eq=False)
class CardSight:
    question: int
    """The number of the question that it was read for."""
    still: Still
    shown: list[SeenCard]
    """Laid or held in front of the camera since that question was asked, from the picture's left or top."""
    rows: dict[Kind, Row] = field(default_factory=dict)
    """Those in clear view."""


@dataclass(frozen=True)
class Pause:
    """Time has passed on a table where nothing has changed."""

    time: float


Sight = DiceSight | Still | CardSight | Slip | Pause
