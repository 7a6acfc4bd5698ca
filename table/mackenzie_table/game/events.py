"""What has happened, as data. `telling` makes the sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from mackenzie_engine.dice import Dice
from mackenzie_engine.rules import Rules
from mackenzie_engine.steps import Step
from mackenzie_table.game.difference import Move
from mackenzie_table.game.state import Game
from mackenzie_table.game.teaching import WizardStep


class Remark(Enum):
    # The game
    UNDONE = auto()
    REPLAYED = auto()
    STANDING = auto()
    TRIBE_TAKEN = auto()
    NOTHING_MOVES = auto()
    TRACKING_AGAIN = auto()
    NO_RESULT = auto()
    YOU_TOOK = auto()
    YOUR_CARDS = auto()
    PUT_YOURS_RIGHT = auto()
    POOL = auto()
    DECK = auto()
    ENTRIES = auto()
    RACE = auto()
    WHY = auto()
    ASIDE = auto()
    # His tray
    NOT_HIS = auto()
    PUSHED = auto()
    UNSURE = auto()
    UNREAD = auto()
    THROW_KEPT = auto()
    THROW_REPLACED = auto()
    THROW_DROPPED = auto()
    THROW_AFTER_END = auto()
    OTHER_FACES = auto()
    # Cards
    NEW_CARD = auto()
    NEW_CARDS = auto()
    OTHER_KIND = auto()
    UNPLAYABLE = auto()
    ROW_UNCLEAR = auto()
    ROW_HIDDEN = auto()
    ROW_NOT_READY = auto()
    ROW_LACKS_HIS = auto()
    NOTHING_NEW = auto()
    CARD_LEARNED = auto()
    CARD_NOT_LEARNED = auto()
    # The camera
    NO_CAMERA = auto()
    UNCALIBRATED = auto()
    KNOWS_DICE = auto()
    KEEPS_ASKING = auto()
    REPORT_SAVED = auto()
    NOTHING_TO_REPORT = auto()
    CAMERA_FAULT = auto()
    CAMERA_BACK = auto()
    CAMERA_MOVED = auto()
    AREAS_FIT = auto()
    RELIGHT_NEEDS_CAMERA = auto()
    RELIGHT_ASKED = auto()
    RELIGHT_CANCELLED = auto()
    RELIGHT_FAILED = auto()
    RELIT = auto()
    # Listening
    NOT_HEARD = auto()
    SAY_AGAIN = auto()
    WHICH_THEN = auto()
    PLAY_ON = auto()
    CAN_BE_SAID = auto()
    MICROPHONE_FAULT = auto()
    MICROPHONE_BACK = auto()
    # Speech and files
    SPEECH_ON = auto()
    SPEECH_OFF = auto()
    SPEECH_BARRED = auto()
    NO_VOICE = auto()
    NOT_SAVED = auto()
    SAVED_AGAIN = auto()
    NOT_STORED = auto()
    WARNING = auto()
    EXPLANATION = auto()
    CHECKLIST = auto()


@dataclass(frozen=True)
class Rolled:
    dice: Dice


@dataclass(frozen=True)
class Moved:
    """Steps of his turn, for the player to carry out."""

    steps: tuple[Step, ...]
    rules: Rules


@dataclass(frozen=True)
class PutRight:
    """Moves that take something back or correct it. They replace the moves that were on show."""

    moves: tuple[Move, ...]
    rules: Rules


@dataclass(frozen=True)
class Note:
    remark: Remark
    facts: Mapping[str, object] = field(default_factory=dict)
    urgent: bool = False
    """The game needs the player's help."""


@dataclass(frozen=True)
class Refusal:
    error: Exception


@dataclass(frozen=True)
class State:
    game: Game


@dataclass(frozen=True)
class Scored:
    game: Game


@dataclass(frozen=True)
class Taught:
    """The wizard has come to another step, or has met another problem."""

    step: WizardStep


@dataclass(frozen=True)
class Served:
    """The phone's page has an address, or a new one."""

    url: str


GameEvent = Rolled | Moved | PutRight | Note | Refusal | State | Scored | Taught | Served
