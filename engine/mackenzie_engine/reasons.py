"""The facts that decided each of his choices. They are noted where the choice is made."""

from dataclasses import dataclass

from mackenzie_engine.cards import CardChoice, Discovery, Tribe
from mackenzie_engine.dice import Bank, BankChoice, Colour, Dice, Die
from mackenzie_engine.steps import CountsAs, Reclaim


@dataclass(frozen=True)
class JournalBank:
    """Where a journal got its second die from. Without `banks`, the player has judged that."""

    colour: Colour
    banks: BankChoice | None = None
    source: Bank | None = None


@dataclass(frozen=True)
class HisDieWaited:
    """A native went to the tribe that had his die."""

    card: Tribe


@dataclass(frozen=True)
class RouteChoice:
    """A die went on one of two routes. The other route, of rank 1, is used only when no die fits the main one."""

    card: Discovery
    rank: int


@dataclass(frozen=True)
class WentFirst:
    """Several dice fitted one space, and the order of the colours decided."""

    die: Die
    rivals: Dice


@dataclass(frozen=True)
class NoSpace:
    """Dice were spent. Without a card, none was left for them."""

    dice: Dice
    card: Discovery | None = None
    barred_by: str | None = None
    """The name of the setting without which one of them would have fitted."""


Reason = CardChoice | JournalBank | HisDieWaited | RouteChoice | WentFirst | NoSpace | CountsAs | Reclaim
"""The last two are steps, which hold their own deciding facts."""
