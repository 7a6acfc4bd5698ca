"""What can be said in a game, and what the views are told about listening."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from mackenzie_table.game.commands import GameCommand
from mackenzie_table.game.phases import Deed
from mackenzie_table.game.state import About, Game


class Topic(IntEnum):
    """A kind of thing to say."""

    # Answers, which need no name in front
    DISCOVERY = auto()
    TRIBE = auto()
    DISCOVERY_IN_ROW = auto()
    TRIBE_IN_ROW = auto()
    DIE = auto()
    LACKING_DICE = auto()
    NUMBER = auto()
    DISCOVERY_DETAILS = auto()
    TRIBE_DETAILS = auto()
    MISSING = auto()
    MY_TOTALS = auto()
    HIS_TOTALS = auto()
    YES = auto()
    NO = auto()
    # Commands, which start with "MacKenzie"
    ROLL = auto()
    CORRECT = auto()
    LOST = auto()
    UNDO = auto()
    END = auto()
    HIS_PILE = auto()
    REQUEST = auto()
    START = auto()


@dataclass(frozen=True)
class Sayable:
    answers: frozenset[Topic] = frozenset()
    commands: frozenset[Topic] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.answers or self.commands)


def sayable(*answers: Topic, commands: frozenset[Topic] = frozenset()) -> Sayable:
    return Sayable(frozenset(answers), commands)


_COMMANDS = {Deed.ROLL: Topic.ROLL, Deed.CORRECT: Topic.CORRECT, Deed.LOST: Topic.LOST, Deed.UNDO: Topic.UNDO}
_ALL = frozenset({*_COMMANDS.values(), Topic.END, Topic.HIS_PILE, Topic.REQUEST})
ABOUT = {
    "discovery": sayable(Topic.DISCOVERY, commands=_ALL - {Topic.ROLL}),
    "tribe": sayable(Topic.TRIBE, commands=_ALL - {Topic.ROLL}),
    "die": sayable(Topic.DIE, Topic.YES, Topic.NO, commands=_ALL - {Topic.ROLL, Topic.CORRECT}),
    "number": sayable(Topic.NUMBER, commands=_ALL - {Topic.ROLL}),
    "nothing": sayable(commands=_ALL),
}
"""For listening to a recording, with no game at hand."""


def answers_to(game: Game) -> set[Topic]:
    match game.question:
        case About.DISCOVERY:
            return {Topic.DISCOVERY}
        case About.TRIBE:
            return {Topic.TRIBE}
        case About.DIE:
            return {Topic.DIE, Topic.YES, Topic.NO}
        case About.CARD if game.incomplete:
            return {Topic[f"{game.incomplete.kind.name}_DETAILS"], Topic.MISSING}
        case About.TOTALS:
            return {Topic.HIS_TOTALS}
    return set()


def commands_in(game: Game, allowed: frozenset[Deed]) -> set[Topic]:
    commands = {topic for deed, topic in _COMMANDS.items() if deed in allowed} | {Topic.END, Topic.REQUEST}
    if game.doubt:  # "Red is a journal" answers the question then.
        commands.discard(Topic.CORRECT)
    return commands | {Topic.HIS_PILE} if game.player else commands


@dataclass(frozen=True)
class Heard:
    entry: str
    """As line mode would take it."""
    sure: bool
    command: GameCommand | None = None
    """What the entry means in the game as it stood."""
    confirmed: bool = False
    """He has asked about it, so he need not read it back."""

    @property
    def is_question(self) -> bool:
        return not self.sure


class Reply(Enum):
    """What he says to something that is not played."""

    SAY_AGAIN = auto()
    WHICH_THEN = auto()
    YOUR_RESULT = auto()
    PLAY_ON = auto()
    CAN_BE_SAID = auto()
    FAULT = auto()
    WORKS_AGAIN = auto()


class EarState(Enum):
    OFF = auto()
    INSTALLING = auto()
    LOADING = auto()
    LISTENS = auto()
    HE_SPEAKS = auto()
    FAULTY = auto()
    """The microphone gives no sound, and may come back."""
    FAILED = auto()
    ENDED = auto()
    """A file has been heard to its end."""


@dataclass(frozen=True)
class EarStatus:
    state: EarState = EarState.OFF
    fault: str | None = None
    error: Exception | None = field(default=None, compare=False)
    progress: float = 0
    """Of the download, up to 1."""
    level: float = 0
    """Up to 1, and only during a trial."""


@dataclass(frozen=True)
class Hearing:
    microphone: str | None = None
    status: EarStatus = EarStatus()
    sayable: Sayable = Sayable()
    heard: Heard | None = None
    """The last, until the game moves on."""
    unsure: Heard | None = None
    """He waits for a yes or no to it."""
    asks_result: bool = False
    trial: bool = False
    """A card can be said, and is not played."""
    megabytes_to_fetch: int = 0
    """During a trial, if the model has yet to be installed."""

    @property
    def listens(self) -> bool:
        return self.status.state is EarState.LISTENS and bool(self.sayable)

    @property
    def has_more(self) -> bool:
        """More may still be heard."""
        return self.status.state not in (EarState.OFF, EarState.FAILED, EarState.ENDED)
