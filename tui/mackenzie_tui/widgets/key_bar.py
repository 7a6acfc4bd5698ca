"""The keys that work now. Unlike a footer it wraps, so that none is cut off at 80 columns."""

from collections.abc import Iterable

from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from mackenzie_table.telling.language import _
from mackenzie_tui.keys import Key


class KeyBar(Static):
    def __init__(self, *keys: Key) -> None:
        super().__init__()
        self._keys = keys

    def on_mount(self) -> None:
        self.show(self._keys)

    def on_resize(self) -> None:
        self.show(self._keys)

    def show(self, keys: Iterable[Key]) -> None:
        self._keys = tuple(keys)
        lines = [Content()]
        for key in self._keys:
            target = key.action if key.action.startswith("app.") else f"screen.{key.action}"
            label = Content.assemble((key.shown, "bold $accent"), f" {_(key.label)}")
            if lines[-1].cell_length + label.cell_length > (self.size.width or 78):
                lines.append(Content())
            lines[-1] += label.stylize(Style.from_meta({"@click": target})) + "  "
        self.auto_links = False
        self.update(Content("\n").join(line.rstrip() for line in lines))
