"""Whether he listens, what he heard, and what can be said."""

from rich.text import Text

from mackenzie_table.running.port import Hearing
from mackenzie_tui.widgets.words import Words


class ListeningLine(Words):
    def show(self, hearing: Hearing) -> None:
        state = hearing.state()
        sign = Text(f"● {state}", "bold green") if hearing.listens else Text(f"○ {state}", "dim")
        first = Text("  ").join(part for part in (sign, Text(hearing.last_heard(), "bold")) if part)
        self.put(Text("\n").join(line for line in (first, Text(hearing.can_be_said(), "dim")) if line) if state else "")
