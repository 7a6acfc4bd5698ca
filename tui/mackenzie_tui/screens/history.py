"""Past results."""

from textual.app import ComposeResult

from mackenzie_table import results
from mackenzie_table.language import N_
from mackenzie_tui.screens.page import Page
from mackenzie_tui.widgets.words import Words


class HistoryScreen(Page):
    HEADING = N_("Past results")
    ONLY_TEXT = True

    def body(self) -> ComposeResult:
        yield Words(id="results")

    def on_mount(self) -> None:
        with self.refusals_shown():
            past = results.load()
            plot = ["", *results.plot(past, self.app.size.width - 6), ""] if past else []
            self.put("#results", "\n".join([results.summary(past), *plot, *map(results.describe, reversed(past))]))
