"""All that a view knows of the program: it sends commands, is told events, and looks at a snapshot."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol

from mackenzie_engine.cards import Card
from mackenzie_engine.rules import Rules
from mackenzie_table.game.commands import GameCommand
from mackenzie_table.game.events import Event, Note
from mackenzie_table.game.phases import Deed, Phase
from mackenzie_table.game.records import Result, Settings
from mackenzie_table.game.state import Game
from mackenzie_table.game.teaching import WizardStep
from mackenzie_vision.arrays import Array, Picture, Point


class CameraMode(Enum):
    HOLD = auto()
    """Only the preview goes on."""
    PLAY = auto()
    RELIGHT = auto()
    WIZARD = auto()
    MARKING = auto()
    CARD_BOOK = auto()


class Request(Enum):
    """Commands that need no details."""

    REPEAT = auto()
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
class ChangeBook:
    """With no `old` name it adds the marked card, and with no `new` one it removes."""

    old: str | None
    new: str | None


@dataclass(frozen=True)
class Warn:
    text: str


Command = (
    GameCommand
    | Request
    | Typed
    | Begin
    | NewGame
    | ChangeSettings
    | UseMode
    | UseCamera
    | UseProfile
    | RemoveProfile
    | CheckProfileName
    | MarkCorner
    | ChangeBook
    | Warn
)


@dataclass(frozen=True)
class Mark:
    """Something to point out in the camera's picture."""

    at: Point
    label: str | None = None
    """A face, an area or a card."""
    colour: str | None = None
    sure: bool = True


@dataclass(frozen=True)
class Overlay:
    """What the camera's mode has found."""

    marks: tuple[Mark, ...] = ()
    outlines: tuple[Array, ...] = field(default=(), compare=False)
    wizard: WizardStep | None = None
    area: str | None = None
    """The one to mark now."""
    book: tuple[str, ...] = ()
    new_card: Point | None = None
    """The one that is added to the book next."""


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


@dataclass(frozen=True)
class Listings:
    """Each as it was when a view last asked for it."""

    cameras: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ()
    results: tuple[Result, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    """It never changes once made."""

    game: Game
    game_name: str
    phase: Phase
    allowed: frozenset[Deed]
    question: int
    """Grows with every change of the game. An answer names it, so that it cannot land on a later question."""
    guess: Card | None
    to_fetch: tuple[tuple[str, str], ...]
    resumed: bool
    begun: bool
    unsaved: bool
    settings: Settings
    speaking: bool
    profile: str | None
    calibrated: bool
    advice: tuple[Note, ...]
    """What the player should know at the start."""
    camera: CameraState
    listings: Listings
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
