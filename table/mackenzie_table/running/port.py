"""All that a view knows of the program: it sends commands, is told events, and looks at a snapshot."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol

from mackenzie_engine.cards import Card
from mackenzie_engine.rules import Rules
from mackenzie_table.game.commands import GameCommand
from mackenzie_table.game.events import Event, Moved, Note, Refusal
from mackenzie_table.game.hearing import EarStatus, Hearing
from mackenzie_table.game.phases import Deed, Phase
from mackenzie_table.game.records import Result, Settings
from mackenzie_table.game.state import Game
from mackenzie_table.game.teaching import WizardStep
from mackenzie_table.telling import faults
from mackenzie_vision.arrays import Picture, Point

PHONE = "phone"
"""The name of the phone's page, as a camera or a microphone."""


class CameraMode(Enum):
    HOLD = auto()
    """Dice are pointed out, and none is played."""
    PLAY = auto()
    RELIGHT = auto()
    WIZARD = auto()
    MARKING = auto()
    CARD_BOOK = auto()


class Request(Enum):
    """Commands that need no details."""

    REPEAT = auto()
    EXPLAIN = auto()
    MUTE = auto()
    HELP = auto()
    QUIT = auto()
    RELIGHT = auto()
    LARGE_VIEW = auto()
    RETAKE_PICTURE = auto()
    SKIP_AREA = auto()
    SAVE_AREAS = auto()
    LIST_CAMERAS = auto()
    LIST_PROFILES = auto()
    LIST_RESULTS = auto()
    LIST_BOOK = auto()
    LIST_MICROPHONES = auto()
    SERVE_PAGE = auto()
    OPEN_PAGE_HERE = auto()
    NEXT_ADDRESS = auto()
    RENEW_KEY = auto()


@dataclass(frozen=True)
class Typed:
    line: str


@dataclass(frozen=True)
class Begin:
    """Plays the game that was opened. The notes are told before its first question."""

    notes: Sequence[Note] = ()


@dataclass(frozen=True)
class NewGame:
    rules: Rules
    dice_only: bool


@dataclass(frozen=True)
class ChangeSettings:
    changes: Mapping[str, Any]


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
class CheckProfileName:
    name: str


@dataclass(frozen=True)
class MarkCorner:
    at: Point


@dataclass(frozen=True)
class MarkArea:
    """By two opposite corners at once. It is passed over if another area is wanted by now."""

    area: str
    corners: tuple[Point, Point]


@dataclass(frozen=True)
class ChangeBook:
    """With no `old` name it adds the marked card, and with no `new` one it removes."""

    old: str | None
    new: str | None
    mark: str | None = None
    """Of one picture. None means all that have the name."""


@dataclass(frozen=True)
class Warn:
    text: str


@dataclass(frozen=True)
class UseMicrophone:
    """None switches listening off. It is remembered for later games, unless it is a file."""

    written: str | None
    may_download: bool = False
    """The player has agreed to get the hearing model."""


@dataclass(frozen=True)
class TryListening:
    on: bool


@dataclass(frozen=True)
class Spoken:
    entry: str
    sure: bool
    question: int
    replaces: bool = False
    """The phrase before has gone on after a pause."""


@dataclass(frozen=True)
class Lapse:
    """Nothing has been said for a while."""


@dataclass(frozen=True)
class EarChanged:
    sender: object
    status: EarStatus


ListeningCommand = TryListening | Spoken | Lapse | EarChanged
Command = (
    GameCommand
    | Request
    | Typed
    | Begin
    | NewGame
    | ChangeSettings
    | UseMode
    | UseCamera
    | TrustCertificate
    | UseProfile
    | RemoveProfile
    | CheckProfileName
    | MarkCorner
    | MarkArea
    | ChangeBook
    | Warn
    | UseMicrophone
    | ListeningCommand
)


