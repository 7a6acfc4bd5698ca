"""The keys, the notation and the rules."""

from rich.text import Text
from textual.app import ComposeResult

from mackenzie_table.running.actions import ACTIONS
from mackenzie_table.telling import help
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import Key, shown_key
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.words import Words

_TYPING = (
    N_("A discovery is its routes, points, species and tepees: RRRM/MM 3 bird t1. A tribe is friendly t2 or wary t3."),
    N_("A letter that could begin a word counts as a key once it stands alone, or with Enter."),
)


class HelpScreen(SideScreen):
    HEADING = N_("Help and rules")
    ONLY_TEXT = True
    KEYS = (Key("↑↓", "scroll_body", N_("Scroll")),)

    def body(self) -> ComposeResult:
        keys = Text("\n").join(Text.assemble((f"{shown_key(each.key):7}", "bold"), _(each.label)) for each in ACTIONS)
        sections = [
            (heading, Text("\n".join(f"• {line}" for line in lines))) for heading, lines in help.sections().items()
        ]
        sections.insert(2, (_("Keys"), Text("\n").join([keys, *(Text(_(line)) for line in _TYPING)])))
        for heading, lines in sections:
            yield Words(heading, classes="heading")
            yield Words(lines, classes="item")

    def action_scroll_body(self) -> None:
        self.query_one("#body").scroll_page_down()
