"""Marks the areas of the table."""

from textual.app import ComposeResult

from mackenzie_table.running.commands import CameraMode, MarkCorner, ModeRequest
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import name
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.words import Words


class AreasScreen(SideScreen):
    HEADING = N_("Mark the table's areas")
    CAMERA = CameraMode.MARKING
    KEYS = (Key("s", "skip", N_("Skip this area")), Key("enter", "save", N_("Save")))
    BINDINGS = bindings(*KEYS)
    _saved_by_itself = False

    def body(self) -> ComposeResult:
        yield Words(id="task")
        yield Preview(self.port)

    def on_preview_pointed(self, event: Preview.Pointed) -> None:
        self.port.send(MarkCorner((float(event.at[0]), float(event.at[1]))))

    def action_skip(self) -> None:
        self.port.send(ModeRequest.SKIP_AREA)

    def action_save(self) -> None:
        self.request(ModeRequest.SAVE_AREAS, self.close)

    def follow(self, snapshot: Snapshot) -> None:
        area = snapshot.camera.overlay.area
        if area:
            task = _("Mark {area}: click two opposite corners, or lay a die on each. A skipped area stays as it is.")
            self.put("#task", task.format(area=name(area)))
        elif snapshot.camera.mode is self.CAMERA and not self._saved_by_itself:
            self._saved_by_itself = True
            self.action_save()