@dataclass(frozen=True)
class Mark:
    """Something to point out in the camera's picture."""

    at: Point
    label: str | None = None
    """A face, an area or a card."""
    colour: str | None = None
    sure: bool = True
    size: float | None = None
    """The edge of a die."""


@dataclass(frozen=True)
class Outline:
    corners: tuple[Point, ...]
    label: str | None
    """None for an unknown card."""
    is_card: bool = False


@dataclass(frozen=True)
class Overlay:
    """What the camera's mode has found."""

    marks: tuple[Mark, ...] = ()
    outlines: tuple[Outline, ...] = ()
    wizard: WizardStep | None = None
    area: str | None = None
    """The one to mark now."""
    book: tuple[str, ...] = ()
    new_card: Point | None = None
    """The one that is added to the book next."""

    @property
    def dice(self) -> list[tuple[Point, float]]:
        """The centre and edge of each, unsure ones first."""
        return [(mark.at, mark.size) for mark in sorted(self.marks, key=lambda mark: mark.sure) if mark.size]


@dataclass(frozen=True)
class CameraState:
    name: str | None
    """None without a camera."""
    live: bool
    fault: str | None
    mode: CameraMode
    overlay: Overlay
    works: bool
    waits: bool
    """It has ended, or it is a file that waits for the player."""
    picture: Picture | None = field(compare=False)
    certificate: str | None = None
    """The fingerprint of one that the player may choose to trust."""

    @property
    def complaint(self) -> str:
        return faults.fault(self.fault, self.name) if self.fault and self.name else ""


@dataclass(frozen=True)
class BookPage:
    name: str
    mark: str
    picture: str
    """A JPEG, in base64."""


@dataclass(frozen=True)
class Listings:
    """Each as it was when a view last asked for it."""

    cameras: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ()
    results: tuple[Result, ...] = ()
    book: tuple[BookPage, ...] = ()
    microphones: tuple[str, ...] = ()


@dataclass(frozen=True)
class News:
    """What stays on a screen until the next thing happens."""

    moves: tuple[Moved, ...] = ()
    rewound: bool = False
    """The moves take something back."""
    notes: tuple[Note | Refusal, ...] = ()


@dataclass(frozen=True)
class Said:
    number: int
    text: str
    interrupts: bool
    """What is still being said has been overtaken."""
    topic: str | None = None
    """It overtakes what is still being said on the same one."""


@dataclass(frozen=True)
class Link:
    """The way to the phone's page."""

    url: str
    """With the key in it."""
    addresses: int
    """How many this computer has."""
    reachable: bool
    """False if only this computer can open it."""
    local_url: str | None
    """Once it has been opened on this computer."""
    pages: int
    """How many are open."""


@dataclass(frozen=True)
class Snapshot:
    """It never changes once made."""

    game: Game
    phase: Phase
    allowed: frozenset[Deed]
    question: int
    """Grows with every change of the game. An answer names it, so that it cannot land on a later question."""
    news: News
    guess: Card | None
    unsure_die: Picture | None = field(compare=False)
    """The one that is asked about, as the camera saw it."""
    to_fetch: tuple[tuple[str, str], ...]
    resumed: bool
    begun: bool
    unsaved: bool
    settings: Settings
    language: str
    """It can change while the settings do not."""
    speaking: bool
    said: tuple[Said, ...]
    """The latest, also while speech is off."""
    profile: str | None
    calibrated: bool
    advice: tuple[Note, ...]
    """What the player should know at the start."""
    camera: CameraState
    hearing: Hearing
    listings: Listings
    link: Link | None
    closed: bool
    failure: BaseException | None


Listener = Callable[[list[Event], Snapshot], None]


class Port(Protocol):
    @property
    def snapshot(self) -> Snapshot: ...

    def send(self, command: Command, question: int | None = None) -> Future[list[Event]]:
        """Returns at once. With a `question`, the command is refused if the game has moved on from that one."""

    def subscribe(self, listener: Listener) -> None:
        """It is called on the game's thread, after each change but one of the camera's picture alone."""
