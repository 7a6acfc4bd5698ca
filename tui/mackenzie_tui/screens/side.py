"""What all screens but the play screen share: a title, a body, a line for errors, and keys."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widget import Widget

from mackenzie_engine.errors import RuleError
from mackenzie_table.conversation.events import Event
from mackenzie_table.game.events import Refusal
from mackenzie_table.game.refusals import NotNowError
from mackenzie_table.running.commands import Command
from mackenzie_table.telling import sentences
from mackenzie_table.telling.language import _
from mackenzie_tui.keys import BACK, QUIT, Key, bindings
from mackenzie_tui.screens.base import PortScreen
from mackenzie_tui.widgets.key_bar import KeyBar
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.words import Words


class Replied(Message, bubble=False):
    def __init__(self, events: list[Event], then: Callable[[], object]) -> None:
        super().__init__()
        self.events = events
        self.then = then


class SideScreen(PortScreen):
    HEADING: ClassVar[str]
    KEYS: ClassVar[tuple[Key, ...]] = ()
    BINDINGS = bindings(BACK)
    ONLY_TEXT = False
    """The body itself takes the focus then, so that the arrow keys scroll it."""
    TYPING_REPLACES = False
    """What stands in a line is selected when the player comes to it."""
    _awaits_reply = False

    def compose(self) -> ComposeResult:
        yield Words(f"MacKenzie · {_(self.HEADING)}", id="title")
        with VerticalScroll(id="body", can_focus=self.ONLY_TEXT):
            yield from self.body()
        yield Words(id="problem")
        yield KeyBar(*self.KEYS, *([] if any(key.key == BACK.key for key in self.KEYS) else [BACK]), QUIT)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def rebuild(self) -> None:
        """Draws it anew, as for another language. Keys wait meanwhile, and the focus stays where it was."""

        async def recompose() -> None:
            focused = self.focused and self.focused.id
            await self.recompose()
            self.set_focus(next(iter(self.query(f"#{focused}")), None) if focused else None)
            if isinstance(self.focused, Line):
                self.focused.action_end()
            elif self.focused is None:
                self.go_to(self.focus_next())
            self.on_screen_resume()

        if self.ready.is_set():
            self.ready.clear()
            self.call_next(recompose)

    def take_key(self, event: events.Key) -> bool:
        """Typing goes straight into its line. Left to Textual, an Enter in the same burst would overtake it."""
        line = self.focused
        if event.key == "tab":
            self.go_to(self.focus_next())
        elif isinstance(line, Line) and event.is_printable and event.character:
            line.replace(event.character, *line.selection)
        elif isinstance(line, Line) and event.key == "backspace":
            line.action_delete_left()
        else:
            return False
        return True

    def go_to(self, widget: Widget | None) -> None:
        self.set_focus(widget)
        if isinstance(widget, Line) and self.TYPING_REPLACES:
            widget.select_all()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.on_top

    def action_back(self) -> None:
        self.close()

    def put(self, selector: str, text: str | Text) -> None:
        for words in self.query(selector).results(Words):
            words.put(text)

    def request(self, command: Command, then: Callable[[], object] = bool, question: int | None = None) -> None:
        """Sends a command, and shows its refusal or calls `then`. A second press while it is under way is ignored."""
        if self._awaits_reply:
            return
        self._awaits_reply = True

        def pass_on(reply: Future[list[Event]]) -> None:
            with suppress(RuntimeError):  # The app's loop has closed.
                self.post_message(Replied(reply.result(), then))

        self.port.send(command, question).add_done_callback(pass_on)

    def on_replied(self, reply: Replied) -> None:
        self._awaits_reply = False
        refusal = next((event for event in reply.events if isinstance(event, Refusal)), None)
        self.put("#problem", sentences.of_error(refusal.error) if refusal else "")
        if self.on_top and not refusal:
            reply.then()

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        self.put("#problem", "")
        try:
            yield
        except (RuleError, NotNowError) as error:
            self.put("#problem", sentences.of_error(error))
