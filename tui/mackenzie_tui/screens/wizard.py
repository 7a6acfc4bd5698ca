"""The calibration wizard. It needs no key from the first picture to the verdict."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mackenzie_table.game.teaching import WizardStep
from mackenzie_table.running.commands import CameraMode, ListRequest, ModeRequest
from mackenzie_table.running.port import Port, Snapshot, is_phone
from mackenzie_table.telling import sentences, teaching
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import name
from mackenzie_tui.keys import QUIT, Key, bindings
from mackenzie_tui.screens.camera import CameraScreen, mounting
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.key_bar import KeyBar
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.words import Words


class WizardScreen(SideScreen):
    HEADING = N_("Calibrate")
    CAMERA = CameraMode.WIZARD
    KEYS = (Key("c", "camera", N_("Choose camera")), Key("b", "again", N_("Last picture again")))
    GO_ON = Key("enter", "go_on", N_("Go on"))
    BINDINGS = bindings(*KEYS, GO_ON)

    def __init__(self, port: Port, profile: str | None = None) -> None:
        super().__init__(port)
        self.profile = profile

    def body(self) -> ComposeResult:
        self._leaving = False
        yield Words(id="steps")
        with Horizontal(classes="beside fill"):
            with Vertical(classes="text"):
                yield Words(id="task")
                yield Words(id="detail")
            yield Preview(self.port)

    def on_mount(self) -> None:
        self.request(ListRequest.CAMERAS, self._offer_cameras)

    def action_camera(self) -> None:
        self.open(CameraScreen(self.port))

    def action_go_on(self) -> None:
        if self._leaving:
            self.close()

    def action_again(self) -> None:
        self.port.send(ModeRequest.RETAKE_PICTURE)

    def follow(self, snapshot: Snapshot) -> None:
        step = snapshot.camera.overlay.wizard
        if step is None:
            return
        now = step.stage
        self.put("#steps", _progress(step, now))
        self.put("#task", teaching.task(step))
        self.put("#detail", mounting() if now == 0 else "\n".join(teaching.details(step)))
        unsaved = sentences.of_error(step.not_saved) if step.not_saved else ""
        self.put("#problem", unsaved or snapshot.camera.complaint or " ".join(teaching.problems(step)))
        if step.verdict and step.verdict.passed and not (step.not_saved or self._leaving):
            self._leaving = True
            self.query_one(KeyBar).show([self.GO_ON, QUIT])

    def _offer_cameras(self) -> None:
        snapshot = self.port.snapshot
        unchosen = snapshot.settings.camera is None and not is_phone(snapshot.camera.name)
        if snapshot.camera.name is None or (unchosen and len(snapshot.listings.cameras) > 1):
            self.action_camera()


def _progress(step: WizardStep, now: int) -> Text:
    return Text("  ").join(
        Text(f"{'✓' if place < now else '▸' if place == now else '·'} {stage}", "bold" if place == now else "dim")
        for place, stage in enumerate([*map(name, step.faces), _("free throws")])
    )
