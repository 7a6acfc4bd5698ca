"""A labelled line of a form."""

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static


class Labelled(Horizontal):
    def __init__(self, label: str, widget: Widget) -> None:
        super().__init__(Static(label, markup=False, classes="label"), widget)
