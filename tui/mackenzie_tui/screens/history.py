"""The record of past games, and one of them turn by turn."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList

from mackenzie_table.game.records import Result
from mackenzie_table.running.commands import ListRequest, OpenResult
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import history, plain_text
from mackenzie_table.telling.language import N_
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.words import Words

_MARGINS = 6


class HistoryScreen(SideScreen):
    HEADING = N_("Past results")
    KEYS = (Key("enter", "app.simulate_key('enter')", N_("Open the game")), Key("pagedown", "page(1)", N_("Scroll")))
    BINDINGS = bindings(KEYS[1], Key("pageup", "page(-1)", ""), priority=True)
    _listed: tuple[Result, ...] = ()

    def body(self) -> ComposeResult:
        self._listed = ()
        yield OptionList(compact=True)
        yield Words(id="results")

    def on_mount(self) -> None:
        self.request(ListRequest.RESULTS)

    def follow(self, snapshot: Snapshot) -> None:
        past, games = snapshot.listings.results, self.query_one(OptionList)
        self.put("#results", "\n".join(plain_text.lines(history.overview(past), self.app.size.width - _MARGINS)))
        if past[::-1] != self._listed:
            self._listed = past[::-1]
            games.set_options(Text(history.describe(each)) for each in self._listed).highlighted = 0

    def action_page(self, direction: int) -> None:
        body = self.query_one("#body")
        body.scroll_relative(y=direction * (body.size.height - 1), animate=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.request(OpenResult(self._listed[event.option_index]), lambda: self.open(PastGameScreen(self.port)))


class PastGameScreen(SideScreen):
    HEADING = N_("A past game")
    ONLY_TEXT = True
    KEYS = (Key("↑↓", "app.simulate_key('pagedown')", N_("Scroll")),)

    def body(self) -> ComposeResult:
        opened = self.port.snapshot.listings.past_game
        blocks = history.one_game(opened) if opened else []
        yield Words("\n".join(plain_text.lines(blocks, self.app.size.width - _MARGINS)))
