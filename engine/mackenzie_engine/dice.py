"""The dice, and the camp board, on whose two banks spent dice lie."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"
    GREY = "grey"
    YELLOW = "yellow"
    WHITE = "white"


class Face(StrEnum):
    FOOTPRINTS = "footprints"
    HORSESHOE = "horseshoe"
    JOURNAL = "journal"
    NATIVE = "native"


class Bank(StrEnum):
    TRAVEL = "travel"
    TALK = "talk"

    @property
    def other(self) -> "Bank":
        return Bank.TALK if self is Bank.TRAVEL else Bank.TRAVEL


HIS_DICE = {Colour.RED: 5, Colour.BLUE: 5, Colour.GREY: 6}
"""How many there are of each colour that he rolls, in the order in which they act."""
SIDES = (Face.FOOTPRINTS, Face.FOOTPRINTS, Face.JOURNAL, Face.JOURNAL, Face.HORSESHOE, Face.NATIVE)


@dataclass(frozen=True)
class Die:
    colour: Colour
    face: Face

    @property
    def bank(self) -> Bank:
        return Bank.TRAVEL if self.face in (Face.FOOTPRINTS, Face.HORSESHOE) else Bank.TALK

    def __str__(self) -> str:
        return f"{self.colour} {self.face}"


Dice = tuple[Die, ...]


def in_order(dice: Iterable[Die]) -> Dice:
    return tuple(sorted(dice, key=lambda die: list(Colour).index(die.colour)))


@dataclass(frozen=True)
class BankChoice:
    """Which bank is the fuller, with the number of dice in it and in the other."""

    bank: Bank
    dice: int
    other_dice: int
    by_colour: bool
    """In a tie, it alone had the wanted colour."""


@dataclass(frozen=True)
class Camp:
    travel: Counter[Colour]
    talk: Counter[Colour]

    def __getitem__(self, bank: Bank) -> Counter[Colour]:
        return self.travel if bank is Bank.TRAVEL else self.talk

    def judge(self, wanted: Colour) -> BankChoice:
        """The bank with more dice. In a tie it is one that has the wanted colour."""
        bank = max(Bank, key=lambda bank: (self[bank].total(), self[bank][wanted] > 0))
        dice, others = self[bank], self[bank.other]
        by_colour = dice.total() == others.total() and dice[wanted] > 0 and not others[wanted]
        return BankChoice(bank, dice.total(), others.total(), by_colour)

    def fuller(self, wanted: Colour) -> Bank:
        return self.judge(wanted).bank

    def changed(self, bank: Bank, colour: Colour, by: int) -> "Camp":
        counts = self[bank] + Counter({colour: by})
        return Camp(counts, +self.talk) if bank is Bank.TRAVEL else Camp(+self.travel, counts)
