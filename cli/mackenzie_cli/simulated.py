"""Seats the simulated player at the real game: for the demo, tests and benchmarks."""

import time
from collections.abc import Iterable
from functools import partial

from mackenzie_calibration import profiles
from mackenzie_calibration.books import Page, face_in
from mackenzie_calibration.profiles import Profile
from mackenzie_calibration.sheets import Label
from mackenzie_calibration.teaching import samples_from
from mackenzie_cli.simulated_sound import Soundtrack
from mackenzie_engine.cards import Card
from mackenzie_engine.dice import Face
from mackenzie_engine.rules import Rules
from mackenzie_simulation.camp import OVER_THE_CAMP
from mackenzie_simulation.cards import printed
from mackenzie_simulation.player import Player, Scenario
from mackenzie_simulation.program import Asked, FilmSource, OnScreen
from mackenzie_simulation.scene import Paper, Rig, Scene, row_of
from mackenzie_simulation.talker import Talker, Voice
from mackenzie_table.conversation.events import Event
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.new_in_row import NewInRow
from mackenzie_table.conversation.questions.set_up import SetUp
from mackenzie_table.conversation.questions.table_found import TableFound
from mackenzie_table.conversation.questions.unsure_die import UnsureDie
from mackenzie_table.conversation.questions.which_card import WhichCard
from mackenzie_table.conversation.questions.your_cards import UnknownOfYours, YourCards
from mackenzie_table.conversation.replies import Request, Typed
from mackenzie_table.files import saves
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.entries import Answer, Roll
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.records import Settings
from mackenzie_table.running.host import Host
from mackenzie_table.running.page_control import Phone
from mackenzie_table.running.port import Snapshot
from mackenzie_table.running.session import Devices, Session
from mackenzie_table.running.speech import Speech
from mackenzie_table.telling import language
from mackenzie_vision.arrays import Array
from mackenzie_voice import install
from mackenzie_voice.synthesis import can_synthesise, synthesised

_ASKED: tuple[tuple[type[Question], Asked], ...] = (
    (SetUp, Asked.START),
    (UnsureDie, Asked.DIE),
    (WhichCard, Asked.HIS_CARD),
    (YourCards, Asked.YOUR_CARDS),
)


class _Program:
    """The player's film is read on the game's thread, so they may look at the live game."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._new_card_at: int | None = None
        host.subscribe(self._follow)

    def _follow(self, events: list[Event], snapshot: Snapshot) -> None:
        if any(isinstance(event, Note) and event.remark is Remark.NEW_CARD for event in events):
            self._new_card_at = snapshot.conversation.number

    def wants_it_typed(self) -> bool:
        return self._new_card_at == self._host.snapshot.conversation.number

    def progress(self) -> int:
        entries = self._host.session.table.log.entries
        return sum(isinstance(each, Answer) or (isinstance(each, Roll) and not each.unsure) for each in entries)

    def prompt(self) -> OnScreen:
        snapshot = self._host.snapshot
        match snapshot.question:
            case NewInRow(kind=kind, slot=slot, guess=guess):
                return OnScreen(Asked.GUESS if guess else Asked.NEW_CARD, kind, slot, guess)
            case TableFound(discoveries_are_left=left):
                return OnScreen(Asked.LAYOUT, discoveries_are_left=left)
            case UnknownOfYours(kind=kind, place=place):
                return OnScreen(Asked.CARD_OF_YOURS, kind, place)
            case question:
                return OnScreen(next((asked for kind, asked in _ASKED if isinstance(question, kind)), Asked.OTHER))

    def has_claim(self) -> bool:
        return self._host.snapshot.game.standing.claim is not None

    def type(self, line: str) -> None:
        self._host.send(Request.START if line == Asked.START else Typed(line), self._host.snapshot.question.number)


def taught_profile(rig: Rig) -> Profile:
    """From four rows of the rig's dice in daylight."""
    scene, samples = Scene(rig), []
    for face in Face:
        scene.dice = row_of(face, rig)
        tops = [(scene.stance(each).top, each.die) for each in scene.dice]
        labels = [
            Label(0, rig.width - x if rig.mirrored else x, y, rig.die_size, str(die.colour), str(face))
            for (x, y), die in tops
        ]
        samples += samples_from(scene.picture(), labels)
    return Profile(samples)


def taught_book(cards: set[Card]) -> list[Page]:
    """Each card with its usual art."""
    return book_of((card, printed(card)) for card in sorted(cards, key=str))


def book_of(sides: Iterable[tuple[Card, Array]]) -> list[Page]:
    """From a picture of each side's print. Sides that are alike share a page."""
    scene, pages = Scene(Rig(400, 400, 48)), []
    for card, sprite in {(card, sprite.tobytes()): (card, sprite) for card, sprite in sides}.values():
        scene.cards = [Paper(sprite, (4.2, 4.2), 0.1)]
        pages.append(Page.of(str(card), face_in(scene.picture())))
    return pages


def demo_evening(seed: int, whole_table: bool, paced: bool) -> Scenario:
    return Scenario(seed, OVER_THE_CAMP if whole_table else Rig(), whole_table, pause=4.0 * paced)


def demo_sounds() -> Voice | None:
    """The voice of both him and the player. None where there is no hearing model, or no voice."""
    tongue = language.current()
    if not (install.is_installed() and can_synthesise(tongue)):
        return None
    return partial(synthesised, language=tongue)


def simulated_game(
    scenario: Scenario,
    chosen: Settings,
    book: list[Page] | None = None,
    patience: float | None = None,
    sounds: Voice | None = None,
    page: Phone | None = None,
    player: Player | None = None,
) -> tuple[Host, Player]:
    """With no `book`, all cards are known. Unpaced, each frame waits `patience` seconds for cards being read.

    With `sounds`, he speaks in that voice, and the usual `player` talks instead of typing.
    """
    aloud = chosen.speech and scenario.pause > 0
    player = player or (Talker(scenario, sounds, language.current()) if sounds else Player(scenario))
    track = Soundtrack(player, sounds, aloud) if sounds and isinstance(player, Talker) else None
    profile = profiles.load(profiles.BUILT_IN) if scenario.rig == Rig() else taught_profile(scenario.rig)
    memory = Memory(profile)
    memory.book = book_of(player.all_sides) if book is None else book
    speech = Speech(True, speaker=track.speaker, clock=lambda: track.room.time) if track else Speech(aloud)
    session = Session(
        saves.new_log(Rules(), dice_only=False),
        memory,
        chosen,
        speech,
        Devices(microphone=track.microphone if track else None, phone=page),
    )
    host = Host(session)
    wait = _Pace() if scenario.pause else lambda film_time: host.cards.wait_until_idle(patience)
    film = player.play(_Program(host))
    session.camera.use_source(FilmSource(track.along(film, host, waits=not scenario.pause) if track else film, wait))
    host.publish([])
    return host, player


class _Pace:
    def __init__(self) -> None:
        self._start = 0.0

    def __call__(self, film_time: float) -> None:
        self._start = max(self._start, time.monotonic() - film_time - 0.1)  # A slow computer slows the film down.
        time.sleep(max(0, self._start + film_time - time.monotonic()))
