"""Whether he listens, what he heard, and what can be said."""

from rich.text import Text

from mackenzie_table.game.hearing import Hearing
from mackenzie_table.telling import hearing as telling
from mackenzie_tui.widgets.words import Words


class EarLine(Words):
    def show(self, hearing: Hearing) -> None:
        state = telling.state(hearing)
        if not state:
            self.put("")
            return
        sign = Text(f"● {state}", "bold green") if hearing.listens else Text(f"○ {state}", "dim")
        heard = Text(telling.last_heard(hearing), "bold reverse" if hearing.unsure or hearing.asks_result else "bold")
        first = Text("  ").join(part for part in (sign, heard) if part)
        self.put(Text("\n").join(line for line in (first, Text(telling.can_be_said(hearing), "dim")) if line))
