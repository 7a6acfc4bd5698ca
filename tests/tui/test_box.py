"""Teaching the box in the terminal, when it was begun by voice or on a page."""

import pytest

from mackenzie_table.conversation.questions.box import TeachBox
from mackenzie_table.running.commands import CameraMode
from tests.films import FedSource
from tests.table.boxes import LaidOut
from tests.table.test_box import SMALL, sides
from tests.tui.pilot import playing


@pytest.mark.slow
async def test_the_screen_follows_skips_takes_back_and_returns_to_the_set_up():
    async with playing(source=FedSource()) as player:
        await player.sees("Set-up")
        await player.catches_up()
        player.host.send(TeachBox())
        await player.sees("Lay out as many cards as fit")
        await player.shows(LaidOut(SMALL).lay(sides("RRM 4", "MM 2")))
        await player.sees("Which card is this?")
        await player.types("RRM 9")
        await player.press("down", "up", "up")
        await player.types("RRM 4")
        await player.sees("Take back: 2 rivers and one mountain, 4 points")
        await player.press("escape")
        await player.sees("Set-up")
        await player.catches_up()
        snapshot = player.host.snapshot
    assert ([page.name for page in snapshot.listings.book], snapshot.camera.mode) == (["RRM 4"], CameraMode.HOLD)
