"""What the camera is used for. It is in one mode at a time, and what lies there when a mode begins is never played."""

import time
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import numpy as np

from mackenzie_calibration.errors import RelightError
from mackenzie_calibration.marking import Marking
from mackenzie_calibration.profiles import Profile
from mackenzie_calibration.showing import CardsShown
from mackenzie_calibration.teaching import relight
from mackenzie_calibration.wizard import THROWS, Wizard
from mackenzie_engine.dice import Face
from mackenzie_engine.notation import read_card
from mackenzie_storage.errors import StorageError
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.events import Note, Remark, Taught
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.teaching import ThrownDie, WizardStep, WizardVerdict
from mackenzie_table.running import overlays
from mackenzie_table.running.commands import AddCard, CameraMode, MarkArea, MarkCorner, ModeCommand, ModeRequest
from mackenzie_table.running.learning import Learning
from mackenzie_table.running.port import Mark, Overlay
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.seeing.own_symbols import OwnSymbols
from mackenzie_table.seeing.table_camera import TableCamera
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import Frame

VERDICT_SECONDS = 6.0
"""For which the wizard shows a good verdict, before the game goes on by itself."""
_WIZARD_FACES = (Face.FOOTPRINTS, Face.HORSESHOE, Face.JOURNAL, Face.NATIVE)


class Mode:
    kind = CameraMode.HOLD
    camera: TableCamera | None = None
    """Of a mode that follows the dice."""

    @property
    def done(self) -> bool:
        """Whether the mode has finished, so that the game gets the camera back."""
        return False

    @property
    def holds_video(self) -> bool:
        return True

    @property
    def overlay(self) -> Overlay:
        return Overlay()

    def see(self, frame: Frame) -> list[Outcome]:
        return []

    def finish(self) -> list[Outcome]:
        """Called when the source has ended, to report what is still pending."""
        return []

    def handle(self, command: ModeCommand) -> None:
        """Carries out a command for this mode, and ignores one for another."""


class Previewing(Mode):
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    @property
    def overlay(self) -> Overlay:
        return overlays.of_table(self.camera)

    def see(self, frame: Frame) -> list[Outcome]:
        profile = self._memory.profile
        self.camera = self.camera or TableCamera(Reader(profile.reference), profile.areas)
        self.camera.see(frame)
        return []


class Playing(Mode):
    kind = CameraMode.PLAY

    def __init__(self, table: Table, memory: Memory) -> None:
        self._table = table
        self._memory = memory
        self._profile: Profile | None = None
        table.observer.cards.shown.look_afresh(opening=not table.log.can_undo)

    @property
    def holds_video(self) -> bool:
        return self._table.game.question is not None

    @property
    def overlay(self) -> Overlay:
        return overlays.of_table(
            self.camera, self._table.observer.cards.in_view(self.camera.still if self.camera else None)
        )

    def see(self, frame: Frame) -> list[Outcome]:
        profile = self._memory.profile
        self.camera = self.camera or TableCamera(Reader(profile.reference), profile.areas)
        tracker = self.camera.tracker
        if profile is not self._profile:
            self._profile = profile
            tracker.reader.reference = profile.reference
            is_untaught = self._memory.stores and not profile.calibrated
            self._table.observer.tray.own_symbols = OwnSymbols(profile) if is_untaught else None
        tracker.expected = self._table.game.standing.rollable
        sights = self.camera.see(frame)
        self._table.observer.stirring = tracker.stirring
        return [outcome for sight in sights for outcome in self._table.see(sight)]

    def finish(self) -> list[Outcome]:
        self._table.observer.stirring = False
        sights = self.camera.finish() if self.camera else []
        return [outcome for sight in sights for outcome in self._table.see(sight)]


class Relighting(Mode):
    kind = CameraMode.RELIGHT
    camera: TableCamera

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.camera = TableCamera(Reader(memory.profile.reference), memory.profile.areas)
        self._is_relit = False

    @property
    def done(self) -> bool:
        return self._is_relit

    @property
    def holds_video(self) -> bool:
        return False

    def see(self, frame: Frame) -> list[Outcome]:
        at_rest = self.camera.tracker.see(frame)
        if at_rest is None or sum(die.solid for die in at_rest.roll) <= 1:
            return []
        try:
            relit = relight(self._memory.profile.reference, frame.picture, [die.centre for die in at_rest.roll])
        except RelightError:
            return [Note(Remark.RELIGHT_FAILED, urgent=True)]
        self._is_relit = True
        self._memory.change_profile(lambda profile: Profile(relit.samples, profile.areas))
        return [Note(Remark.RELIT)]


