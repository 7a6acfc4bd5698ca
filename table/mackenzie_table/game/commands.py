"""What a player can ask of a game, beside the entries themselves."""

from dataclasses import dataclass

from mackenzie_engine.cards import Card
from mackenzie_engine.dice import Dice
from mackenzie_engine.score import Totals
from mackenzie_table.game.entries import Entry


@dataclass(frozen=True)
class RollForHim: ...


@dataclass(frozen=True)
class TypedDice:
    """A roll, the answer about a die, or the die that a near miss lacks."""

    dice: Dice


@dataclass(frozen=True)
class NameCard:
    """Says what an unknown card in the row is."""

    slot: int
    card: Card


@dataclass(frozen=True)
class Yes:
    """The guess at a die or a card is right."""


@dataclass(frozen=True)
class WrongCard:
    """Takes back the card that was just given, and leaves the roll."""


@dataclass(frozen=True)
class Missing:
    """The sums of all that the incomplete cards on his pile lack."""

    totals: Totals


@dataclass(frozen=True)
class Finish:
    """Ends and scores in one step."""

    player: Totals
    his: Totals
    """What `scoring.lacking` asks for."""


GameCommand = Entry | RollForHim | TypedDice | NameCard | Yes | WrongCard | Missing | Finish
