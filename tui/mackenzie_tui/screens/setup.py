"""The checklist before a game."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mackenzie_table.language import N_, _
from mackenzie_table.words import status
from mackenzie_tui.actions import Action, bindings
from mackenzie_tui.screens.page import Page
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.tick import Tick
from mackenzie_tui.widgets.words import Words


class SetupScreen(Page):
    HEADING = N_("Set-up")
    KEYS = (
        Action("enter", "go_on", N_("Go on")),
        Action("1", "toggle_box('reclaim')", N_("Reclaim")),
        Action("2", "toggle_box('dice_only')", N_("Dice only")),
        Action("d", "calibrate", N_("Calibrate")),
        Action("question_mark", "help", N_("Help")),
    )
    BINDINGS = bindings(*KEYS, priority=True)

    @property
    def _offers_wizard(self) -> bool:
        source = self.runner.source
        return (
            source is not None and source.live and not (self.session.calibrated or self.session.settings.wizard_offered)
        )

    def body(self) -> ComposeResult:
        game = self.session.game
        with Horizontal(classes="beside"):
            with Vertical(classes="text"):
                for number, line in enumerate(status.checklist(self.runner.source is not None), 1):
                    yield Words(f"{number}. {line}", classes="item")
            yield Preview(self.runner)
        yield Tick(
            _("Reclaim (optional rule): he takes back his dice from your stock"), game.rules.reclaim, id="reclaim"
        )
        yield Tick(_("Dice only: you handle his cards, and nothing is asked"), game.dice_only, id="dice_only")
        yield Words(id="prompt")
        yield Words(id="remarks")

    def on_mount(self) -> None:
        self.set_interval(0.5, self._show)

    def on_screen_resume(self) -> None:
        self.runner.hold()
        self._show()

    def _show(self) -> None:
        self.put("#problem", self.runner.table.lookout.news or "")
        self.put("#remarks", "\n".join(self.session.remarks()))
        offer = _("Enter calibrates for your dice, in about a minute. Esc plays without that.")
        self.put("#prompt", offer if self._offers_wizard else _("Press Enter to start."))

    def action_toggle_box(self, name: str) -> None:
        self.query_one(f"#{name}", Tick).toggle()

    def action_calibrate(self) -> None:
        from mackenzie_tui.screens.wizard import WizardScreen

        self.session.remember(wizard_offered=True)
        self.app.push_screen(WizardScreen(self.session))

    def action_help(self) -> None:
        from mackenzie_tui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self.session))

    def action_go_on(self) -> None:
        self.action_calibrate() if self._offers_wizard else self._start()

    def action_back(self) -> None:
        """Back to the game that is going on, if there is one."""
        if self.session.begun:
            self.runner.divert(None)
            self.dismiss()
        else:
            self._start()

    def _start(self) -> None:
        reclaim, dice_only = (self.query_one(f"#{name}", Tick).value for name in ("reclaim", "dice_only"))
        game, settings = self.session.game, self.session.settings
        changes: dict[str, object] = {"wizard_offered": True} if self._offers_wizard else {}
        if reclaim != game.rules.reclaim:
            changes["rules"] = replace(settings.rules, reclaim=reclaim)
        if dice_only != game.dice_only:
            changes["dice_only"] = dice_only
        if changes:
            self.session.remember(**changes)
        self.session.new_game(replace(game.rules, reclaim=reclaim), dice_only)
        self.runner.divert(None)
        self.dismiss()
