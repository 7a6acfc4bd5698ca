"""What the camera is used for. It is in one mode at a time, and what lies there when a mode begins is never played."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from mackenzie_calibration.errors import RelightError
from mackenzie_calibration.marking import Marking
from mackenzie_calibration.profiles import Profile
from mackenzie_calibration.showing import CardsShown
from mackenzie_calibration.teaching import relight
from mackenzie_calibration.wizard import THROWS, Wizard
from mackenzie_engine.cards import Card
from mackenzie_engine.dice import Face
from mackenzie_storage.errors import StorageError
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.events import Note, Remark, Taught
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.teaching import ThrownDie, WizardStep, WizardVerdict
from mackenzie_table.running import overlays
from mackenzie_table.running.learning import Learning
from mackenzie_table.running.port import CameraMode, Mark, Overlay
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.seeing.table_camera import TableCamera
from mackenzie_vision.arrays import Point
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import Frame

_WIZARD_FACES = (Face.FOOTPRINTS, Face.HORSESHOE, Face.JOURNAL, Face.NATIVE)


class Mode:
    kind = CameraMode.HOLD
    done = False
    """It has done its work, and the game is to go on."""

    @property
    def holds_video(self) -> bool:
        return True

    @property
    def overlay(self) -> Overlay:
        return Overlay()

    def see(self, frame: Frame) -> list[Outcome]:
        return []

    def finish(self) -> list[Outcome]:
        """The source has ended."""
        return []


class Holding(Mode):
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._camera: TableCamera | None = None

    @property
    def overlay(self) -> Overlay:
        return overlays.of_table(self._camera)

    def see(self, frame: Frame) -> list[Outcome]:
        profile = self._memory.profile
        self._camera = self._camera or TableCamera(Reader(profile.reference), profile.areas)
        self._camera.see(frame)
        return []


class Playing(Mode):
    kind = CameraMode.PLAY

    def __init__(self, table: Table, memory: Memory) -> None:
        self._table = table
        self._memory = memory
        self._profile = memory.profile
        self.camera: TableCamera | None = None
        table.cards.shown.look_afresh(opening=not table.log.can_undo)

    @property
    def holds_video(self) -> bool:
        return self._table.game.question is not None

    @property
    def overlay(self) -> Overlay:
        return overlays.of_table(self.camera, self._table.cards.in_view(self.camera.still if self.camera else None))

    def see(self, frame: Frame) -> list[Outcome]:
        profile = self._memory.profile
        self.camera = self.camera or TableCamera(Reader(profile.reference), profile.areas)
        tracker = self.camera.tracker
        if profile is not self._profile:
            self._profile = profile
            tracker.reader.reference = profile.reference
        tracker.expected = self._table.game.standing.rollable
        sights = self.camera.see(frame)
        self._table.stirring = tracker.stirring
        return [outcome for sight in sights for outcome in self._table.see(sight)]

    def finish(self) -> list[Outcome]:
        self._table.stirring = False
        sights = self.camera.finish() if self.camera else []
        return [outcome for sight in sights for outcome in self._table.see(sight)]


class Relighting(Mode):
    kind = CameraMode.RELIGHT

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._camera = TableCamera(Reader(memory.profile.reference), memory.profile.areas)

    @property
    def holds_video(self) -> bool:
        return False

    def see(self, frame: Frame) -> list[Outcome]:
        at_rest = self._camera.tracker.see(frame)
        if at_rest is None or sum(die.solid for die in at_rest.roll) <= 1:
            return []
        try:
            relit = relight(self._memory.profile.reference, frame.picture, [die.centre for die in at_rest.roll])
        except RelightError:
            return [Note(Remark.RELIGHT_FAILED, urgent=True)]
        self.done = True
        self._memory.change_profile(lambda profile: Profile(relit.samples, profile.areas))
        return [Note(Remark.RELIT)]


class Calibrating(Mode):
    kind = CameraMode.WIZARD

    def __init__(self, path: Path | None, adopt: Callable[[Profile, Path], None]) -> None:
        self.path = path
        self._adopt = adopt
        self._wizard = Wizard(_WIZARD_FACES)
        self._told: WizardStep | None = None
        self._saved = False
        self._not_saved: Exception | None = None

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
        if wizard.verdict and wizard.verdict.passed and wizard.reference and self.path and not self._saved:
            self._saved = True
            try:
                self._adopt(Profile(wizard.reference.samples), self.path)
            except StorageError as error:
                self._not_saved = error
        told, self._told = self._told, self._step
        return [] if told == self._told else [Taught(self._told)]

    def retake(self) -> None:
        if not self._saved:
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

    def mark(self, area: str, corners: Iterable[Point]) -> None:
        if area == self.marking.area:
            self.marking.corners = []
            for corner in corners:
                self.marking.point(np.array(corner))

    def save(self) -> None:
        if self.marking.outlines:
            self._memory.change_profile(lambda profile: replace(profile, areas=self.marking.areas(profile.areas)))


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
        self._shown.see(frame)
        return []

    def add(self, card: Card) -> None:
        seen, picture = self._shown.next_unknown, self._shown.picture
        if seen is None or picture is None:
            raise NotNowError(Reason.NO_NEW_CARD)
        if not self._learning.add_card(card, seen, picture):
            raise NotNowError(Reason.NOT_LEARNABLE, card=card)
        self._shown.name(seen, str(card))
