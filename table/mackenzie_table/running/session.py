"""All that is live in an evening's play, and which part each command goes to. Only the host's thread may touch it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from mackenzie_calibration import profiles, sharing
from mackenzie_calibration.errors import CalibrationError
from mackenzie_engine.notation import read_card
from mackenzie_storage.errors import StorageError
from mackenzie_table.conversation.events import Ask, Event, Heard
from mackenzie_table.conversation.passing_books import ExportBook, ImportBook
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.box import TEACH, TeachBox
from mackenzie_table.conversation.questions.other_level import UseLevel
from mackenzie_table.conversation.questions.where_camera import CameraKind, PlayWith, WhereCamera
from mackenzie_table.conversation.replies import (
    ChangeSettings,
    Chosen,
    ForCamera,
    Input,
    Missed,
    NewGame,
    Phrase,
    Request,
    Spoken,
)
from mackenzie_table.conversation.settings import changed
from mackenzie_table.conversation.transaction import ask_again
from mackenzie_table.files import reports, saves
from mackenzie_table.files.memory import Memory
from mackenzie_table.files.saves import GameFile
from mackenzie_table.game.entries import Configure
from mackenzie_table.game.events import Note, Refusal, Remark
from mackenzie_table.game.log import Log
from mackenzie_table.game.records import Settings
from mackenzie_table.running import commands
from mackenzie_table.running.camera import Camera, first_webcam
from mackenzie_table.running.choices import Choices
from mackenzie_table.running.commands import CameraMode, Command, ListRequest
from mackenzie_table.running.errors import REFUSALS
from mackenzie_table.running.evening import Evening
from mackenzie_table.running.learning import Learning
from mackenzie_table.running.listening import Listening
from mackenzie_table.running.listing import Listing
from mackenzie_table.running.modes.base import Mode, Previewing
from mackenzie_table.running.modes.calibrating import Calibrating, Relighting
from mackenzie_table.running.modes.importing import Importing
from mackenzie_table.running.modes.marking import MarkingAreas
from mackenzie_table.running.modes.playing import Playing
from mackenzie_table.running.modes.teaching_cards import TeachingCards
from mackenzie_table.running.news import News
from mackenzie_table.running.page_control import Phone, ensure_served, serve
from mackenzie_table.running.port import Snapshot
from mackenzie_table.running.speech import Speech, patience
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.seeing.lessons import Lesson
from mackenzie_table.seeing.own_symbols import knows_dice
from mackenzie_table.telling import box, language
from mackenzie_vision.sources import PHONE, Source, is_phone

if TYPE_CHECKING:
    from mackenzie_voice.microphones import Microphone


@dataclass(frozen=True)
class Devices:
    camera: Source | None = None
    microphone: "Microphone | None" = None
    phone: Phone | None = None
    wants_camera: bool = True
    asks_for_camera: bool = False


@dataclass(frozen=True)
class Resumed:
    """Marks a game that was loaded from its file."""

    change: Configure | None = None
    """What the command line asks of it."""


class Session:
    def __init__(
        self,
        log: Log,
        memory: Memory,
        chosen: Settings,
        speech: Speech,
        devices: Devices,
        file: GameFile | None = None,
        resumed: Resumed | None = None,
        calibrates_only: bool = False,
    ) -> None:
        self.memory, self.speech, self.phone = memory, speech, devices.phone
        self.learning = Learning(memory)
        self.table = Table(log, file.save if file else lambda log: None, self.learning)
        self.camera = Camera(devices.camera)
        self.listening = Listening(devices.microphone, speech, devices.phone)
        self.choices = Choices(chosen, memory)
        self.closed = False
        self.failure: BaseException | None = None
        self._file, self._resumed = file, resumed
        self._wants_camera, self._calibrates_only = devices.wants_camera, calibrates_only
        self._for_next_game: Configure | None = None
        """Rules that were changed after the end, when the game takes no more."""
        self._evening = Evening(self.table, memory)
        self._listing = Listing(memory)
        self._news = News()
        self._asks_for_camera = devices.asks_for_camera
        self.table.mode_asks(self._camera_question)
        speech.follow(chosen)

    def dispatch(self, command: Command, question: int | None = None) -> list[Event]:
        read_by_now = self._read_cards()
        try:
            outcomes = self._handle(command, question)
        except REFUSALS as error:
            outcomes = [Refusal(error), *(ask_again(self.table.conversation) if isinstance(command, Input) else [])]
        return self._settled(read_by_now + outcomes) + self.pass_time()

    def next_frame(self) -> list[Event]:
        camera, observer = self.camera, self.table.observer
        frame = camera.read()
        news = camera.news()
        outcomes: list[Outcome] = [*news] if self._begun else []  # The game's start tells of a fault itself.
        observer.blind = camera.fault is not None
        if observer.blind:
            observer.surroundings.lose_sight()
        try:
            outcomes += self._read_cards()
            outcomes += camera.see(frame) if frame else []
            outcomes += camera.mode.finish() if camera.source and camera.source.ended else []
        except (StorageError, CalibrationError) as error:
            outcomes.append(Note(Remark.NOT_STORED, {"cause": error}, urgent=True))
        return self._settled(outcomes) + self.pass_time()

    def pass_time(self) -> list[Event]:
        mode = self.camera.mode
        if not mode.done:
            return []
        goes_on = ask_again(self.table.conversation) if mode.kind is CameraMode.CARD_BOOK else []
        return self._settled([*goes_on, *self._use_mode(CameraMode.PLAY)])

    def announce(self, events: list[Event]) -> None:
        conversation = self.table.conversation
        question = conversation.question if self._begun or conversation.asides else None
        self.speech.give_way(bool(self.phone and self.phone.has_voice))
        self.speech.announce(events, question, patience(self.table, self.camera, self.memory))
        if events:
            self._news = self._news.after(events)

    def snapshot(self) -> Snapshot:
        conversation, observer, memory = self.table.conversation, self.table.observer, self.memory
        mode = self.camera.mode
        return Snapshot(
            conversation=conversation,
            news=self._news,
            close_up=mode.close_up if mode.question else observer.close_up,
            resumed=self._resumed is not None,
            calibrates_only=self._calibrates_only,
            unsaved=self.table.unsaved,
            settings=self._settings,
            language=language.current(),
            said=self.speech.said,
            says_own_name=self.speech.says_own_name,
            profile=memory.profile_path.stem if memory.profile_path else None,
            advice=self._advice,
            camera=self.camera.state,
            hearing=self.listening.view(conversation, mode.kind, asks=mode.question is not None),
            listings=self._listing.lists,
            link=self.phone.link if self.phone else None,
            closed=self.closed,
            failure=self.failure,
        )

    def close(self) -> None:
        self.listening.stop()
        self.speech.speaker.close()
        self.camera.use_source(None)
        if self.phone:
            self.phone.close()
        if self._file:
            self._file.close()

    @property
    def _begun(self) -> bool:
        return self.table.conversation.begun

    @property
    def _camera_question(self) -> Question | None:
        is_open = self._asks_for_camera and not (self._begun or self.camera.source or self.choices.settings.no_camera)
        return WhereCamera(self.table.game) if is_open else self.camera.mode.question

    @property
    def _settings(self) -> Settings:
        game = self._for_next_game or self.table.game
        return replace(self.choices.settings, speech=self.speech.on, rules=game.rules, dice_only=game.dice_only)

    @property
    def _advice(self) -> tuple[Note, ...]:
        wanted = {
            Remark.NO_CAMERA: self.camera.source is None and self._wants_camera,
            Remark.UNCALIBRATED: self.camera.source is not None
            and self.memory.stores
            and not knows_dice(self.memory.profile),
            Remark.NO_VOICE: self.speech.on and not self.speech.has_voice,
        }
        return tuple(Note(remark) for remark, is_so in wanted.items() if is_so)

    def _read_cards(self) -> list[Outcome]:
        """Advances the reading of cards. A video file waits for the result, and a live camera does not."""
        source = self.camera.source
        is_playing = self.camera.mode.kind is CameraMode.PLAY
        return self.table.read_cards(waits=not (source and source.live)) if is_playing else []

    def _settled(self, outcomes: list[Outcome]) -> list[Event]:
        """Stores lessons and results, and returns the events. Storing comes first, so a kill loses nothing shown."""
        outcomes = outcomes + self.table.mode_asks(self._camera_question)
        notes = [note for each in outcomes if isinstance(each, Lesson) for note in self.learning.learn(each)]
        events = [each for each in outcomes if isinstance(each, Event) and not self._has_lapsed(each)]
        events = self._evening.follow(events, self.choices.settings.remarks)
        told = sorted([*notes, *events], key=lambda event: not isinstance(event, Heard))
        read = self._read_cards()
        return told + self._settled(read) if read else told

    def _has_lapsed(self, event: Event) -> bool:
        """Whether it asks a question that the camera has taken back already."""
        asked = event.question if isinstance(event, Ask) else None
        return asked is not None and asked.from_camera and asked not in self.table.conversation.asides

    def _handle(self, command: Command, question: int | None) -> list[Outcome]:
        match command:
            case Spoken() if self.listening.trial:
                self.listening.show(command)
            case Missed() if self.listening.trial:
                pass
            case Spoken(Phrase(reply=Chosen("teach"))):  # It may be said to any question of the set-up.
                return self._handle(replace(command, phrase=Phrase(TEACH.example, TeachBox())), question)
            case _ if isinstance(command, Input):
                mode = self.camera.mode
                outcomes = (mode if isinstance(mode, TeachingCards) else self.table).respond(command, question)
                passed_on = [each for each in outcomes if isinstance(each, Request | ForCamera)]
                return outcomes + [done for each in passed_on for done in self._fulfil(each)]
            case _ if isinstance(command, commands.ModeCommand):
                return self.camera.mode.handle(command)
            case commands.Begin(notes):
                return self._begin(notes)
            case NewGame(changes):
                wanted = self._remember(changes)
                return self._play(saves.new_log(wanted.rules, wanted.dice_only))
            case ChangeSettings(changes):
                return self._configure(self._remember(changes))
            case commands.UseMode(kind, profile):
                plays_on = kind is CameraMode.PLAY and self.camera.mode.kind in (CameraMode.PLAY, CameraMode.RELIGHT)
                return [] if plays_on else self._use_mode(kind, profile)
            case commands.ChangeBook(old, new, mark):
                self.learning.change_pages(old, None if new is None else str(read_card(new)), mark)
            case commands.Warn(text):
                return [Note(Remark.WARNING, {"text": text})]
            case ListRequest():
                self._listing.make(command)
            case commands.OpenResult(result):
                self._listing.open_game(result)
            case commands.PageRequest():
                return self._serve(command)
            case _:
                return self._handle_device(command)
        return []

    def _handle_device(self, command: Command) -> list[Outcome]:
        mode = self.camera.mode.kind
        match command:
            case commands.UseMicrophone(written, may_download):
                if self.listening.choose(written, may_download):
                    self.choices.remember(microphone=written)
                return [*ensure_served(self.phone)] if is_phone(written) else []
            case commands.TryListening(on):
                self.listening.try_out(on)
            case commands.ListeningChanged():
                notes = self.listening.follow(command)
                return [*notes] if self._begun else []
            case commands.UseCamera(written):
                served: list[Outcome] = [*ensure_served(self.phone)] if is_phone(written) else []
                self.camera.use_source(self.choices.use_camera(written, self.phone))
                return served + self._use_mode(mode)
            case commands.TrustCertificate(fingerprint):
                self.camera.trust(fingerprint)
            case commands.UseProfile(name):
                self.choices.use_profile(name)
                return self._use_mode(mode)
            case commands.RemoveProfile(name):
                self.choices.remove_profile(name)
                self._listing.make(ListRequest.PROFILES)
                return self._use_mode(mode)
            case commands.CheckProfileName(name):
                profiles.SHELF.named(name)
        return []

    def _fulfil(self, request: Request | ForCamera) -> Sequence[Outcome]:
        match request:
            case TeachBox():
                return self._use_mode(CameraMode.CARD_BOOK)
            case PlayWith(CameraKind.NONE):
                self.choices.remember(no_camera=True)
            case PlayWith(kind):
                return self._handle_device(commands.UseCamera(PHONE if kind is CameraKind.PHONE else first_webcam()))
            case UseLevel(level):
                return self._handle(ChangeSettings({"level": level}), None)
            case ExportBook():
                content = sharing.packed(self.memory.book)
                return [Note(Remark.EXPLANATION, {"text": box.whose_pictures(), "content": content})]
            case ImportBook():
                importing = Importing(self.table, self.learning, request)
                return [importing.report, *([] if importing.done else self.camera.use_mode(importing))]
            case ForCamera():
                return self.camera.mode.handle(request)
            case Request.START:
                return self._begin(())
            case Request.REPEAT:
                self.speech.repeat()
            case Request.HUSH:
                self.speech.hush()
            case Request.EXPLAIN:
                return self.speech.explain()
            case Request.MUTE:
                was_on, note = self.speech.on, self.speech.toggle()
                if self.speech.on != was_on:
                    self.choices.remember(speech=self.speech.on)
                return [note]
            case Request.HELP:
                return [Note(Remark.ENTRIES)]
            case Request.QUIT:
                self.closed = True
            case Request.RELIGHT:
                return self._toggle_relight()
            case Request.LARGE_VIEW:
                self.choices.remember(large_view=not self.choices.settings.large_view)
            case Request.REPORT if frames := self.camera.recorder.with_pictures(self.camera.state.name or ""):
                return [Note(Remark.REPORT_SAVED, {"path": reports.save(frames, self.memory.profile)})]
            case Request.REPORT:
                return [Note(Remark.NOTHING_TO_REPORT)]
            case Request.SERVE_PAGE:
                return self._serve()
        return []

    def _serve(self, request: commands.PageRequest | None = None) -> list[Outcome]:
        served = serve(self.phone, request)
        if not self.choices.settings.serves_page or request is commands.PageRequest.OPEN_HERE:
            self.choices.remember(serves_page=True, page_here=request is commands.PageRequest.OPEN_HERE)
        return [*served]

    def _remember(self, changes: Mapping[str, Any]) -> Configure:
        """Stores changed settings, and returns the rules that a game then has."""
        wanted = changed(self._settings, changes)
        self.choices.remember(**changes)
        self.speech.on = wanted.speech
        self.speech.follow(self.choices.settings)
        if "language" in changes:  # Some notes come ready-made in the old one.
            self._news = replace(self._news, notes=())
        return Configure(wanted.rules, wanted.dice_only)

    def _configure(self, wanted: Configure) -> list[Outcome]:
        game = self.table.game
        if game.player:
            self._for_next_game = wanted
        elif wanted != Configure(game.rules, game.dice_only) and self._begun:
            return self.table.respond(wanted)
        elif not (self._begun or self._resumed):
            self.table.conversation = replace(
                self.table.conversation, log=saves.new_log(wanted.rules, wanted.dice_only)
            )
        return []

    def _begin(self, notes: Sequence[Note]) -> list[Outcome]:
        return [] if self._begun else self._play(self.table.log, notes, self._resumed.change if self._resumed else None)

    def _play(self, log: Log, notes: Sequence[Note] = (), change: Configure | None = None) -> list[Outcome]:
        self._for_next_game = None
        self._news = News() if change and log.game.mid_turn else News.of(log.game)
        started = self.table.begin(log, [*notes, *self.camera.complaint(), *self.listening.complaint()], change)
        self._evening.begin_game()
        return started + self._use_mode(CameraMode.PLAY)

    def _toggle_relight(self) -> list[Outcome]:
        if self.camera.source is None:
            return [Note(Remark.RELIGHT_NEEDS_CAMERA)]
        if self.camera.mode.kind is CameraMode.RELIGHT:
            return [Note(Remark.RELIGHT_CANCELLED), *self._use_mode(CameraMode.PLAY)]
        return [Note(Remark.RELIGHT_ASKED), *self._use_mode(CameraMode.RELIGHT)]

    def _use_mode(self, kind: CameraMode, profile: str | None = None) -> list[Outcome]:
        mode = self.camera.mode  # A wizard that begins again keeps the profile that it was for.
        usual = mode.path if isinstance(mode, Calibrating) else self.memory.profile_path
        path = usual if profile is None else profiles.SHELF.named(profile)
        previewing = partial(Previewing, self.memory, self.table)
        makers: dict[CameraMode, Callable[[], Mode]] = {
            CameraMode.HOLD: previewing,
            CameraMode.PLAY: partial(Playing, self.table, self.memory) if self._begun else previewing,
            CameraMode.RELIGHT: partial(Relighting, self.memory),
            CameraMode.WIZARD: partial(Calibrating, path, partial(self.choices.adopt, source=self.camera.source)),
            CameraMode.MARKING: partial(MarkingAreas, self.memory),
            CameraMode.CARD_BOOK: partial(TeachingCards, self.table, self.learning),
        }
        self.table.observer.stirring = False
        return self.camera.use_mode(makers[kind]())
