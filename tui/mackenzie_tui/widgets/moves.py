"""The moves to make now, and below them the earlier turns."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from mackenzie_table.game.state import Played
from mackenzie_table.telling.language import _
from mackenzie_table.telling.moves import instructions
from mackenzie_table.telling.names import dice_names

_EARLIER_TURNS = 40


class Moves(VerticalScroll, can_focus=False):
    _moves: Sequence[str] = ()

    def compose(self) -> ComposeResult:
        yield Static(id="now")
        yield Static(id="earlier")

    def show(self, moves: list[str], played: Played | None, spacious: bool) -> None:
        """`played` is the latest of the earlier turns."""
        numbered = Table.grid(padding=(int(spacious), 1))
        for number, move in enumerate(moves, 1):
            numbered.add_row(Text(f"{number}."), Text(move))
        self.query_one("#now", Static).update(numbered)
        lines: list[Text] = []
        while played and len(lines) < _EARLIER_TURNS:
            title = _("Turn {number}: {dice}", number=played.before.turns + 1, dice=dice_names(played.roll.dice))
            lines.append(
                Text.assemble((title, "underline"), "\n", " ".join(instructions(played.steps, played.before.rules)))
            )
            played = played.before.last
        self.query_one("#earlier", Static).update(Text("\n").join(lines))
        goes_on, self._moves = (
            0 < len(self._moves) < len(moves) and moves[: len(self._moves)] == self._moves,
            list(moves),
        )
        self.call_after_refresh(self._fit, goes_on)

    def _fit(self, goes_on: bool) -> None:
        """Says so on the frame if some moves are scrolled out of sight."""
        hidden = self.query_one("#now").size.height - self.scrollable_content_region.height
        self.border_subtitle = _("↑↓ more moves") if hidden > 0 else ""
        self.scroll_to(y=max(hidden, 0) * goes_on, animate=False)
