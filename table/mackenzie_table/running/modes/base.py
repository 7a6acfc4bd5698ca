"""What every mode of the camera has, and the mode that only shows what it sees."""

from mackenzie_table.conversation.question import Question
from mackenzie_table.files.memory import Memory
from mackenzie_table.running import overlays
from mackenzie_table.running.commands import CameraMode, ModeCommand
from mackenzie_table.running.port import Overlay
from mackenzie_table.running.table import Outcome
from mackenzie_table.seeing.table_camera import TableCamera
from mackenzie_vision.arrays import Picture
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import Frame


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

    @property
    def question(self) -> Question | None:
        """What the mode wants to know now. It is asked in place of any question about dice or cards in the game."""
        return None

    @property
    def close_up(self) -> Picture | None:
        """An enlarged picture of what its question is about."""
        return None

    def see(self, frame: Frame) -> list[Outcome]:
        return []

    def finish(self) -> list[Outcome]:
        """Called when the source has ended, to report what is still pending."""
        return []

    def handle(self, command: ModeCommand) -> list[Outcome]:
        """Carries out a command for this mode, and ignores one for another."""
        return []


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
