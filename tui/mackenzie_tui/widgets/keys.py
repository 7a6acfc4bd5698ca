"""The keys that work now. Unlike a footer it wraps, so that none is cut off at 80 columns."""

from collections.abc import Iterable

from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from mackenzie_table.language import _
from mackenzie_tui.actions import Action


class Keys(Static):
    def __init__(self, *actions: Action) -> None:
        super().__init__()
        self._actions = actions

    def on_mount(self) -> None:
        self.show(self._actions)

    def on_resize(self) -> None:
        self.show(self._actions)

    def show(self, actions: Iterable[Action]) -> None:
        self._actions, lines = tuple(actions), [Content()]
        for action in self._actions:
            target = action.name if "." in action.name else f"screen.{action.name}"
            key = Content.assemble((action.shown_key, "bold $accent"), f" {_(action.label)}").stylize(
                Style.from_meta({"@click": target})
            )
            if lines[-1].cell_length + key.cell_length > (self.size.width or 78):
                lines.append(Content())
            lines[-1] += key + "  "
        self.auto_links = False
        self.update(Content("\n").join(line.rstrip() for line in lines))
