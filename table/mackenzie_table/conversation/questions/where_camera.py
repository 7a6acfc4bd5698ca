"""The one question of the first start."""

from dataclasses import dataclass
from enum import StrEnum, auto

from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Options, Question
from mackenzie_table.conversation.replies import ForCamera
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.telling.language import _


class CameraKind(StrEnum):
    PHONE = auto()
    WEBCAM = auto()
    NONE = auto()


@dataclass(frozen=True)
class PlayWith(ForCamera):
    kind: CameraKind


class WhereCamera(Question):
    from_camera = True

    def words(self) -> str:
        return _("Where is the camera?")

    def hint(self) -> str:
        return _("For a stream, press 3 in the terminal.")

    def options(self) -> Options:
        labels = {CameraKind.PHONE: _("My phone"), CameraKind.WEBCAM: _("A webcam"), CameraKind.NONE: _("No camera")}
        return {Option(kind, label, kind.value): PlayWith(kind) for kind, label in labels.items()}

    def commands(self, allowed: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return ()