class Calibrating(Mode):
    kind = CameraMode.WIZARD

    def __init__(
        self, path: Path | None, adopt: Callable[[Profile, Path], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.path = path
        self._adopt = adopt
        self._wizard = Wizard(_WIZARD_FACES)
        self._told: WizardStep | None = None
        self._clock = clock
        self._saved_at: float | None = None
        self._not_saved: Exception | None = None

    @property
    def done(self) -> bool:
        return self._saved_at is not None and not self._not_saved and self._clock() - self._saved_at >= VERDICT_SECONDS

    @property
    def holds_video(self) -> bool:
        return False

    @property
    def overlay(self) -> Overlay:
        wizard = self._wizard
        found = tuple(Mark(overlays.point(find.centre), size=find.size) for find in wizard.found if wizard.face)
        return Overlay(overlays.dice_marks(wizard.throws[-1]) if wizard.throws else found, wizard=self._step)

    def see(self, frame: Frame) -> list[Outcome]:
        wizard = self._wizard
        wizard.see(frame)
        if wizard.verdict and wizard.verdict.passed and wizard.reference and self.path and self._saved_at is None:
            self._saved_at = self._clock()
            try:
                self._adopt(Profile(wizard.reference.samples), self.path)
            except StorageError as error:
                self._not_saved = error
        told, self._told = self._told, self._step
        return [] if told == self._told else [Taught(self._told)]

    def handle(self, command: ModeCommand) -> None:
        if command is ModeRequest.RETAKE_PICTURE and self._saved_at is None:
            self._wizard.back()

    @property
    def _step(self) -> WizardStep:
        wizard, verdict = self._wizard, self._wizard.verdict
        return WizardStep(
            Face(wizard.face) if wizard.face else None,
            tuple(_WIZARD_FACES),
            (wizard.mistake.wrong, wizard.mistake.subject) if wizard.mistake else None,
            tuple(wizard.flaws),
            tuple(tuple(ThrownDie(die.colour, die.face, die.sure) for die in throw) for throw in wizard.throws),
            THROWS,
            WizardVerdict(passed=verdict.passed, **asdict(verdict)) if verdict else None,
            self._not_saved,
        )


class MarkingAreas(Mode):
    kind = CameraMode.MARKING

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.marking = Marking(memory.profile.reference)

    @property
    def holds_video(self) -> bool:
        return False

    @property
    def overlay(self) -> Overlay:
        marking = self.marking
        labels = [Mark(overlays.point(corners.mean(axis=0)), area) for area, corners in marking.outlines.items()]
        corners = [Mark(overlays.point(corner)) for corner in marking.corners]
        return Overlay((*labels, *corners), overlays.area_outlines(marking.outlines), area=marking.area)

    def see(self, frame: Frame) -> list[Outcome]:
        self.marking.see(frame)
        return []

    def handle(self, command: ModeCommand) -> None:
        marking = self.marking
        match command:
            case MarkCorner(at):
                marking.point(np.array(at))
            case MarkArea(area, corners) if area == marking.area:
                marking.corners = []
                for corner in corners:
                    marking.point(np.array(corner))
            case ModeRequest.SKIP_AREA:
                marking.skip()
            case ModeRequest.SAVE_AREAS if marking.outlines:
                self._memory.change_profile(lambda profile: replace(profile, areas=marking.areas(profile.areas)))


class TeachingCards(Mode):
    kind = CameraMode.CARD_BOOK

    def __init__(self, learning: Learning) -> None:
        self._learning = learning
        self._shown = CardsShown(learning.card_reader)

    @property
    def overlay(self) -> Overlay:
        cards, following = self._shown.cards, self._shown.next_unknown
        return Overlay(
            tuple(Mark(overlays.point(card.centre), card.name) for card in cards),
            overlays.card_outlines(cards),
            book=tuple(sorted({page.name for page in self._learning.memory.book})),
            new_card=overlays.point(following.centre) if following else None,
        )

    def see(self, frame: Frame) -> list[Outcome]:
        self._learning.cards.call(partial(self._shown.see, frame))
        return []

    def handle(self, command: ModeCommand) -> None:
        if not isinstance(command, AddCard):
            return
        card, seen, picture = read_card(command.name), self._shown.next_unknown, self._shown.picture
        if seen is None or picture is None:
            raise NotNowError(Reason.NO_NEW_CARD)
        if not self._learning.add_card(card, seen, picture):
            raise NotNowError(Reason.NOT_LEARNABLE)
        self._shown.name(seen, str(card))
