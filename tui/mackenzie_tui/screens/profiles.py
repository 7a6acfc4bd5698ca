"""Lists, chooses, adds and removes profiles."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Input, OptionList

from mackenzie_calibration import profiles
from mackenzie_table.language import N_, _
from mackenzie_tui.actions import Action, bindings
from mackenzie_tui.screens.page import Page
from mackenzie_tui.screens.wizard import WizardScreen
from mackenzie_tui.widgets.answer import Line
from mackenzie_tui.widgets.field import Field
from mackenzie_tui.widgets.words import Words


class ProfilesScreen(Page):
    HEADING = N_("Profiles")
    KEYS = (
        Action("enter", "app.simulate_key('enter')", N_("Use")),
        Action("delete", "remove", N_("Remove")),
        Action("tab", "app.focus_next", N_("Next line")),
    )
    BINDINGS = bindings(KEYS[1])

    def body(self) -> ComposeResult:
        yield Words(
            _("A profile holds your dice as one camera sees them. A star marks the one in use."), classes="item"
        )
        yield OptionList(compact=True)
        yield Field(_("New profile"), Line(placeholder=_("its name, then Enter to calibrate")))

    def on_screen_resume(self) -> None:
        self._names, path = profiles.SHELF.names(), self.runner.memory.profile_path
        listing = self.query_one(OptionList).clear_options()
        listing.add_options(Text(f"{'*' if path and path.stem == name else ' '} {name}") for name in self._names)
        listing.highlighted = 0 if self._names else None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        with self.refusals_shown():
            self.session.use_profile(self._names[event.option_index])
            self.on_screen_resume()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        with self.refusals_shown():
            self.app.push_screen(WizardScreen(self.session, profiles.SHELF.named(event.value)))
            event.input.clear()

    def action_remove(self) -> None:
        place = self.query_one(OptionList).highlighted
        with self.refusals_shown():
            if place is not None:
                self.session.remove_profile(self._names[place])
                self.on_screen_resume()
