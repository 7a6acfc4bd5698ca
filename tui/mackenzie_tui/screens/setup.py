"""The checklist before a game."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mackenzie_table.conversation.forms import Form
from mackenzie_table.conversation.replies import NewGame
from mackenzie_table.conversation.settings import set_up_form
from mackenzie_table.running.commands import CameraMode
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import sentences, status
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.form import FormScreen
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.listening_line import ListeningLine
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.tick_box import TickBox
from mackenzie_tui.widgets.words import Words


class SetupScreen(FormScreen):
    HEADING = N_("Set-up")
    CAMERA = CameraMode.HOLD
    KEYS = (
        Key("enter", "start", N_("Go on")),
        Key("1", "toggle_box('reclaim')", N_("Reclaim")),
        Key("2", "toggle_box('dice_only')", N_("Dice only")),
        Key("p", "phone", N_("Use my phone")),
        Key("m", "open('listening')", N_("Talk with him")),
        Key("d", "open('calibrate')", N_("Calibrate")),
        Key("?", "open('help')", N_("Help")),
    )
    BINDINGS = bindings(*KEYS, priority=True)

    def make_form(self, snapshot: Snapshot) -> Form:
        return set_up_form(snapshot.settings, snapshot.begun)

    def body(self) -> ComposeResult:
        with Horizontal(classes="beside"):
            with Vertical(classes="text"):
                for number, line in enumerate(status.checklist(self.port.snapshot.camera.name is not None), 1):
                    yield Words(f"{number}. {line}", classes="item")
            yield Preview(self.port)
        yield from super().body()
        yield Words(id="prompt")
        yield Words(id="remarks")
        yield ListeningLine()

    def follow(self, snapshot: Snapshot) -> None:
        self.put("#problem", snapshot.camera.complaint)
        talking = [] if snapshot.hearing.microphone else [_("Press M to answer him aloud, and play without keys.")]
        self.put("#remarks", "\n".join([*map(sentences.of_note, snapshot.advice), *talking]))
        self.query_one(ListeningLine).show(snapshot.hearing)
        replaces = _("Press Enter to start a new game in place of the one that is going on. Esc goes back to it.")
        start = replaces if snapshot.begun and not snapshot.game.ended else _("Press Enter to start.")
        self.put("#prompt", start)
        super().follow(snapshot)

    def on_checkbox_changed(self) -> None:
        if not self.port.snapshot.begun:
            self.port.send(self.command())

    def action_toggle_box(self, name: str) -> None:
        self.query_one(f"#{name}", TickBox).toggle()

    def action_phone(self) -> None:
        from mackenzie_tui.screens.qr_code import PhoneScreen

        self.open(PhoneScreen(self.port, as_camera=True))

    def action_back(self) -> None:
        """Back to the game that is going on, if there is one."""
        if self.port.snapshot.begun:
            self.close()
        else:
            self.action_start()

    def action_start(self) -> None:
        self.port.send(NewGame(self.command().changes))
        while isinstance(self.app.screen, SideScreen):  # Also the last game's score.
            self.app.pop_screen()
