"""From an empty data folder to his first turn, and what the next start remembers."""

import asyncio

import pytest

from mackenzie_cli.page import page_at, serve_again
from mackenzie_table.files import settings
from mackenzie_vision.sources.devices import WebcamInfo
from tests.films import FedSource, Hands
from tests.tui.pilot import playing
from tests.web.served import LOOPBACK, Client, serving
from tests.web.test_terminal import beside_a_page, taps

FIRST_START = {"no_camera": False, "may_ask": True}
THROW = "red footprints, blue footprints, grey journal"


def plug_in_webcam(monkeypatch):
    source = FedSource()
    source.name, source.opened = "Lid", 0

    def open_source(written, trusts):
        source.opened += 1
        return source

    for module in "camera", "choices":
        monkeypatch.setattr(f"mackenzie_table.running.{module}.list_cameras", lambda: [WebcamInfo(0, "Lid")])
    monkeypatch.setattr("mackenzie_table.running.camera.open_source", open_source)
    return source


async def confirms_each_symbol(player):
    await player.sees("I am not sure of")
    symbols = 0
    while player.game.doubt:
        await player.press("enter")
        symbols += 1
    await player.sees("Turn 1")
    assert ", ".join(map(str, player.game.last.roll.dice)) == THROW
    return symbols


@pytest.mark.slow
async def test_a_webcam_takes_two_keys_and_then_only_his_card_and_each_new_symbol(monkeypatch):
    hands, webcam = Hands(), plug_in_webcam(monkeypatch)
    async with playing(**FIRST_START) as player:
        await player.sees("Where is the camera?", "1 My phone", "2 A webcam", "3 A stream", "4 No camera")
        assert webcam.opened == 0
        player.source = webcam
        await player.press("2")
        await player.shows(hands.rest())
        await player.sees("Set up for two players", "box lid", "His level", "Teach the box", "Talk with him")
        await player.press("enter")
        await player.types("RRR")
        await player.shows(hands.rest(), hands.throw(THROW), hands.rest(1.6))
        assert await confirms_each_symbol(player) == 2
    async with playing(new=True, **FIRST_START) as player:
        await player.sees("Set-up")
        assert player.host.snapshot.camera.name == "Lid"


@pytest.mark.slow
async def test_a_phone_takes_the_same_two_keys_and_its_code_gives_way():
    hands = Hands()
    async with beside_a_page(**FIRST_START) as (player, served):
        await player.press("1")
        await player.sees("Scan this")
        page = Client(served.url)
        page.view()
        await player.sees("Set-up", "box lid")
        await player.press("enter")
        await player.types("RRR")
        for picture in *hands.rest(1), *hands.throw(THROW):
            await asyncio.to_thread(page.frame, picture)
            await asyncio.sleep(0.06)
        while not player.game.doubt:
            await asyncio.to_thread(page.frame, hands.rest()[0])
            await asyncio.sleep(0.06)
        assert await confirms_each_symbol(player) == 2
    assert settings.load().camera == "phone"


async def test_no_camera_is_remembered_and_a_missing_webcam_leaves_the_question_open(monkeypatch):
    monkeypatch.setattr("mackenzie_table.running.camera.list_cameras", list)
    async with playing(**FIRST_START) as player:
        await player.press("2")
        await player.sees("Where is the camera?", "I find no webcam")
        await player.pilot.click(offset=(70, 8))
        await player.sees("Set-up")
    monkeypatch.setattr("mackenzie_table.running.camera.list_cameras", lambda: [WebcamInfo(0, "Lid")])
    async with playing(**FIRST_START) as player:
        await player.sees("Set-up")
        assert (player.host.snapshot.camera.name, player.host.snapshot.advice) == (None, ())


async def test_the_page_on_this_computer_asks_the_same_and_comes_back_at_the_next_start(monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    async with beside_a_page(**FIRST_START) as (player, served):
        await player.press("o")
        await player.sees("On this computer")
        here = served.host.snapshot.link.local_url
        page = Client(served.url)
        assert page.view()["prompt"] == "Where is the camera?"
        await player.sees("Where is the camera?")
        await taps(page, "none")
        await player.sees("Set-up")
    assert settings.load().serves_page
    with serving(begun=False, asked=False) as served:
        serve_again(served.host.session.phone, served.host)
        assert served.host.snapshot.link.local_url.split("/")[3] == here.split("/")[3]


async def test_the_code_comes_on_any_screen():
    async with playing(phone=page_at(LOOPBACK)) as player:
        await player.press("escape", "enter", "f5", "f8")
        await player.sees("Scan this")
        await player.press("f8", "escape")
        await player.sees("Settings")
