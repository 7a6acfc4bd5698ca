"""Text that is never read as markup, and takes no room when there is none."""

from rich.text import Text
from textual.widgets import Static


class Words(Static):
    def __init__(self, text: str | Text = "", id: str | None = None, classes: str | None = None) -> None:
        super().__init__(text, markup=False, id=id, classes=classes)

    def put(self, text: str | Text) -> None:
        if self.content != text:
            self.update(text)
        self.display = bool(text)
