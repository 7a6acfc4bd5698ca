"""The player marks the table's areas."""

from dataclasses import replace

import numpy as np

from mackenzie_calibration.marking import Marking
from mackenzie_table.files.memory import Memory
from mackenzie_table.running import overlays
from mackenzie_table.running.commands import CameraMode, MarkArea, MarkCorner, ModeCommand, ModeRequest
from mackenzie_table.running.modes.base import Mode
from mackenzie_table.running.port import Mark, Overlay
from mackenzie_table.running.table import Outcome
from mackenzie_vision.sources import Frame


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

    def handle(self, command: ModeCommand) -> list[Outcome]:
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
        return []
