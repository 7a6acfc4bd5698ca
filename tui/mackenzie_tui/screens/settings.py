"""The settings. They are remembered, and the rules also apply to the game that is going on."""

from mackenzie_table.conversation.forms import Form
from mackenzie_table.conversation.settings import settings_form
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import N_
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.form import FormScreen


class SettingsScreen(FormScreen):
    HEADING = N_("Settings")
    KEYS = (
        Key("escape", "save", N_("Save and go back")),
        Key("tab", "app.focus_next", N_("Next line")),
        Key("space", "app.simulate_key('space')", N_("Switch")),
    )
    BINDINGS = bindings(KEYS[0])

    def make_form(self, snapshot: Snapshot) -> Form:
        return settings_form(snapshot.settings)
