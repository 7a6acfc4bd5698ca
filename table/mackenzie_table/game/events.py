"""What the table tells its views. Events carry data, and `telling` makes the sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from mackenzie_engine.dice import Dice
from mackenzie_engine.rules import Rules
from mackenzie_engine.steps import Step
from mackenzie_table.game.hearing import Heard
from mackenzie_table.game.state import Game
from mackenzie_table.game.teaching import WizardStep


class Remark(Enum):
    # The game
    UNDONE = auto()
    REPLAYED = auto()
    STANDING = auto()
    TRIBE_TAKEN = auto()
    TRACKING_AGAIN = auto()
    NO_RESULT = auto()
    FETCH = auto()
    ENTRIES = auto()
    # His tray
    NEAR_MISS = auto()
    NOT_HIS = auto()
    PUSHED = auto()
    UNSURE = auto()
    UNREAD = auto()
    THROW_KEPT = auto()
    THROW_AFTER_END = auto()
    OTHER_FACES = auto()
    # Cards
    NEW_CARD = auto()
    NEW_CARDS = auto()
    GUESS = auto()
    OTHER_KIND = auto()
    UNPLAYABLE = auto()
    ROW_UNCLEAR = auto()
    NEW_IN_ROW = auto()
    CARD_LEARNED = auto()
    CARD_NOT_LEARNED = auto()
    # The camera
    NO_CAMERA = auto()
    UNCALIBRATED = auto()
    CAMERA_FAULT = auto()
    CAMERA_BACK = auto()
    CAMERA_MOVED = auto()
    AREAS_FIT = auto()
    RELIGHT_NEEDS_CAMERA = auto()
    RELIGHT_ASKED = auto()
    RELIGHT_CANCELLED = auto()
    RELIGHT_FAILED = auto()
    RELIT = auto()
    # Speech and files
    SPEECH_ON = auto()
    SPEECH_OFF = auto()
    SPEECH_BARRED = auto()
    NO_VOICE = auto()
    NOT_SAVED = auto()
    SAVED_AGAIN = auto()
    NOT_STORED = auto()
    WARNING = auto()
    LISTENING = auto()
    EXPLANATION = auto()
    CHECKLIST = auto()


@dataclass(frozen=True)
class Rolled:
    dice: Dice


@dataclass(frozen=True)
class Moved:
    """What to move on the table."""

    steps: tuple[Step, ...]
    rules: Rules
    backwards: bool = False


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
class Ask:
    game: Game


@dataclass(frozen=True)
class State:
    game: Game


@dataclass(frozen=True)
class Scored:
    game: Game


@dataclass(frozen=True)
class Rewound:
    """The moves that follow take something back."""


@dataclass(frozen=True)
class Taught:
    """The wizard has come to another step, or has met another problem."""

    step: WizardStep


@dataclass(frozen=True)
class Served:
    """The phone's page has an address, or a new one."""

    url: str


Event = Rolled | Moved | Note | Refusal | Ask | State | Scored | Rewound | Taught | Served | Heard
