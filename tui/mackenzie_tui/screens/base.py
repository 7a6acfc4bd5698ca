"""What every screen shares: the port, and acting only while it is on top."""

import asyncio
from typing import ClassVar

from textual import events
from textual.message import Message
from textual.screen import Screen

from mackenzie_table.running.actions import Action
from mackenzie_table.running.commands import CameraMode
from mackenzie_table.running.port import Port, Snapshot


class PortScreen(Screen[None]):
    CAMERA: ClassVar[CameraMode | None] = None
    """What the camera is to do for it. With None it goes on as for the screen below."""
    profile: str | None = None

    class CameForward(Message):
        handler_name = "on_port_screen_came_forward"

    def __init__(self, port: Port) -> None:
        super().__init__()
        self.port = port
        self.ready = asyncio.Event()

    @property
    def on_top(self) -> bool:
        return bool(self.app.screen_stack) and self.app.screen is self

    def on_screen_resume(self) -> None:
        self.ready.set()
        if self.on_top:
            self.app.post_message(self.CameForward())
            self.follow(self.port.snapshot)

    def on_unmount(self) -> None:
        self.ready.set()

    def follow(self, snapshot: Snapshot) -> None:
        """Shows the table as it is now. It is called only while the screen is on top."""

    def take_key(self, event: events.Key) -> bool:
        """Gets each key ahead of all bindings and widgets. Returns whether it has dealt with it."""
        return False

    def open(self, screen: "PortScreen") -> None:
        if self.on_top:
            self.app.push_screen(screen)

    def close(self) -> None:
        if self.on_top:
            self.dismiss()

    def perform(self, action: Action) -> None:
        if action.is_allowed(self.port.snapshot):
            self.port.send(action.command) if action.command else self.app.push_screen(
                screen_for(action.name, self.port)
            )

    def action_open(self, name: str) -> None:
        self.open(screen_for(name, self.port))


def screen_for(action: str, port: Port) -> PortScreen:
    from mackenzie_tui.screens.registry import SCREENS

    return SCREENS[action](port)
