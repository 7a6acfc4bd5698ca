"""All that a player or the camera can tell the conversation, beside the game's own entries."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any

from mackenzie_engine.cards import Card
from mackenzie_engine.dice import Dice, Face
from mackenzie_engine.score import Totals
from mackenzie_table.game.entries import Answer, Entry, Fact, Lost, Roll


class Request(Enum):
    """Asks something of the program around the game. The conversation only passes it on."""

    START = auto()
    REPEAT = auto()
    EXPLAIN = auto()
    MUTE = auto()
    HUSH = auto()
    """He drops what he is saying, and speaks again when there is something new."""
    HELP = auto()
    QUIT = auto()
    RELIGHT = auto()
    LARGE_VIEW = auto()
    SERVE_PAGE = auto()
    REPORT = auto()


class Inquiry(Enum):
    """Asks him about the game, and changes nothing."""

    SCORE = auto()
    WHY = auto()
    CARD = auto()
    NEEDS = auto()
    DECK = auto()


@dataclass(frozen=True)
class Yes: ...


@dataclass(frozen=True)
class No: ...


@dataclass(frozen=True)
class Chosen:
    """One of the open question's options, by its name."""

    name: str


@dataclass(frozen=True)
class RollForHim: ...


@dataclass(frozen=True)
class GivenDice:
    """A roll, the answer about a die, or the dice that a throw lacks."""

    dice: Dice


@dataclass(frozen=True)
class GivenFace:
    """The face of the one die that is asked about."""

    face: Face


@dataclass(frozen=True)
class Pointed:
    """A card of the row, told by its place or by something that only it shows."""

    clues: tuple[str, ...]
    """A place (`first`, `second`, `middle`, `third`, `last`), a species, points such as `4`, or tepees: `t2`, `t`."""


@dataclass(frozen=True)
class NameAhead:
    """The player wants to name the unknown cards now, or has had enough of that."""


class CardChange(StrEnum):
    ADD = "add"
    REMOVE = "remove"
    GIVE = "give"
    """From the player's cards to his pile."""
    TAKE = "take"
    """From his pile to the player's cards."""


@dataclass(frozen=True)
class ChangeYours:
    how: CardChange
    card: Card


@dataclass(frozen=True)
class Unfinished:
    """Discoveries of the player's that count nothing: these cards, or the one at that place among theirs."""

    cards: tuple[Card, ...]
    place: int | None = None
    scores: bool = False
    """They are all that are unfinished, so nothing more is asked."""


@dataclass(frozen=True)
class Several:
    """Entries that belong together. If one is refused, none is made."""

    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class WrongCard:
    """Takes back the card that was just given, and leaves the roll."""


@dataclass(frozen=True)
class Details:
    """What the one card on his pile that is asked about lacks."""

    totals: Totals


@dataclass(frozen=True)
class Missing:
    """The sums of all that the incomplete cards on his pile lack."""

    totals: Totals


@dataclass(frozen=True)
class EndGame:
    """The player wants to end the game, and has yet to give their totals."""


@dataclass(frozen=True)
class FinalTotals:
    """Ends and scores in one step."""

    player: Totals
    his: Totals
    """What `scoring.lacking` asks for."""


@dataclass(frozen=True)
class Seen:
    """What the camera has read."""

    entry: Roll | Answer | Lost | Fact


@dataclass(frozen=True)
class ForCamera:
    """The base of what answers the question of a camera's mode. The conversation only passes it on to that mode."""


Reply = (
    Entry
    | ForCamera
    | Request
    | Inquiry
    | Yes
    | No
    | Chosen
    | RollForHim
    | GivenDice
    | GivenFace
    | Pointed
    | NameAhead
    | ChangeYours
    | Unfinished
    | Several
    | WrongCard
    | Details
    | Missing
    | EndGame
    | FinalTotals
    | Seen
)


@dataclass(frozen=True)
class Typed:
    line: str


@dataclass(frozen=True)
class Phrase:
    """What some spoken words mean."""

    entry: str
    """The same as line mode would take it. It is only printed, and never read again."""
    reply: Reply


@dataclass(frozen=True)
class Spoken:
    phrase: Phrase
    sure: bool
    continues: bool = False
    """It is the phrase before, which has gone on after a pause."""


@dataclass(frozen=True)
class Silence:
    """Nothing has been said for a while, so a bare yes or no is likelier to be meant for somebody else."""


@dataclass(frozen=True)
class Missed:
    """Something was said to him that he could not make out."""

    by_name: bool


Input = Reply | Typed | Spoken | Silence | Missed


@dataclass(frozen=True)
class ChangeSettings:
    changes: Mapping[str, Any]
    """Stores changed settings. The keys are the names of settings or of rules."""


@dataclass(frozen=True)
class NewGame:
    changes: Mapping[str, Any]
    """As for `ChangeSettings`. All else is as in the last game."""
