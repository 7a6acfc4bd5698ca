import numpy as np
import pytest

from mackenzie_calibration import profiles
from mackenzie_tui.widgets.preview import Preview
from tests.films import FedSource
from tests.table.test_table_found import table
from tests.tui.pilot import calibrated, playing


@pytest.mark.slow
async def test_the_set_up_draws_the_table_finds_it_and_lets_an_area_be_dragged():
    calibrated()
    async with playing(source=FedSource()) as player:
        await player.sees("phone, 55 cm above", "A tray alone will do", "Teach me the box", "Press Enter to start")
        await player.shows([table().picture])
        await player.sees("I see the table", "tribe row", "R Swap rows")
        await player.press("s")
        await player.sees("beside the tribes")
        await player.press("a")
        await player.sees("Drag an area", "tray")
        preview = player.app.screen.query_one(Preview)
        lid = next(each for each in player.host.snapshot.camera.overlay.outlines if each.label == "roll")
        middle = np.mean(lid.corners, axis=0)
        x, y = (middle * preview._scale / (1, 2) + (preview._left, 0)).astype(int).tolist()
        await player.pilot.mouse_down(Preview, offset=(x, y))
        await player.pilot.mouse_up(Preview, offset=(x, y + 2))
        await player.press("enter")
        await player.sees("Press Enter to start", "The areas are saved")
        assert "A tray alone" not in player.screen
    areas = profiles.load(profiles.SHELF.named("default")).areas
    assert areas.banks_are_crossed
    assert areas.outlines["roll"].mean(axis=0) == pytest.approx(middle + np.array((0, 4 / preview._scale)), abs=2)


@pytest.mark.slow
async def test_enter_says_yes_to_the_table_before_it_starts_the_game():
    async with playing(source=FedSource()) as player:
        await player.shows([table().picture])
        await player.sees("I see the table")
        await player.press("enter")
        await player.sees("Press Enter to start")
        assert not player.host.snapshot.begun
    assert profiles.load(profiles.SHELF.named("default")).areas.found


@pytest.mark.slow
async def test_in_a_game_the_picture_takes_the_screen_until_the_table_is_answered():
    async with playing(source=FedSource()) as player:
        await player.press("enter")
        await player.shows([table().picture])
        await player.sees("I see the table", "tribe row", "2 Swap banks")
        await player.press("2")
        await player.sees("beside the tribes")
        await player.press("enter")
        await player.sees("His moves")
