"""The camera learns the dice: all of them in the wizard, or their colours in a new light."""

import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from mackenzie_calibration.errors import RelightError
from mackenzie_calibration.profiles import Profile
from mackenzie_calibration.teaching import relight
from mackenzie_calibration.wizard import THROWS, Wizard
from mackenzie_engine.dice import Face
from mackenzie_storage.errors import StorageError
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.events import Note, Remark, Taught
from mackenzie_table.game.teaching import ThrownDie, WizardStep, WizardVerdict
from mackenzie_table.running import overlays
from mackenzie_table.running.commands import CameraMode, ModeCommand, ModeRequest
from mackenzie_table.running.modes.base import Mode
from mackenzie_table.running.port import Mark, Overlay
from mackenzie_table.running.table import Outcome
from mackenzie_table.seeing.table_camera import TableCamera
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import Frame

VERDICT_SECONDS = 6.0
"""For which the wizard shows a good verdict, before the game goes on by itself."""
_WIZARD_FACES = (Face.FOOTPRINTS, Face.HORSESHOE, Face.JOURNAL, Face.NATIVE)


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

    def handle(self, command: ModeCommand) -> list[Outcome]:
        if command is ModeRequest.RETAKE_PICTURE and self._saved_at is None:
            self._wizard.back()
        return []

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
