"""A line to type in."""

from textual import events
from textual.message import Message
from textual.widgets import Input

from mackenzie_table.commands import MAX_LINE


class Line(Input):
    """While it is empty, the characters in `shortcuts` are not typed but reported."""

    class Shortcut(Message):
        def __init__(self, character: str) -> None:
            super().__init__()
            self.character = character

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, id=id, compact=True, max_length=MAX_LINE, select_on_focus=False)
        self.shortcuts = ""
        self.cursor_blink = False  # Blinking would redraw the screen all evening.

    def on_key(self, event: events.Key) -> None:
        if event.character and not self.value and event.character.lower() in self.shortcuts:
            event.prevent_default()
            event.stop()
            self.post_message(self.Shortcut(event.character.lower()))
