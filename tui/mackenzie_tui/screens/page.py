"""What all screens but the play screen share: a title, a body, a line for errors, and keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import Screen

from mackenzie_table.language import _
from mackenzie_table.session import REFUSALS, Session
from mackenzie_table.words.trouble import explain
from mackenzie_tui.actions import BACK, QUIT, Action, bindings
from mackenzie_tui.widgets.keys import Keys
from mackenzie_tui.widgets.words import Words


class Page(Screen[None]):
    HEADING: ClassVar[str]
    KEYS: ClassVar[tuple[Action, ...]] = ()
    BINDINGS = bindings(BACK)
    ONLY_TEXT = False
    """The body itself takes the focus then, so that the arrow keys scroll it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner = session, session.runner

    def compose(self) -> ComposeResult:
        yield Words(f"MacKenzie · {_(self.HEADING)}", id="title")
        with VerticalScroll(id="body", can_focus=self.ONLY_TEXT):
            yield from self.body()
        yield Words(id="problem")
        yield Keys(*self.KEYS, *([] if any(key.key == BACK.key for key in self.KEYS) else [BACK]), QUIT)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def action_back(self) -> None:
        self.dismiss()

    def put(self, selector: str, text: str | Text) -> None:
        self.query_one(selector, Words).put(text)

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        self.put("#problem", "")
        try:
            yield
        except REFUSALS as error:
            self.put("#problem", explain(error))
