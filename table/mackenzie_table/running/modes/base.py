"""What every mode of the camera has, what those share that watch the table, and the one that only shows it."""

from collections.abc import Iterable
from dataclasses import replace

from mackenzie_calibration.finding import cut_off
from mackenzie_engine.rules import Rules
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.table_found import LayoutChoice, OnLayout, TableFound
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.state import Game
from mackenzie_table.running import overlays
from mackenzie_table.running.commands import CameraMode, ModeCommand
from mackenzie_table.running.port import Overlay
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.running.table_search import TableSearch, in_words
from mackenzie_table.seeing.sights import DiceSight, Sight
from mackenzie_table.seeing.table_camera import TableCamera
from mackenzie_vision.arrays import Picture
from mackenzie_vision.cards.recognition import SeenCard
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import Frame

NO_GAME = Game(Rules(), dice_only=True)
"""For a question that has nothing to do with one."""


class Mode:
    kind = CameraMode.HOLD
    camera: TableCamera | None = None
    """Of a mode that follows the dice."""
    successor: "Mode | None" = None
    """Takes its place, when an answer calls for another mode."""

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

    @property
    def question(self) -> Question | None:
        """What the mode wants to know now. It is asked in place of any question about dice or cards in the game."""
        return None

    @property
    def close_up(self) -> Picture | None:
        """An enlarged picture of what its question is about."""
        return None

    def go_on_from(self, earlier: "Mode") -> None:
        """Called with the mode before it."""

    def see(self, frame: Frame) -> list[Outcome]:
        return []

    def finish(self) -> list[Outcome]:
        """Called when the source has ended, to report what is still pending."""
        return []

    def handle(self, command: ModeCommand) -> list[Outcome]:
        """Carries out a command for this mode, and ignores one for another."""
        return []


class OverTheTable(Mode):
    """Follows the dice in the table's areas, and finds those where there are none or they no longer fit."""

    def __init__(self, memory: Memory, at_set_up: bool) -> None:
        self._memory = memory
        self._at_set_up = at_set_up
        self._search = TableSearch(memory, at_set_up)
        self._frame: Frame | None = None
        self._lost = False

    @property
    def overlay(self) -> Overlay:
        if proposal := self._search.proposal:
            return Overlay(outlines=overlays.area_outlines(proposal.outlines))
        return replace(overlays.of_table(self.camera, self._cards_in_view), missing=in_words(self._search.fault))

    @property
    def question(self) -> Question | None:
        found = self._search.proposal
        if found is None:
            return None
        return TableFound(self._game, found.discoveries_are_left, found.banks_are_crossed, self._at_set_up)

    def go_on_from(self, earlier: Mode) -> None:
        if isinstance(earlier, OverTheTable):
            self._search.go_on_from(earlier._search)

    def see(self, frame: Frame) -> list[Outcome]:
        """While the table is asked about, nothing is played: a card laid in a row would pass for one that is shown."""
        self._frame, first, areas = frame, self.camera is None, self._search.areas
        camera = self.camera = self.camera or TableCamera(Reader(self._memory.profile.reference), areas)
        self._prepare(camera)
        outlines, sights = camera.outlines, camera.see(frame)
        self._lost = next((sight.camera_moved for sight in sights if isinstance(sight, DiceSight)), self._lost)
        notes: list[Outcome] = []
        if (first or not camera.tracker.stirring) and (self._memory.profile.areas.has_table or not self._is_dice_only):
            notes += self._search.see(frame, self._lost, opening=self._game.last is None)
        if self._search.areas is not areas:
            return notes + self._look_afresh()
        if areas.has_table and camera.outlines is not outlines and not self._lost:
            notes += self._search.lacks(cut_off(camera.outlines, frame.picture))
        return notes if self._search.proposal else notes + self._play(sights)

    def handle(self, command: ModeCommand) -> list[Outcome]:
        proposal = self._search.proposal
        if not (isinstance(command, OnLayout) and proposal and self._frame):
            return []
        if command.choice is LayoutChoice.ADJUST:
            from mackenzie_table.running.modes.marking import MarkingAreas  # It imports this file.

            self.successor = MarkingAreas(self._memory, proposal)
            return self.successor.see(self._frame)
        notes: list[Outcome] = [*self._search.answer(command.choice)]
        return notes if self._search.proposal else notes + self._look_afresh()

    @property
    def _game(self) -> Game:
        return NO_GAME

    @property
    def _is_dice_only(self) -> bool:
        return False

    @property
    def _cards_in_view(self) -> Iterable[SeenCard]:
        return ()

    def _prepare(self, camera: TableCamera) -> None:
        """Called before each frame."""

    def _play(self, sights: list[Sight]) -> list[Outcome]:
        return []

    def _look_afresh(self) -> list[Outcome]:
        """Begins again with the profile's areas. What lies there is not played."""
        self.camera, self._lost = None, False
        return self.see(self._frame) if self._frame else []


class Previewing(OverTheTable):
    def __init__(self, memory: Memory, table: Table | None = None) -> None:
        super().__init__(memory, at_set_up=True)
        self._table = table

    def _play(self, sights: list[Sight]) -> list[Outcome]:
        if self._table:
            for sight in sights:
                self._table.see_set_up(sight)
        return []
