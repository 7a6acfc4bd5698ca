"""What a view can ask of the program, beside the conversation's replies."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from mackenzie_table.conversation.replies import ChangeSettings, ForCamera, Input, NewGame
from mackenzie_table.game.events import Note
from mackenzie_table.game.records import Result
from mackenzie_table.telling.listening import ListeningStatus
from mackenzie_vision.arrays import Point


class CameraMode(Enum):
    HOLD = auto()
    """Dice are pointed out, and none is played."""
    PLAY = auto()
    RELIGHT = auto()
    WIZARD = auto()
    MARKING = auto()
    CARD_BOOK = auto()


class ModeRequest(Enum):
    RETAKE_PICTURE = auto()


class ListRequest(Enum):
    CAMERAS = auto()
    PROFILES = auto()
    RESULTS = auto()
    BOOK = auto()
    MICROPHONES = auto()


class PageRequest(Enum):
    OPEN_HERE = auto()
    NEXT_ADDRESS = auto()
    RENEW_KEY = auto()


@dataclass(frozen=True)
class Begin:
    """Plays the game that was opened. The notes are told before its first question."""

    notes: Sequence[Note] = ()


@dataclass(frozen=True)
class UseMode:
    mode: CameraMode
    profile: str | None = None
    """The name that the wizard saves under, if it is not the one in use."""


@dataclass(frozen=True)
class UseCamera:
    written: str


@dataclass(frozen=True)
class TrustCertificate:
    fingerprint: str


@dataclass(frozen=True)
class UseProfile:
    name: str


@dataclass(frozen=True)
class RemoveProfile:
    name: str


@dataclass(frozen=True)
class MarkCorner:
    at: Point


@dataclass(frozen=True)
class MarkArea:
    """Marks an area by two opposite corners. It is ignored if another area is asked for by then."""

    area: str
    corners: tuple[Point, Point]


@dataclass(frozen=True)
class DragArea:
    """Moves the area at `start`, or only its corner if that is near."""

    start: Point
    end: Point


@dataclass(frozen=True)
class ChangeBook:
    """Renames a card in the book, or removes it if there is no `new` name."""

    old: str
    new: str | None
    mark: str | None = None
    """Of one picture. None means all that have the name."""


@dataclass(frozen=True)
class OpenResult:
    """Reads a past game, to be looked at."""

    result: Result


@dataclass(frozen=True)
class CheckProfileName:
    name: str


@dataclass(frozen=True)
class Warn:
    text: str


@dataclass(frozen=True)
class UseMicrophone:
    """Chooses a microphone, or with None stops listening. The choice is remembered, unless it is a file."""

    written: str | None
    may_download: bool = False
    """The player has agreed to get the hearing model."""


@dataclass(frozen=True)
class TryListening:
    on: bool


@dataclass(frozen=True)
class ListeningChanged:
    sender: object
    status: ListeningStatus


ModeCommand = ForCamera | ModeRequest | MarkCorner | MarkArea | DragArea
_Choice = UseCamera | TrustCertificate | UseProfile | RemoveProfile | CheckProfileName | UseMicrophone | ChangeSettings
Command = (
    Input
    | Begin
    | NewGame
    | _Choice
    | UseMode
    | ModeCommand
    | ListRequest
    | OpenResult
    | PageRequest
    | ChangeBook
    | Warn
    | TryListening
    | ListeningChanged
)
