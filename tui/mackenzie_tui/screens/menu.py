"""Everything that has no room in the key bar."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from mackenzie_table.language import N_, _
from mackenzie_tui.actions import PLAY, Action, bindings
from mackenzie_tui.screens.page import Page
from mackenzie_tui.screens.play import PlayScreen


class MenuScreen(Page):
    HEADING = N_("More")
    BINDINGS = bindings(*(Action(each.key, f"choose('{each.name}')", each.label) for each in PLAY if not each.in_bar))

    @property
    def _play(self) -> PlayScreen:
        return next(screen for screen in self.app.screen_stack if isinstance(screen, PlayScreen))

    def body(self) -> ComposeResult:
        usable = [each for each in self._play.usable_actions() if not each.in_bar]
        yield OptionList(
            *(Option(Text.assemble((f"{each.shown_key:3} ", "bold"), _(each.label)), each.name) for each in usable),
            compact=True,
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(str(event.option_id))

    def action_choose(self, action: str) -> None:
        play = self._play
        if play.check_action("do", (action,)):
            self.dismiss()
            play.action_do(action)
