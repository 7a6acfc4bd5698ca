"""Shows how to mount a camera, and chooses one by its name and picture."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, OptionList

from mackenzie_table.running.port import CameraMode, Request, Snapshot, UseCamera
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.phone import PhoneScreen
from mackenzie_tui.screens.side import SideScreen, camera_fault
from mackenzie_tui.widgets.field import Field
from mackenzie_tui.widgets.focus import FocusMeter
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.words import Words


def mounting() -> str:
    sketch = (
        f" ┌──[◉]   {_('camera or phone')}",
        " │   ┆",
        f" │   ┆    {_('30 to 50 cm')}",
        f" ┴ └▪─▪─▪┘ {_('tray')}",
    )
    return "\n".join([*sketch, _("Clip it to a lamp, or lay a phone on a pile of boxes, looking down.")])


class CameraScreen(SideScreen):
    HEADING = N_("Camera")
    CAMERA = CameraMode.HOLD
    AUTO_FOCUS = "Line"
    _names: tuple[str, ...] = ()
    _chosen = False
    KEYS = (
        Key("enter", "app.simulate_key('enter')", N_("Use")),
        Key("tab", "app.focus_next", N_("Next line")),
        Key("f8", "phone", N_("Use my phone")),
    )
    BINDINGS = bindings(KEYS[2])

    def body(self) -> ComposeResult:
        with Horizontal(classes="beside"):
            yield Words(mounting() + "\n\n" + _("F8 makes your phone the camera, with no app."), classes="text")
            yield Preview(self.port)
            yield FocusMeter(self.port)
        yield OptionList(compact=True)
        yield Field(_("Address"), Line(placeholder="http://…/video"))
        yield Words(id="fault", classes="spaced")

    def on_mount(self) -> None:
        self.port.send(Request.LIST_CAMERAS)

    def follow(self, snapshot: Snapshot) -> None:
        listing = self.query_one(OptionList)
        listing.display = bool(snapshot.listings.cameras)
        if snapshot.listings.cameras != self._names:
            self._names = snapshot.listings.cameras
            listing.clear_options().add_options(map(Text, self._names))
            if self._names and not self.query_one(Line).value:
                listing.focus().highlighted = 0
        self.put("#fault", camera_fault(snapshot))
        if self._chosen and snapshot.camera.works:
            self.close()

    def action_phone(self) -> None:
        self.open(PhoneScreen(self.port, as_camera=True))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._use(str(event.option.prompt))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.input.clear()  # It may hold a password.
        self._use(event.value)

    def _use(self, written: str) -> None:
        def await_picture() -> None:
            self._chosen = True
            self.follow(self.port.snapshot)

        self.request(UseCamera(written), await_picture)
