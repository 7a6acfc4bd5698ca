"""Marks the areas of the table, or drags them."""

from textual.app import ComposeResult

from mackenzie_table.conversation.questions.which_area import MarkingStep, OnMarking, WhichArea
from mackenzie_table.running.commands import CameraMode, DragArea, MarkCorner
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import N_
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.listening_line import ListeningLine
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.words import Words


class AreasScreen(SideScreen):
    """It closes when the camera leaves the marking, which a page or the voice may bring about too."""

    HEADING = N_("Mark the table's areas")
    CAMERA = CameraMode.MARKING
    KEYS = (
        Key("enter", "take('save')", N_("Save")),
        Key("f", "take('find')", N_("Find them for me")),
        Key("s", "take('skip')", N_("Skip this area")),
        Key("b", "take('back')", N_("Step back")),
        Key("r", "take('remove')", N_("Remove this area")),
        Key("m", "take('draw')", N_("Mark one by one")),
    )
    BINDINGS = bindings(*KEYS)

    def body(self) -> ComposeResult:
        yield Words(id="task")
        yield Preview(self.port)
        yield ListeningLine()

    def on_preview_pointed(self, event: Preview.Pointed) -> None:
        self.port.send(MarkCorner(event.at))

    def on_preview_dragged(self, event: Preview.Dragged) -> None:
        self.port.send(DragArea(event.start, event.end))

    def action_take(self, step: str) -> None:
        self.port.send(OnMarking(MarkingStep(step)))

    def follow(self, snapshot: Snapshot) -> None:
        if isinstance(question := snapshot.question, WhichArea):
            self.put("#task", question.words())
            self.put("#problem", snapshot.camera.overlay.missing or question.rule())
        self.query_one(ListeningLine).show(snapshot.hearing)
