"""Shows how to mount a camera, and chooses one by its name and picture."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, OptionList

from mackenzie_table.language import N_, _
from mackenzie_tui.actions import Action
from mackenzie_tui.screens.page import Page
from mackenzie_tui.widgets.answer import Line
from mackenzie_tui.widgets.field import Field
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.words import Words
from mackenzie_vision.sources import list_cameras


def mounting() -> str:
    sketch = (
        f" ┌──[◉]   {_('camera or phone')}",
        " │   ┆",
        f" │   ┆    {_('30 to 50 cm')}",
        f" ┴ └▪─▪─▪┘ {_('tray')}",
    )
    return "\n".join([*sketch, _("Clip it to a lamp, or lay a phone on a pile of boxes, looking down.")])


class CameraScreen(Page):
    HEADING = N_("Camera")
    KEYS = (Action("enter", "app.simulate_key('enter')", N_("Use")), Action("tab", "app.focus_next", N_("Next line")))

    def body(self) -> ComposeResult:
        self._names = [camera.name for camera in list_cameras()]
        with Horizontal(classes="beside"):
            yield Words(
                mounting()
                + "\n\n"
                + _("For a phone, start an IP camera app on it, and type the address that it shows."),
                classes="text",
            )
            yield Preview(self.runner)
        if self._names:
            yield OptionList(*map(Text, self._names), compact=True)
        yield Field(_("Address"), Line(placeholder="http://…/video"))
        yield Words(id="fault", classes="spaced")

    def on_mount(self) -> None:
        self.set_interval(0.5, self._show_fault)

    def _show_fault(self) -> None:
        self.put("#fault", self.runner.table.lookout.news or "")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        with self.refusals_shown():
            self.session.use_camera(self._names[event.option_index])

    def on_input_submitted(self, event: Input.Submitted) -> None:
        written, event.input.value = event.value, ""  # It may hold a password.
        with self.refusals_shown():
            self.session.use_camera(written)
