"""The app: which screen comes first, and how the table's news and the keys reach the screens."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message

from mackenzie_table.conversation.events import Event
from mackenzie_table.conversation.questions.table_found import TableFound
from mackenzie_table.conversation.questions.where_camera import WhereCamera
from mackenzie_table.running.commands import Begin, CameraMode, PageRequest, UseMode
from mackenzie_table.running.port import Port, Snapshot, is_phone
from mackenzie_tui.screens.base import PortScreen, screen_for
from mackenzie_tui.screens.end import EndScreen
from mackenzie_tui.screens.play import PlayScreen
from mackenzie_tui.screens.setup import SetupScreen
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.screens.welcome import WelcomeScreen

_SCREENS_OF_MODES = {CameraMode.WIZARD: "calibrate", CameraMode.MARKING: "areas", CameraMode.CARD_BOOK: "book"}


class Told(Message):
    def __init__(self, events: list[Event], snapshot: Snapshot) -> None:
        super().__init__()
        self.events = events
        self.snapshot = snapshot


class Warned(Message):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class MacKenzieApp(App[None]):
    TITLE = "MacKenzie"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "quit", priority=True), Binding("f8", "show_code")]

    def __init__(self, port: Port, skips_set_up: bool = False, page_is_known: bool = False) -> None:
        """With `page_is_known`, the page is served as it was last time, so its code is not shown unasked."""
        super().__init__()
        self.port = port
        self.failure: BaseException | None = None
        self.animation_level = "none"
        self._skips_set_up = skips_set_up or port.snapshot.resumed
        self._page_is_known = page_is_known
        self._language = port.snapshot.language
        self._game = port.snapshot.conversation.log.name if self._skips_set_up else None
        """The one that the play screen has come forward for."""
        self._play = PlayScreen(port)
        self._early_warnings: list[str] = []
        self._camera_user: PortScreen | None = None
        self._mode_asked: Future[list[Event]] | None = None
        self._soon: Callable[[Callable[[], None]], object] | None = None

    def on_mount(self) -> None:
        self._soon = asyncio.get_running_loop().call_soon_threadsafe
        self.port.subscribe(self._pass_on)
        if self.port.snapshot.calibrates_only:
            self.push_screen(screen_for("calibrate", self.port), lambda result: self.exit())
        else:
            self.push_screen(self._play)
            if self._skips_set_up:
                self.port.send(Begin(self.port.snapshot.advice))
            else:
                self.push_screen(SetupScreen(self.port))
        if isinstance(self.port.snapshot.question, WhereCamera):
            self.push_screen(WelcomeScreen(self.port))
        link, as_camera = self.port.snapshot.link, is_phone(self.port.snapshot.camera.name)
        if link and (as_camera or not (link.pages or self._page_is_known)):
            self.action_show_code(as_camera)
        for text in self._early_warnings:
            self.post_message(Warned(text))
        self._pass_on([], self.port.snapshot)

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken strictly in turn, so that each of a burst meets the screen that the one before has left."""
        asked = None
        while isinstance(event, events.Key) and not event.is_forwarded and self.screen is not asked:
            asked = self.screen
            if isinstance(asked, PortScreen):
                await asked.ready.wait()
                if asked.on_top and asked.take_key(event):
                    return
        await super().on_event(event)

    def warn(self, text: str) -> None:
        """Shows a warning. It may be called from any thread, and before the app runs."""
        self.post_message(Warned(text)) if self.is_running else self._early_warnings.append(text)

    def leave(self) -> None:
        """Quits. It may be called from any thread, or from a signal handler."""
        with suppress(RuntimeError):
            if self._soon:
                self._soon(self.exit)

    def action_show_code(self, as_camera: bool = False) -> None:
        from mackenzie_tui.screens.qr_code import PhoneScreen

        if not any(isinstance(screen, PhoneScreen) for screen in self.screen_stack):
            self.push_screen(PhoneScreen(self.port, as_camera))

    def action_open_here(self) -> None:
        """The code's screen has the address, should no browser open."""
        self.action_show_code()
        self.port.send(PageRequest.OPEN_HERE)

    def action_help_quit(self) -> None:
        """Ctrl+C, which Textual would answer with a hint in English. All is saved, so it may as well quit."""
        self.exit()

    def on_told(self, message: Told) -> None:
        if message.snapshot.closed:
            self.failure = message.snapshot.failure
            self.exit()
        if message.snapshot.closed or not self.is_running:
            return
        self._follow_game_and_language(self.port.snapshot)
        self._follow_camera_mode()
        self._play.set_class(isinstance(self.port.snapshot.question, TableFound), "-table-found")
        self._play.tell(message.events)
        if self.screen_stack and isinstance(self.screen, PortScreen) and self.screen.ready.is_set():
            self.screen.follow(self.port.snapshot)

    def _follow_game_and_language(self, snapshot: Snapshot) -> None:
        """A game may begin, and the language change, by voice or on a page."""
        if snapshot.begun and snapshot.conversation.log.name != self._game:
            self._game = snapshot.conversation.log.name
            while any(isinstance(screen, SetupScreen | EndScreen) for screen in self.screen_stack):
                self.pop_screen()
        if snapshot.language != self._language:
            self._language = snapshot.language
            for screen in self.screen_stack:
                if isinstance(screen, SideScreen):
                    screen.rebuild()

    def on_port_screen_came_forward(self) -> None:
        """The camera works for the topmost screen that has a use for it."""
        user = self._top_camera_user
        if user and user.CAMERA and user is not self._camera_user:
            self._camera_user = user
            self._mode_asked = self.port.send(UseMode(user.CAMERA, user.profile))

    @property
    def _top_camera_user(self) -> PortScreen | None:
        screens = reversed(self.screen_stack)
        return next((screen for screen in screens if isinstance(screen, PortScreen) and screen.CAMERA), None)

    def _follow_camera_mode(self) -> None:
        """When a page has put the camera to another use, the screen for that use comes to the top."""
        user = self._camera_user
        if not (user and user is self._top_camera_user and self._mode_asked and self._mode_asked.done()):
            return
        snapshot = self.port.snapshot
        mode = CameraMode.PLAY if snapshot.camera.mode is CameraMode.RELIGHT else snapshot.camera.mode
        if mode is user.CAMERA:
            return
        if mode in _SCREENS_OF_MODES:
            self._camera_user = screen_for(_SCREENS_OF_MODES[mode], self.port)
            self.push_screen(self._camera_user)
            return
        while isinstance(self.screen, SideScreen) and self._top_camera_user is user:
            self.screen.dismiss()

    def on_warned(self, message: Warned) -> None:
        self.notify(message.text, severity="warning", timeout=20, markup=False)

    def _pass_on(self, events: list[Event], snapshot: Snapshot) -> None:
        with suppress(RuntimeError):  # The app's loop has closed.
            self.post_message(Told(events, snapshot))

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback with every local variable, a stream's password among them.

        It has no public way to prevent that, which is why pyproject.toml caps its version.
        """
        self.failure, self._exception = self.failure or error, error
        self._exception_event.set()
        for screen in self.screen_stack:
            if isinstance(screen, PortScreen):
                screen.ready.set()
        self._close_messages_no_wait()
