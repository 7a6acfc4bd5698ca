"""The player's standing during the game, where the camera does not see their cards."""

from mackenzie_table.conversation.forms import Form
from mackenzie_table.conversation.totals_form import so_far_form
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import N_
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.form import FormScreen


class SoFarScreen(FormScreen):
    HEADING = N_("Enter my score so far")
    KEYS = (Key("enter", "next", N_("Next")), Key("tab", "app.focus_next", N_("Next line")))
    BINDINGS = bindings(KEYS[0], priority=True)

    def make_form(self, snapshot: Snapshot) -> Form:
        return so_far_form(snapshot.game)

    def action_next(self) -> None:
        if not self.go_to_next_line():
            self.action_save()
