"""All that is live in an evening's play, and what each command does to it. Only the host's thread may touch it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mackenzie_calibration import profiles
from mackenzie_calibration.errors import CalibrationError
from mackenzie_engine.notation import read_card
from mackenzie_storage.errors import StorageError
from mackenzie_table.files import saves
from mackenzie_table.files.memory import Memory
from mackenzie_table.files.saves import GameFile
from mackenzie_table.game import changes, phases
from mackenzie_table.game.commands import GameCommand, NameCard, Yes
from mackenzie_table.game.entries import Answer, Configure
from mackenzie_table.game.events import Event, Note, Refusal, Remark, Scored, State
from mackenzie_table.game.hearing import Heard
from mackenzie_table.game.log import Log
from mackenzie_table.game.records import Settings
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.typed import card_named, read_command
from mackenzie_table.running import modes, port
from mackenzie_table.running.actions import command_for
from mackenzie_table.running.camera import Camera
from mackenzie_table.running.choices import Choices
from mackenzie_table.running.errors import REFUSALS
from mackenzie_table.running.learning import Learning
from mackenzie_table.running.listening import Listening
from mackenzie_table.running.listening_dialogue import Dialogue
from mackenzie_table.running.listing import LISTS, Listing
from mackenzie_table.running.narration import Narration
from mackenzie_table.running.phone import Phone, ensure_served, serve
from mackenzie_table.running.port import CameraMode, Command, Request, Snapshot
from mackenzie_table.running.speech import Speech, patience
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.seeing.lessons import Lesson
from mackenzie_table.seeing.sights import CardSight
from mackenzie_table.telling import language
from mackenzie_vision.sources import Source, is_phone


class Session:
    def __init__(self, log: Log, memory: Memory, source: Source | None, chosen: Settings, speech: Speech) -> None:
        self.file: GameFile | None = None
        self.resumed = False
        self.change_at_start: Configure | None = None
        self.camera_wanted = True
        self.phone: Phone | None = None
        self.table = Table(log, self._save)
        self.memory = memory
        self.camera = Camera(source)
        self.speech = speech
        self.speech.follow(chosen)
        self.choices = Choices(chosen, memory)
        self.learning = Learning(memory)
        self.closed = False
        self.failure: BaseException | None = None
        self._begun = False
        self._recorded = False
        self._listing = Listing(memory)
        self._narration = Narration()
        self.listening = Listening(Dialogue(lambda: self.table, self._enter), speech, lambda: self.phone)

    def obey(self, command: Command, question: int | None = None) -> list[Event]:
        try:
            if question not in (None, self.table.question):
                raise NotNowError(Reason.ALREADY_ANSWERED)
            return self._settled(self._obey(command))
        except REFUSALS as error:
            asked_again = isinstance(command, port.Typed | GameCommand) and self._begun
            return [Refusal(error), *(changes.question(self.table.game) if asked_again else [])]

    def next_frame(self) -> list[Event]:
        camera = self.camera
        frame = camera.read()
        news = camera.news()
        outcomes: list[Outcome] = [*news] if self._begun else []  # The game's start tells of a fault itself.
        self.table.blind = camera.fault is not None
        if self.table.blind:
            self.table.lose_sight()
        try:
            outcomes += camera.mode.see(frame) if frame else []
            outcomes += camera.mode.finish() if camera.source and camera.source.ended else []
        except (StorageError, CalibrationError) as error:
            outcomes.append(Note(Remark.NOT_STORED, {"cause": error}, urgent=True))
        if camera.mode.done:
            outcomes += self._use_mode(CameraMode.PLAY)
        return self._settled(outcomes)

    def see_cards(self, sight: CardSight) -> list[Event]:
        return self._settled(self.table.see(sight)) if self.camera.mode.kind is CameraMode.PLAY else []

    def announce(self, events: list[Event]) -> None:
        self.speech.hear(events, patience(self.table, self.camera, self.memory))
        if events:
            self._narration.hear(events, self.table.log)
            self.listening.dialogue.follow(events)

    def snapshot(self) -> Snapshot:
        table, memory = self.table, self.memory
        return Snapshot(
            game=table.game,
            phase=phases.phase_of(table.game),
            allowed=phases.allowed(table.log) if self._begun else frozenset(),
            question=table.question,
            news=self._narration.news,
            guess=table.guess,
            unsure_die=table.unsure_die,
            to_fetch=table.surroundings.to_fetch,
            resumed=self.resumed,
            begun=self._begun,
            unsaved=table.unsaved,
            settings=self.choices.settings,
            language=language.current(),
            speaking=self.speech.on,
            said=self.speech.said,
            profile=memory.profile_path.stem if memory.profile_path else None,
            calibrated=self._calibrated,
            advice=self._advice,
            camera=self.camera.state,
            hearing=self.listening.view(self._begun, self.camera.mode.kind),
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
        if self.file:
            self.file.close()

    @property
    def _calibrated(self) -> bool:
        return not self.memory.stores or self.memory.profile.calibrated

    @property
    def _advice(self) -> tuple[Note, ...]:
        wanted = {
            Remark.NO_CAMERA: self.camera.source is None and self.camera_wanted,
            Remark.UNCALIBRATED: self.camera.source is not None and not self._calibrated,
            Remark.NO_VOICE: self.speech.on and not self.speech.has_voice,
        }
        return tuple(Note(remark) for remark, is_so in wanted.items() if is_so)

    def _save(self, log: Log) -> None:
        if self.file:
            self.file.save(log)

    def _settled(self, outcomes: list[Outcome]) -> list[Event]:
        """Everything is stored before it is shown, so that a kill loses nothing that looked done."""
        notes = [note for each in outcomes if isinstance(each, Lesson) for note in self.learning.learn(each)]
        events = [each for each in outcomes if not isinstance(each, Lesson)]
        scored = any(isinstance(event, Scored) for event in events)
        if scored or (self._recorded and not self.table.game.ended and any(isinstance(e, State) for e in events)):
            self._recorded = scored
            try:
                self.memory.record(self.table.log)
            except StorageError as error:
                notes.append(Note(Remark.NOT_STORED, {"cause": error}))
        return sorted([*notes, *events], key=lambda event: not isinstance(event, Heard))

    def _obey(self, command: Command) -> list[Outcome]:
        mode = self.camera.mode
        match command:
            case port.Typed(line):
                if line.strip():
                    return self.listening.dialogue.answer(line) or self._enter(line)
            case port.UseMicrophone(written, may_download):
                if self.listening.choose(written, may_download):
                    self.choices.remember(microphone=written)
                return [*ensure_served(self.phone)] if is_phone(written) else []
            case _ if isinstance(command, port.ListeningCommand):
                return self.listening.obey(command, self._begun)
            case Request():
                return self._grant(command)
            case port.Begin(notes):
                return [] if self._begun else self._begin(list(notes))
            case port.NewGame(rules, dice_only):
                self.choices.remember_for_new_games(self.table.game, rules, dice_only)
                self.table = Table(saves.new_log(rules, dice_only), self._save)
                self.change_at_start = None
                return self._begin([])
            case port.ChangeSettings(changed):
                self.speech.on = changed.get("speech", self.speech.on)
                self.choices.remember(**changed)
                self.speech.follow(self.choices.settings)
            case port.UseMode(kind, profile):
                plays_on = kind is CameraMode.PLAY and mode.kind in (CameraMode.PLAY, CameraMode.RELIGHT)
                return [] if plays_on else self._use_mode(kind, profile)
            case port.UseCamera(written):
                served: list[Outcome] = [*ensure_served(self.phone)] if is_phone(written) else []
                self.camera.use_source(self.choices.use_camera(written, self.phone))
                return served + self._use_mode(mode.kind)
            case port.TrustCertificate(fingerprint):
                self.camera.trust(fingerprint)
            case port.UseProfile(name):
                self.choices.use_profile(name)
                return self._use_mode(mode.kind)
            case port.RemoveProfile(name):
                self.choices.remove_profile(name)
                return self._grant(Request.LIST_PROFILES) + self._use_mode(mode.kind)
            case port.CheckProfileName(name):
                profiles.SHELF.named(name)
            case port.MarkCorner(at):
                if isinstance(mode, modes.MarkingAreas):
                    mode.marking.point(np.array(at))
            case port.MarkArea(area, corners):
                if isinstance(mode, modes.MarkingAreas):
                    mode.mark(area, corners)
            case port.ChangeBook(None, new):
                if isinstance(mode, modes.TeachingCards):
                    mode.add(read_card(new or ""))
            case port.ChangeBook(old, new, mark):
                self.learning.change_pages(str(old), None if new is None else card_named(new), mark)
            case port.Warn(text):
                return [Note(Remark.WARNING, {"text": text})]
            case _:
                return self._play(command)
        return []

    def _enter(self, line: str) -> list[Outcome]:
        return self._obey(command_for(line) or read_command(line.strip(), self.table.game))

    def _play(self, command: GameCommand) -> list[Outcome]:
        if not self._begun:
            raise NotNowError(Reason.NOT_BEGUN)
        # A card that is typed before it has been read is the same card, and is to be learned.
        if isinstance(command, Answer | NameCard | Yes) and (job := self.table.card_job()):
            self.table.cards.take_note_of(job.run(self.learning.card_reader()))
        return self.table.obey(command)

    def _grant(self, request: Request) -> list[Outcome]:
        mode = self.camera.mode
        match request:
            case Request.REPEAT:
                self.speech.repeat()
            case Request.EXPLAIN:
                return [*self.speech.explain()]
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
            case Request.RETAKE_PICTURE if isinstance(mode, modes.Calibrating):
                mode.retake()
            case Request.SKIP_AREA if isinstance(mode, modes.MarkingAreas):
                mode.marking.skip()
            case Request.SAVE_AREAS if isinstance(mode, modes.MarkingAreas):
                mode.save()
            case _ if request in LISTS:
                self._listing.make(request)
            case Request.SERVE_PAGE | Request.OPEN_PAGE_HERE | Request.NEXT_ADDRESS | Request.RENEW_KEY:
                return [*serve(self.phone, request)]
        return []

    def _begin(self, notes: list[Note]) -> list[Outcome]:
        self._begun = True
        self._recorded = self.table.game.ended
        started = self.table.start(
            [*notes, *self.camera.complaint(), *self.listening.complaint()], self.change_at_start
        )
        return started + self._use_mode(CameraMode.PLAY)

    def _toggle_relight(self) -> list[Outcome]:
        if self.camera.source is None:
            return [Note(Remark.RELIGHT_NEEDS_CAMERA)]
        if self.camera.mode.kind is CameraMode.RELIGHT:
            return [Note(Remark.RELIGHT_CANCELLED), *self._use_mode(CameraMode.PLAY)]
        return [Note(Remark.RELIGHT_ASKED), *self._use_mode(CameraMode.RELIGHT)]

    def _use_mode(self, kind: CameraMode, profile: str | None = None) -> list[Outcome]:
        mode = self.camera.mode  # A wizard that begins again keeps the profile that it was for.
        usual = mode.path if isinstance(mode, modes.Calibrating) else self.memory.profile_path
        path = usual if profile is None else profiles.SHELF.named(profile)
        holding = partial(modes.Holding, self.memory)
        makers: dict[CameraMode, Callable[[], modes.Mode]] = {
            CameraMode.HOLD: holding,
            CameraMode.PLAY: partial(modes.Playing, self.table, self.memory) if self._begun else holding,
            CameraMode.RELIGHT: partial(modes.Relighting, self.memory),
            CameraMode.WIZARD: partial(modes.Calibrating, path, partial(self.choices.adopt, source=self.camera.source)),
            CameraMode.MARKING: partial(modes.MarkingAreas, self.memory),
            CameraMode.CARD_BOOK: partial(modes.TeachingCards, self.learning),
        }
        self.table.stirring = False
        return self.camera.use_mode(makers[kind]())
