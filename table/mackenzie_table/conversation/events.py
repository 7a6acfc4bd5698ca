"""The conversation's own events, beside those of the game."""

from dataclasses import dataclass, field

from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.replies import Phrase
from mackenzie_table.game.entries import Entry
from mackenzie_table.game.events import GameEvent
from mackenzie_table.game.log import Log
from mackenzie_table.game.state import Game


@dataclass(frozen=True)
class Ask:
    question: Question


@dataclass(frozen=True)
class Heard:
    phrase: Phrase
    sure: bool
    replaces: bool = False
    """It takes the place of the phrase that was played last."""
    confirmed: bool = False
    """He has asked about it, so he need not read it back."""
    is_pointed: bool = False
    """Its card was pointed at. That is the one that he takes, even while he asks what another is."""


Event = GameEvent | Ask | Heard


@dataclass(frozen=True)
class Changed:
    """The log has changed. It is no event for a view: the camera follows the game by it."""

    before: Game
    entry: Entry
    """Every way of taking back counts as an `Undo`."""
    log: Log
    given: Entry | None = None
    """The entry as the player gave it, before the camera completed it. None if it was the camera's."""
    forgotten: set[str] = field(default_factory=set)
    """The marks of the entries that were taken back."""
    asks_card_again: bool = False
    undone: Entry | None = None
    """The first entry that was taken back."""
