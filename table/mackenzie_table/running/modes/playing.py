"""The camera watches the game."""

from mackenzie_calibration.profiles import Profile
from mackenzie_table.files.memory import Memory
from mackenzie_table.running import overlays
from mackenzie_table.running.commands import CameraMode
from mackenzie_table.running.modes.base import Mode
from mackenzie_table.running.port import Overlay
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.seeing.own_symbols import OwnSymbols
from mackenzie_table.seeing.table_camera import TableCamera
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import Frame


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
