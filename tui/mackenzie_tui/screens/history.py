"""Past results."""

from textual.app import ComposeResult

from mackenzie_table.running.commands import ListRequest
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import history
from mackenzie_table.telling.language import N_
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.words import Words


class HistoryScreen(SideScreen):
    HEADING = N_("Past results")
    ONLY_TEXT = True

    def body(self) -> ComposeResult:
        yield Words(id="results")

    def on_mount(self) -> None:
        self.request(ListRequest.RESULTS)

    def follow(self, snapshot: Snapshot) -> None:
        past = snapshot.listings.results
        plot = ["", *history.plot(past, self.app.size.width - 6), ""] if past else []
        self.put("#results", "\n".join([history.summary(past), *plot, *map(history.describe, reversed(past))]))
