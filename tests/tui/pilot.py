"""Sits at the real app, with the game's own thread behind it."""

import asyncio
import re
from contextlib import asynccontextmanager

from textual import events

from mackenzie_calibration import profiles
from mackenzie_cli.page import connect
from mackenzie_table.conversation.replies import Typed
from mackenzie_table.files import settings
from mackenzie_table.running.host import Host
from mackenzie_table.running.opening import Options, open_game
from mackenzie_tui.app import MacKenzieApp
from tests.films import RIG, profile_of

ROLL = "red footprints, blue native, grey horseshoe"


class Player:
    def __init__(self, pilot, host, source):
        self.app, self.pilot, self.host, self.source = pilot.app, pilot, host, source

    @property
    def game(self):
        return self.host.snapshot.game

    @property
    def screen(self):
        """What is on it, as one line."""
        text = " ".join(strip.text for strip in self.app.screen._compositor.render_strips())
        return " ".join(re.sub("[▀│]", " ", text).split())

    async def sees(self, *texts):
        for _ in range(600):
            await self.pilot.pause(0.05)
            if all(text in self.screen for text in texts):
                return
        raise AssertionError(f"{texts} never appeared in: {self.screen}")

    async def catches_up(self):
        """Until the game has dealt with all that was sent."""
        await asyncio.wait_for(asyncio.wrap_future(self.host.send(Typed(""))), 60)
        await self.pilot.pause()

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            if key != "ctrl+q":
                await self.catches_up()

    async def bursts(self, *keys):
        """All at once, as when a laptop wakes or text is pasted."""
        for key in keys:
            self.app.post_message(events.Key("space" if key == " " else key, key if len(key) == 1 else None))
        await self.pilot.pause()
        await self.catches_up()

    async def types(self, *lines):
        for line in lines:
            await self.bursts(*line)
            await self.press("enter")

    async def shows(self, *films):
        self.source.waiting += [picture for film in films for picture in film]
        while self.source.waiting:
            assert self.app.failure is None
            await asyncio.sleep(0.02)


@asynccontextmanager
async def playing(camera=None, source=None, size=(80, 24), phone=None, **options):
    options = {"no_camera": camera is None, "speech": False} | options
    session = open_game(Options(camera, **options), settings.load(), phone)
    session.camera.source = source or session.camera.source
    host = Host(session)
    if phone:
        connect(phone, host, asked=True)
    host.start()
    app = MacKenzieApp(host)
    try:
        async with app.run_test(size=size) as pilot:
            yield Player(pilot, host, source)
    finally:
        host.stop()
    assert (app.failure, host.snapshot.failure) == (None, None)


def calibrated():
    profiles.replace_dice(profiles.SHELF.named("default"), profile_of(RIG).samples)
