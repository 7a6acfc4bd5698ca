"""The keys, the notation and the rules."""

from rich.text import Text
from textual.app import ComposeResult

from mackenzie_table.running.actions import ACTIONS
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import Key, shown_key
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.words import Words

_SECTIONS = {
    N_("Playing"): (
        N_(
            "Play your own turn as usual. Then throw his red, blue and grey die into the tray, "
            "and do what the list says."
        ),
        N_(
            "When he takes a card, type it once while the camera sees it. From then on, "
            "laying it in the tray is enough."
        ),
        N_(
            "A discovery is its routes, points, species and tepees: RRRM/MM 3 bird t1. "
            "A tribe is friendly t2 or wary t3."
        ),
        N_("A letter that could begin a word counts as a key once it stands alone, or with Enter."),
        N_("The footprints bank takes spent footprints and horseshoes. The journal bank takes journals and natives."),
    ),
    N_("The variant says"): (
        N_("He takes the discovery with the shortest path, then the rarest animal, then most points."),
        N_(
            "He rolls one die of each colour from his pool. With none left there, he takes from the fuller bank, "
            "or from you."
        ),
        N_("A journal returns to his pool, with one die of its colour from the fuller bank."),
        N_(
            "A native goes on the tribe with his die, else a friendly one, else a wary one, most tepees first. "
            "A full tribe is his."
        ),
        N_(
            "Footprints go on rivers and horseshoes on mountains. A full route wins the card, "
            "and dice in hand may go on the next."
        ),
        N_(
            "Reclaim is optional: if your stock has his red or blue die's colour and face, "
            "he gets all of that colour from you."
        ),
    ),
    N_("From the base game: check these against your box"): (
        N_("A friendly tribe has one space, a wary one two. Rarity runs fish, bird, mammal."),
        N_("Sets of 1, 2, 3 or 4 species score 3, 8, 15 or 24. Most tepees score 12, second 6, and a tie 9 each."),
        N_("When one side cannot start a new discovery, the other has one more turn."),
    ),
    N_("Our readings, where the variant is silent"): (
        N_(
            "The fuller bank has more dice, counted afresh for each die. "
            "On a tie it is the one with the wanted colour, else the footprints bank."
        ),
        N_("He acts in the order reclaim, journals, natives, exploring, and red before blue before grey."),
        N_("He fills the shorter route first. A die that fits nowhere is spent. He never rests."),
        N_(
            "If you take the tribe with his die, the die goes to the journal bank. "
            "Your grey die for a tribe comes from his pool."
        ),
    ),
}


class HelpScreen(SideScreen):
    HEADING = N_("Help and rules")
    ONLY_TEXT = True
    KEYS = (Key("↑↓", "scroll_body", N_("Scroll")),)

    def body(self) -> ComposeResult:
        keys = Text("\n").join(Text.assemble((f"{shown_key(each.key):7}", "bold"), _(each.label)) for each in ACTIONS)
        for place, (heading, lines) in enumerate(_SECTIONS.items()):
            yield Words(_(heading), classes="heading")
            yield Words("\n".join(f"• {_(line)}" for line in lines), classes="item")
            if place == 0:
                yield Words(_("Keys"), classes="heading")
                yield Words(keys, classes="item")

    def action_scroll_body(self) -> None:
        self.query_one("#body").scroll_page_down()
