"""Everything that can happen in a game. A saved game is a list of these."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import Colour, Dice, Die
from mackenzie_engine.rules import Rules
from mackenzie_engine.score import Totals
from mackenzie_engine.standing import Standing
from mackenzie_engine.turn import Supply


@dataclass(frozen=True)
class Start:
    name: str
    """Tells this game from every other."""
    rules: Rules
    dice_only: bool


@dataclass(frozen=True)
class Roll:
    dice: Dice
    supply: Supply = field(default_factory=Supply)
    """What the camera saw of the banks and the stock."""
    unsure: tuple[Colour, ...] = ()
    """The dice that have to be asked about before it is played."""
    by_program: bool = field(default=False, compare=False)
    """No real dice were thrown."""

    @property
    def asked_about(self) -> Die:
        return next(die for die in self.dice if die.colour is self.unsure[0])


@dataclass(frozen=True)
class Answer:
    """The card that he takes, the row that he chooses from, or no card for an empty row."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class NameCard:
    """Says what an unknown card in a row is. It changes nothing in the game, and is an entry so as to be taken back."""

    slot: int
    card: Card


@dataclass(frozen=True)
class RowsSeen:
    """The camera has begun to follow the rows, or has stopped."""

    rows_seen: bool


@dataclass(frozen=True)
class Took:
    """The camera saw the player take a card."""

    taken: Card | Kind
    """Only the kind, for a card that is not in the book."""
    before_him: bool = False
    """It is their first discovery, and his own has not left the row. So he chooses again."""


@dataclass(frozen=True)
class Yours:
    """Makes the player's cards match the table."""

    yours: tuple[Card | Kind, ...]
    pile: tuple[Card, ...] | None = None
    """His, if a card has changed sides."""


@dataclass(frozen=True)
class SoFar:
    """What the player has won up to now, where the camera does not see their cards."""

    totals: Totals


@dataclass(frozen=True)
class Count:
    """Makes some colours of his pool match the table."""

    pool: Mapping[Colour, int] = field(hash=False)


@dataclass(frozen=True)
class Correct:
    dice: Dice


@dataclass(frozen=True)
class Match:
    """Makes some parts of his standing match the table."""

    standing: Standing
    parts: tuple[str, ...]
    """Of `expedition`, `claim` and `pile`."""
    reopens_row: bool = False
    """He is given a card after the discovery row was called empty, so it was not."""


@dataclass(frozen=True)
class Lost:
    """The player took the tribe with his die."""


@dataclass(frozen=True)
class Undo: ...


@dataclass(frozen=True)
class Configure:
    rules: Rules
    dice_only: bool


@dataclass(frozen=True)
class End:
    totals: Totals
    """The player's."""


@dataclass(frozen=True)
class Detail:
    """The whole of the first incomplete card on his pile."""

    card: Card


@dataclass(frozen=True)
class His:
    totals: Totals


Fact = RowsSeen | Took
"""What the camera saw happen. No undo takes it back."""
Entry = (
    Start
    | Roll
    | Answer
    | NameCard
    | Fact
    | Yours
    | SoFar
    | Count
    | Correct
    | Match
    | Lost
    | Undo
    | Configure
    | End
    | Detail
    | His
)


def with_dice(roll: Dice, changed: Dice) -> Dice:
    by_colour: dict[Colour, Die] = {die.colour: die for die in roll + changed}
    return tuple(by_colour.values())
