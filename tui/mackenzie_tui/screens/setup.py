"""The checklist before a game."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mackenzie_table.running.port import CameraMode, ChangeSettings, NewGame, Snapshot
from mackenzie_table.telling import sentences, status
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.base import screen_named
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.ear import EarLine
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.switch import Switch
from mackenzie_tui.widgets.words import Words


class SetupScreen(SideScreen):
    HEADING = N_("Set-up")
    CAMERA = CameraMode.HOLD
    KEYS = (
        Key("enter", "go_on", N_("Go on")),
        Key("1", "toggle_box('reclaim')", N_("Reclaim")),
        Key("2", "toggle_box('dice_only')", N_("Dice only")),
        Key("p", "phone", N_("Use my phone")),
        Key("m", "listening", N_("Talk with him")),
        Key("d", "calibrate", N_("Calibrate")),
        Key("?", "help", N_("Help")),
    )
    BINDINGS = bindings(*KEYS, priority=True)

    @property
    def _offers_wizard(self) -> bool:
        snapshot = self.port.snapshot
        return snapshot.camera.live and not (snapshot.calibrated or snapshot.settings.wizard_offered)

    def body(self) -> ComposeResult:
        game = self.port.snapshot.game
        with Horizontal(classes="beside"):
            with Vertical(classes="text"):
                for number, line in enumerate(status.checklist(self.port.snapshot.camera.name is not None), 1):
                    yield Words(f"{number}. {line}", classes="item")
            yield Preview(self.port)
        yield Switch(
            _("Reclaim (optional rule): he takes back his dice from your stock"), game.rules.reclaim, id="reclaim"
        )
        yield Switch(_("Dice only: you handle his cards, and nothing is asked"), game.dice_only, id="dice_only")
        yield Words(id="prompt")
        yield Words(id="remarks")
        yield EarLine()

    def follow(self, snapshot: Snapshot) -> None:
        self.put("#problem", snapshot.camera.complaint)
        talking = [] if snapshot.hearing.microphone else [_("Press M to answer him aloud, and play without keys.")]
        self.put("#remarks", "\n".join([*map(sentences.of_note, snapshot.advice), *talking]))
        self.query_one(EarLine).show(snapshot.hearing)
        offer = _("Enter calibrates for your dice, in about a minute. Esc plays without that.")
        replaces = _("Press Enter to start a new game in place of the one that is going on. Esc goes back to it.")
        start = replaces if snapshot.begun and not snapshot.game.ended else _("Press Enter to start.")
        self.put("#prompt", offer if self._offers_wizard else start)

    def action_toggle_box(self, name: str) -> None:
        self.query_one(f"#{name}", Switch).toggle()

    def action_calibrate(self) -> None:
        from mackenzie_tui.screens.wizard import WizardScreen

        self.port.send(ChangeSettings({"wizard_offered": True}))
        self.open(WizardScreen(self.port))

    def action_phone(self) -> None:
        from mackenzie_tui.screens.phone import PhoneScreen

        self.open(PhoneScreen(self.port, as_camera=True))

    def action_listening(self) -> None:
        self.open(screen_named("listening.ListeningScreen", self.port))

    def action_help(self) -> None:
        from mackenzie_tui.screens.help import HelpScreen

        self.open(HelpScreen(self.port))

    def action_go_on(self) -> None:
        self.action_calibrate() if self._offers_wizard else self.start()

    def action_back(self) -> None:
        """Back to the game that is going on, if there is one."""
        if self.port.snapshot.begun:
            self.close()
        else:
            self.start()

    def start(self) -> None:
        reclaim, dice_only = (self.query_one(f"#{name}", Switch).value for name in ("reclaim", "dice_only"))
        if self._offers_wizard:
            self.port.send(ChangeSettings({"wizard_offered": True}))
        self.port.send(NewGame(replace(self.port.snapshot.game.rules, reclaim=reclaim), dice_only))
        while isinstance(self.app.screen, SideScreen):  # Also the last game's score.
            self.app.pop_screen()
