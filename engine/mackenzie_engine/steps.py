"""What a turn tells the player to do. A step is conditional where the table is not known."""

from dataclasses import dataclass, field
from enum import StrEnum

from mackenzie_engine.cards import Card, Discovery, Kind, Tribe
from mackenzie_engine.dice import Bank, Colour, Dice, Die


class PlayerArea(StrEnum):
    """Where the player keeps dice."""

    STOCK = "stock"
    BOARD = "placed"


@dataclass(frozen=True)
class Fetch:
    """His pool has no die of the colour, so he takes one from elsewhere."""

    colour: Colour
    source: Bank | PlayerArea


@dataclass(frozen=True)
class CountsAs:
    """At this level his grey die does not do what it shows."""

    die: Die
    explores: bool
    """It fits any space. If not, it counts as a native."""


@dataclass(frozen=True)
class Reclaim:
    """He takes the dice of one colour from the player's stock."""

    die: Die
    count: int | None
    """None if the stock is not known. He then takes all dice of the colour, if it has one like this."""


@dataclass(frozen=True)
class Journal:
    """A die that shows a journal returns to his pool, and brings another of its colour from a bank."""

    colour: Colour
    known: bool = False
    """False if the banks are not known. He then takes one more die from the fuller bank, if that has one."""
    bank: Bank | None = None
    in_both: bool = field(default=False, compare=False)
    """Both banks have that colour."""


@dataclass(frozen=True)
class Choose:
    """He takes a discovery."""

    card: Discovery
    slot: int | None


@dataclass(frozen=True)
class RowEmpty:
    kind: Kind


@dataclass(frozen=True)
class Visit:
    """A die starts to wait on a wary tribe."""

    die: Die
    card: Tribe
    slot: int | None


@dataclass(frozen=True)
class Explore:
    die: Die
    card: Discovery
    rank: int  # 0 for the main route, and 1 for the other.


@dataclass(frozen=True)
class Win:
    """A card goes on his pile, and its dice to their banks."""

    card: Card
    dice: Dice
    slot: int | None = None


@dataclass(frozen=True)
class Spend:
    """Dice that fitted nowhere go to their banks."""

    dice: Dice


@dataclass(frozen=True)
class ByRule:
    """His cards are not known, so the player places these dice by the rules. They are all natives or all explorers."""

    dice: Dice
    anywhere: bool = False
    """It is his grey die, and fits any space."""


Step = Fetch | CountsAs | Reclaim | Journal | Choose | RowEmpty | Visit | Explore | Win | Spend | ByRule
