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
    camera_moved: bool = False


@dataclass(frozen=True, eq=False)
class Still:
    """A frame in which the table has come to rest, with all that is needed to read its cards later."""

    scaled: ScaledFrame
    dice: list[SeenDie]
    slips: list[Array]
    """Their centres."""
    rows: dict[Kind, Array | None]
    """The outline of each marked row, or None if it is not in clear view."""
    tray: Array | None
    """A mask of where a card counts as shown. None is everywhere."""
    handless: bool


@dataclass(frozen=True, eq=False)
class CardSight:
    question: int
    """The number of the question that it was read for."""
    still: Still
    shown: list[SeenCard]
    """Laid or held in front of the camera since that question was asked, from the picture's left or top."""


@dataclass(frozen=True)
class Pause:
    """Time has passed, and nothing new has come to rest."""

    time: float
    still: Still | None = None
    """A later frame of the last still, unless something moves."""


Sight = DiceSight | Still | CardSight | Slip | Pause
