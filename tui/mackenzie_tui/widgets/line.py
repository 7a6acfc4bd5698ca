"""A line to type in."""

from textual.widgets import Input

from mackenzie_table.conversation.typed import MAX_LINE


class Line(Input):
    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, id=id, compact=True, max_length=MAX_LINE, select_on_focus=False)
        self.cursor_blink = False  # Blinking would redraw the screen all evening.
