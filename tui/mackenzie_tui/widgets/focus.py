"""For aiming the camera: a die enlarged, and a meter of how sharp it is."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from mackenzie_table.running.port import Overlay, Port
from mackenzie_table.telling import teaching
from mackenzie_tui.widgets.bar import bar
from mackenzie_tui.widgets.preview import REFRESH, Preview
from mackenzie_tui.widgets.words import Words
from mackenzie_vision.arrays import Picture
from mackenzie_vision.dice.focus import Focus, Sharpness, focus_of

_METER = 16
_INKS = {Sharpness.SHARP: "green", Sharpness.BLURRED: "red", Sharpness.UNKNOWN: "dim"}


class _CloseUp(Preview):
    picture: Picture | None = None

    def to_show(self) -> tuple[Picture | None, Overlay]:
        return self.picture, Overlay()

    def in_its_place(self) -> str:
        return ""


class FocusMeter(Vertical):
    def __init__(self, port: Port) -> None:
        super().__init__()
        self._port = port

    def compose(self) -> ComposeResult:
        yield _CloseUp(self._port)
        yield Words()

    def on_mount(self) -> None:
        self.set_interval(REFRESH, self._measure)

    def _measure(self) -> None:
        camera = self._port.snapshot.camera
        if self.screen.is_current:
            self.display = camera.picture is not None
            focus = None if camera.picture is None else focus_of(camera.picture, camera.overlay.dice)
            self.query_one(_CloseUp).picture = focus.close_up if focus else None
            self.query_one(Words).put(_meter(focus))


def _meter(focus: Focus | None) -> Text:
    if focus is None:
        return Text(teaching.focus(None))
    return Text.assemble(bar(focus.level, _METER, _INKS[focus.verdict]), "\n", teaching.focus(focus.verdict))
