"""A key as a screen offers it."""

from dataclasses import dataclass

from textual.binding import Binding, BindingType

from mackenzie_table.telling.language import N_, _


@dataclass(frozen=True)
class Key:
    key: str
    action: str
    """Textual's name for what it does."""
    label: str

    @property
    def shown(self) -> str:
        return shown_key(self.key)


QUIT = Key("ctrl+q", "app.quit", N_("Quit"))
BACK = Key("escape", "back", N_("Back"))
OPEN_HERE = Key("o", "app.open_here", N_("Open in the browser"))


def shown_key(key: str) -> str:
    names = {"escape": "Esc", "delete": _("Del"), "space": _("Space"), "ctrl": _("Ctrl"), "pagedown": _("PgDn")}
    return "+".join(names.get(part, part.title()) for part in key.split("+"))


def bindings(*keys: Key, priority: bool = False) -> list[BindingType]:
    """Textual's bindings for the keys. Letters are bound in both cases, for Caps Lock."""
    return [Binding(_spellings(each.key), each.action, priority=priority) for each in keys]


def _spellings(key: str) -> str:
    return f"{key},{key.upper()}" if len(key) == 1 and key.isalpha() else key
