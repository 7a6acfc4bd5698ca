"""The terminal beside a page: the code to scan, and that the two agree."""

import asyncio
from contextlib import asynccontextmanager

import cv2
import numpy as np
import pytest

from mackenzie_table.running.port import Link
from mackenzie_table.telling import language
from mackenzie_tui.app import MacKenzieApp
from mackenzie_web.serving import Serving
from tests.films import FedSource, Hands
from tests.tui.pilot import Player
from tests.web.served import Client, serving

LONGEST = "https://192.168.178.123:48437/" + "k" * 22 + "/"


@asynccontextmanager
async def beside_a_page(asked=False, source=None, theme="textual-dark", **options):
    with serving(begun=False, asked=asked, source=source, **options) as served:
        app = MacKenzieApp(served.host)
        app.theme = theme
        async with app.run_test(size=(80, 24)) as pilot:
            yield Player(pilot, served.host, source), served
        assert app.failure is None


def photographed(app):
    """The screen, as a camera would see its half blocks."""
    rows = []
    for strip in app.screen._compositor.render_strips():
        cells = [(letter, segment.style) for segment in strip for letter in segment.text]
        for inked in "▀█", "▄█":
            rows.append([(style.color if letter in inked else style.bgcolor).triplet[1] for letter, style in cells])
    return cv2.resize(np.array(rows, np.uint8), None, fx=9, fy=10, interpolation=cv2.INTER_NEAREST)


async def taps(page, name, **values):
    reply = await asyncio.to_thread(lambda: page.tap(page.offer(name), **values))
    assert reply.status == 200, reply.body


@pytest.mark.parametrize(("theme", "tongue"), [("textual-dark", "en"), ("textual-light", "de")])
async def test_the_code_scans_from_a_small_terminal_with_all_advice_beside_it(monkeypatch, theme, tongue):
    language.use(tongue)
    monkeypatch.setattr(Serving, "link", Link(LONGEST, 2, True, None, 0))
    async with beside_a_page(asked=True, theme=theme) as (player, _):
        await player.sees("https://192.168.178.123:48437/", "Adressen." if tongue == "de" else "addresses.")
        assert cv2.QRCodeDetector().detectAndDecode(photographed(player.app))[0] == LONGEST


async def test_the_first_start_offers_the_phone_and_goes_on_when_its_picture_comes():
    async with beside_a_page() as (player, served):
        await player.sees("Set-up")
        assert served.host.snapshot.link is None
        await player.press("p")
        await player.sees("Scan this", "not private")
        await player.press("escape")
        assert served.host.snapshot.camera.name is None
        await player.press("p")
        page, picture = Client(served.url), Hands().scene.picture()
        page.view()
        await player.sees("Set-up", "No phone is the camera yet")
        while "Just throw" not in player.screen:
            page.frame(picture)
            await player.pilot.pause(0.1)
        assert served.host.snapshot.settings.camera == "phone"


@pytest.mark.slow
async def test_the_terminal_follows_a_page_from_the_set_up_to_the_score_and_back():
    source = FedSource()
    async with beside_a_page(asked=True, source=source) as (player, served):
        await player.sees("Scan this")
        page = Client(served.url)
        await taps(page, "calibrate")
        await player.sees("FOOTPRINTS")
        await taps(page, "play on")
        await player.sees("Set-up")
        await taps(page, "set-up", level="explorer", reclaim=True, dice_only=False)
        await player.sees("[X] Reclaim")
        await taps(page, "start")
        await player.sees("Which discovery")
        await taps(page, "discovery", rivers1=2, mountains1=1, points=4)
        await player.sees("[≈] [≈] [▲]")
        await taps(page, "areas")
        await player.sees("Mark the tray")
        await player.press("escape")
        assert page.view()["stage"] == "rolling"
        await taps(page, "totals", **{"own-points": 9, "own-species": []})
        await player.sees("You win")
        await taps(page, "undo")
        await player.sees("Play your turn")
        assert served.host.snapshot.settings.rules.reclaim


@pytest.mark.slow
async def test_the_camera_screen_has_a_focus_meter():
    source, hands = FedSource(), Hands()
    hands.scene.dice = hands.land("red native, blue journal")
    async with beside_a_page(source=source) as (player, _):
        await player.press("escape", "f7")
        await player.shows(hands.rest())
        await player.sees("Focus: sharp")
        await player.shows([cv2.GaussianBlur(picture, (0, 0), 4) for picture in hands.rest()])
        while "Focus: sharp" in player.screen:
            await player.pilot.pause(0.1)
        assert "blurred" in player.screen or "No sharp die" in player.screen
