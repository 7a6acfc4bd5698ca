"""The one table of the play screen's keys. The key bar, the menu and the help are made from it."""

from dataclasses import dataclass

from textual.binding import Binding, BindingType

from mackenzie_table.language import N_


@dataclass(frozen=True)
class Action:
    key: str
    name: str
    label: str
    in_bar: bool = True

    @property
    def shown_key(self) -> str:
        return {"question_mark": "?", "escape": "Esc", "delete": "Del"}.get(self.key, self.key.title())


# No card's notation starts with one of these letters, so they work in an empty answer line too. R is off then.
PLAY = (
    Action("l", "lost", N_("I took that tribe")),
    Action("t", "type_roll", N_("Type roll")),
    Action("r", "roll", N_("Roll for him")),
    Action("c", "correct", N_("Correct die")),
    Action("u", "undo", N_("Undo")),
    Action("x", "match", N_("Match table")),
    Action("e", "end", N_("End")),
    Action("o", "menu", N_("More")),
    Action("question_mark", "help", N_("Help")),
    Action("v", "large_view", N_("Large view on or off"), False),
    Action("a", "repeat", N_("Say it again"), False),
    Action("s", "mute", N_("Speech on or off"), False),
    Action("i", "relight", N_("Relight: adapt to new light"), False),
    Action("d", "calibrate", N_("Calibrate: teach your dice"), False),
    Action("p", "profiles", N_("Profiles"), False),
    Action("f2", "book", N_("Card book"), False),
    Action("f3", "areas", N_("Mark the table's areas"), False),
    Action("f4", "history", N_("Past results"), False),
    Action("f5", "settings", N_("Settings"), False),
    Action("f6", "new_game", N_("New game"), False),
)
QUIT = Action("ctrl+q", "app.quit", N_("Quit"))
BACK = Action("escape", "back", N_("Back"))


def bindings(*actions: Action, priority: bool = False) -> list[BindingType]:
    """Caps Lock must not turn a key off."""
    return [
        Binding(f"{each.key},{each.key.upper()}" if len(each.key) == 1 else each.key, each.name, priority=priority)
        for each in actions
    ]
