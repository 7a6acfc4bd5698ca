"""Everything that has no room in the key bar."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from mackenzie_table.running.actions import ACTIONS, allowed_actions
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import Key, bindings, shown_key
from mackenzie_tui.screens.side import SideScreen


class MenuScreen(SideScreen):
    HEADING = N_("More")
    BINDINGS = bindings(*(Key(each.key, f"choose('{each.key}')", each.label) for each in ACTIONS if not each.prominent))

    def body(self) -> ComposeResult:
        actions = [each for each in allowed_actions(self.port.snapshot) if not each.prominent]
        labels = {each.key: Text.assemble((f"{shown_key(each.key):3} ", "bold"), _(each.label)) for each in actions}
        yield OptionList(*(Option(label, key) for key, label in labels.items()), compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(str(event.option_id))

    def action_choose(self, key: str) -> None:
        action = next(each for each in ACTIONS if each.key == key)
        if self.on_top and action.is_allowed(self.port.snapshot):
            self.close()
            self.perform(action)
