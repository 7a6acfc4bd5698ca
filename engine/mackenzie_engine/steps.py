"""What a turn tells the player to do. A step is conditional where the table is not known."""

from dataclasses import dataclass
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
class Reclaim:
    die: Die
    count: int | None
    """None: all of the colour, if the player's stock has a die like this one."""


@dataclass(frozen=True)
class Journal:
    colour: Colour
    known: bool = False
    """False: with one more from the fuller bank, if that has one."""
    bank: Bank | None = None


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
    rank: int
    """0 for the main route."""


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
    """His cards are not known, so the player finds the places for these dice: all natives, or all explorers."""

    dice: Dice


Step = Fetch | Reclaim | Journal | Choose | RowEmpty | Visit | Explore | Win | Spend | ByRule
