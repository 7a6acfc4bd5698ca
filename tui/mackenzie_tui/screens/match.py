"""Makes the program match the table."""

from functools import reduce

from textual.app import ComposeResult

from mackenzie_table.conversation.forms import Form
from mackenzie_table.conversation.matching import typed_form
from mackenzie_table.game.state import apply
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import N_
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.form import FormScreen
from mackenzie_tui.widgets.standing import StandingPanel


class MatchScreen(FormScreen):
    HEADING = N_("Match the table")
    KEYS = (Key("enter", "save", N_("Save")), Key("tab", "app.focus_next", N_("Next line")))
    BINDINGS = bindings(KEYS[0], priority=True)
    TYPING_REPLACES = False

    def make_form(self, snapshot: Snapshot) -> Form:
        self._asked = snapshot.conversation
        return typed_form(snapshot.game)

    def body(self) -> ComposeResult:
        yield from super().body()
        yield StandingPanel()

    def on_input_changed(self) -> None:
        with self.refusals_shown():
            for panel in self.query(StandingPanel) if self.ready.is_set() else ():
                panel.show(reduce(apply, self.command().entries, self._asked.game))

    def action_save(self) -> None:
        with self.refusals_shown():
            self.request(self.command(), self.close, self._asked.number)
