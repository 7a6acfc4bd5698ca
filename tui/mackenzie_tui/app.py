"""The app: which screen comes first, and how events from other threads reach the screens."""

from contextlib import suppress
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message

from mackenzie_table.events import Event
from mackenzie_table.session import Session
from mackenzie_tui.screens.play import PlayScreen
from mackenzie_tui.screens.setup import SetupScreen


class Told(Message):
    def __init__(self, events: list[Event]) -> None:
        super().__init__()
        self.events = events


class Warned(Message):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class MacKenzieApp(App[None]):
    TITLE = "MacKenzie"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "quit", priority=True)]

    def __init__(self, session: Session, start: str = "play") -> None:
        """`start` is `play`, `demo` or `calibrate`."""
        super().__init__()
        self.session, self._start = session, start
        self.failure: BaseException | None = None
        self.animation_level = "none"
        self._play = PlayScreen(session)
        self._early_warnings: list[str] = []

    def on_mount(self) -> None:
        runner = self.session.runner
        runner.listener, runner.on_failure = self._pass_on, self._fail
        if self._start == "calibrate":
            from mackenzie_tui.screens.wizard import WizardScreen

            self.push_screen(WizardScreen(self.session), lambda result: self.exit())
        else:
            self.push_screen(self._play)
            if self.session.resumed or self._start == "demo":
                self.session.begin(self.session.remarks())
            else:
                self.push_screen(SetupScreen(self.session))
        for text in self._early_warnings:
            self.post_message(Warned(text))
        if not self.session.begun:
            runner.hold()
        runner.start_threads()

    def on_unmount(self) -> None:
        self.session.close()

    def warn(self, text: str) -> None:
        """From any thread, and before the app runs."""
        self.post_message(Warned(text)) if self.is_running else self._early_warnings.append(text)

    def leave(self) -> None:
        """From any thread, or from a signal."""
        with suppress(RuntimeError):
            if self._loop:
                self._loop.call_soon_threadsafe(self.exit)

    def action_help_quit(self) -> None:
        """Ctrl+C, which Textual would answer with a hint in English. All is saved, so it may as well quit."""
        self.exit()

    def on_told(self, message: Told) -> None:
        self._play.tell(message.events)

    def on_warned(self, message: Warned) -> None:
        self.notify(message.text, severity="warning", timeout=20, markup=False)

    def _pass_on(self, events: list[Event]) -> None:
        self.post_message(Told(events))

    def _fail(self, error: BaseException) -> None:
        self.failure = error
        self.leave()

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback with every local variable, a stream's password among them."""
        self.failure, self._exception = self.failure or error, error
        self._exception_event.set()
        self._close_messages_no_wait()
