"""The player marks the table's areas, or drags those that were found."""

import numpy as np

from mackenzie_calibration.areas import Areas
from mackenzie_calibration.errors import TableError
from mackenzie_calibration.marking import Marking
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.which_area import MarkingStep, OnMarking, WhichArea
from mackenzie_table.files.memory import Memory
from mackenzie_table.running import overlays, table_search
from mackenzie_table.running.commands import CameraMode, DragArea, MarkArea, MarkCorner, ModeCommand
from mackenzie_table.running.modes.base import NO_GAME, Mode
from mackenzie_table.running.port import Mark, Overlay
from mackenzie_table.running.table import Outcome
from mackenzie_table.telling import laying_out
from mackenzie_table.telling.language import _
from mackenzie_vision.sources import Frame


class MarkingAreas(Mode):
    kind = CameraMode.MARKING

    def __init__(self, memory: Memory, proposal: Areas | None = None) -> None:
        self._memory = memory
        self._adjusts = proposal is not None
        self.marking = Marking(memory.profile.reference, proposal or memory.profile.areas, not self._adjusts)
        self._is_over = False
        self._fault: TableError | None = None

    @property
    def done(self) -> bool:
        return self._is_over

    @property
    def holds_video(self) -> bool:
        """Dice can mark corners in a film too, but a game's film must not run on while its areas are adjusted."""
        return self._adjusts

    @property
    def overlay(self) -> Overlay:
        marking = self.marking
        corners = tuple(Mark(overlays.point(corner)) for corner in marking.corners)
        fault = table_search.in_words(self._fault)
        return Overlay(corners, overlays.area_outlines(marking.outlines), area=marking.area, missing=fault)

    @property
    def question(self) -> Question | None:
        marking = self.marking
        possible = {
            MarkingStep.SKIP: marking.area is not None,
            MarkingStep.BACK: marking.can_go_back,
            MarkingStep.REMOVE: marking.area in marking.outlines,
            MarkingStep.DRAG: bool(marking.area and marking.outlines),
            MarkingStep.DRAW: marking.area is None,
        }
        steps = tuple(step for step in MarkingStep if possible.get(step, True))
        return None if self._is_over else WhichArea(NO_GAME, marking.area, marking.overlaps, steps)

    def see(self, frame: Frame) -> list[Outcome]:
        self.marking.see(frame)
        return []

    def handle(self, command: ModeCommand) -> list[Outcome]:
        marking, self._fault = self.marking, None
        match command:
            case MarkCorner(at):
                marking.point(np.array(at))
            case MarkArea(area, corners) if area == marking.area:
                marking.corners = []
                for corner in corners:
                    marking.point(np.array(corner))
            case DragArea(start, end):
                marking.drag(np.array(start), np.array(end))
            case OnMarking(step):
                return self._take(step)
        return []

    def _take(self, step: MarkingStep) -> list[Outcome]:
        marking = self.marking
        match step:
            case MarkingStep.SKIP if marking.area:
                marking.skip()
            case MarkingStep.BACK:
                marking.back()
            case MarkingStep.REMOVE if marking.area:
                marking.remove()
            case MarkingStep.DRAG | MarkingStep.DRAW:
                marking.one_by_one(step is MarkingStep.DRAW)
            case MarkingStep.FIND:
                return self._find()
            case MarkingStep.SAVE if marking.is_changed or self._adjusts:
                self._is_over = True
                words = _("The areas are saved."), laying_out.overlapping(marking.overlaps)
                return [*table_search.store(self._memory, marking.areas(), " ".join(words).strip())]
            case MarkingStep.SAVE | MarkingStep.CANCEL:
                self._is_over = True
        return []

    def _find(self) -> list[Outcome]:
        if self.marking.picture is None:
            return []
        try:
            self.marking.adopt(table_search.search(self.marking.picture, self._memory, self.marking.areas()))
        except TableError as error:
            self._fault = error
            return [table_search.said(table_search.in_words(error))]
        return []
