"""All that a view knows of the program: it sends commands, is told events, and looks at a snapshot."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Protocol

from mackenzie_table.conversation.events import Event, Heard
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.read_back import i_heard
from mackenzie_table.conversation.state import Conversation
from mackenzie_table.conversation.topics import Sayable
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.past import PastGame
from mackenzie_table.game.records import Result, Settings
from mackenzie_table.game.state import Game
from mackenzie_table.game.teaching import WizardStep
from mackenzie_table.running.commands import CameraMode, Command
from mackenzie_table.running.news import News
from mackenzie_table.telling import faults, listening, sentences
from mackenzie_table.telling.listening import ListeningState, ListeningStatus
from mackenzie_vision.arrays import Picture, Point
from mackenzie_vision.sources import PHONE as PHONE
from mackenzie_vision.sources import is_phone as is_phone


@dataclass(frozen=True)
class Mark:
    """Something to point out in the camera's picture."""

    at: Point
    label: str | None = None
    """A face or a card."""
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
    missing: str = ""
    """What the picture lacks of the table, as a sentence."""
    new_card: Point | None = None
    """The one that is added to the book next."""

    @property
    def has_rows(self) -> bool:
        return any(outline.label == "discoveries" for outline in self.outlines)

    @property
    def dice(self) -> list[tuple[Point, float]]:
        """The centre and the edge length of each die, unsure ones first."""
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
    """The lists that take time to make, each as it was when a view last asked for it."""

    cameras: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ()
    results: tuple[Result, ...] = ()
    past_game: PastGame | None = None
    """The one that was opened from the results."""
    book: tuple[BookPage, ...] = ()
    microphones: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hearing:
    microphone: str | None = None
    status: ListeningStatus = field(default_factory=ListeningStatus)
    sayable: Sayable = field(default_factory=Sayable)
    heard: Heard | None = None
    """The last phrase, until the game moves on."""
    trial: bool = False
    """A card can be said, and is not played."""
    megabytes_to_fetch: int = 0
    """If the model has yet to be installed."""

    @property
    def listens(self) -> bool:
        return self.status.state is ListeningState.LISTENS and bool(self.sayable)

    @property
    def has_more(self) -> bool:
        """Whether the microphone may still bring a phrase."""
        return self.status.state not in (ListeningState.OFF, ListeningState.FAILED, ListeningState.ENDED)

    def state(self) -> str:
        is_idle = self.status.state is ListeningState.LISTENS and not self.sayable
        return "" if is_idle else listening.state(self.status, self.microphone or "")

    def last_heard(self) -> str:
        return i_heard(self.heard.phrase) if self.heard else ""

    def can_be_said(self) -> str:
        is_on = self.status.state in (ListeningState.LISTENS, ListeningState.HE_SPEAKS)
        return self.sayable.examples() if is_on else ""


@dataclass(frozen=True)
class SpeechLine:
    number: int
    text: str
    interrupts: bool
    """What is still being said has been overtaken."""
    subject: str | None = None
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
    """All that a view can draw at one moment. It never changes once made."""

    conversation: Conversation
    news: News
    close_up: Picture | None = field(compare=False)
    """The die or card that is asked about, as the camera saw it."""
    resumed: bool
    calibrates_only: bool
    """The program was started for the wizard, and has no game to offer."""
    unsaved: bool
    settings: Settings
    """As they hold now, with the rules of this game and what the command line has set."""
    language: str
    """It can change while the settings do not."""
    said: tuple[SpeechLine, ...]
    """The latest, also while speech is off."""
    says_own_name: bool
    profile: str | None
    advice: tuple[Note, ...]
    """What the player should know at the start."""
    camera: CameraState
    hearing: Hearing
    listings: Listings
    link: Link | None
    closed: bool
    failure: BaseException | None

    @property
    def game(self) -> Game:
        return self.conversation.game

    @property
    def question(self) -> Question:
        return self.conversation.question

    @property
    def area_news(self) -> list[str]:
        """What last became of the areas, for the set-up, which shows no other notes."""
        notes = [note for note in self.news.notes if isinstance(note, Note)]
        return [
            sentences.of_note(note) for note in notes if note.facts.get("stored") or note.remark is Remark.NOT_STORED
        ]

    @property
    def begun(self) -> bool:
        return self.conversation.begun


Listener = Callable[[list[Event], Snapshot], None]


class Port(Protocol):
    @property
    def snapshot(self) -> Snapshot: ...

    def send(self, command: Command, question: int | None = None) -> Future[list[Event]]:
        """Returns at once. With the number of a `question`, a reply is refused if that has been answered."""

    def subscribe(self, listener: Listener) -> None:
        """Calls the listener on the game's thread after every change, except for a new picture alone."""
