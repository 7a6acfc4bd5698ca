"""Lists, chooses, adds and removes profiles."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from mackenzie_table.running.commands import CheckProfileName, ListRequest, RemoveProfile, UseProfile
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.screens.wizard import WizardScreen
from mackenzie_tui.widgets.labelled import Labelled
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.words import Words


class ProfilesScreen(SideScreen):
    HEADING = N_("Profiles")
    KEYS = (
        Key("enter", "app.simulate_key('enter')", N_("Use")),
        Key("delete", "remove", N_("Remove")),
        Key("tab", "app.focus_next", N_("Next line")),
    )
    BINDINGS = bindings(KEYS[1])

    def body(self) -> ComposeResult:
        self._shown: object = None
        yield Words(
            _("A profile holds your dice as one camera sees them. A star marks the one in use."), classes="item"
        )
        yield OptionList(compact=True)
        yield Labelled(_("New profile"), Line(placeholder=_("its name, then Enter to calibrate")))

    def on_screen_resume(self) -> None:
        self.port.send(ListRequest.PROFILES)

    def follow(self, snapshot: Snapshot) -> None:
        names, in_use = snapshot.listings.profiles, snapshot.profile
        if (names, in_use) != self._shown:
            self._shown = names, in_use
            listing = self.query_one(OptionList).clear_options()
            listing.add_options(Option(Text(f"{'*' if name == in_use else ' '} {name}"), name) for name in names)
            listing.highlighted = 0 if names else None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.request(UseProfile(str(event.option_id)))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        def calibrate() -> None:
            event.input.clear()
            self.open(WizardScreen(self.port, event.value))

        self.request(CheckProfileName(event.value), calibrate)

    def action_remove(self) -> None:
        if option := self.query_one(OptionList).highlighted_option:
            self.request(RemoveProfile(str(option.id)))
