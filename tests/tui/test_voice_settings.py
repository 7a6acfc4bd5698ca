from mackenzie_table.files import settings
from tests.tui.pilot import playing


async def test_the_speed_and_the_long_form_are_remembered_and_a_wrong_speed_is_refused():
    async with playing() as player:
        await player.press("enter", "f5")
        await player.press("shift+tab", "shift+tab", "shift+tab")
        await player.sees("His voice")
        await player.press("space", "tab", "tab", "9", "escape")
        await player.sees("Speed in %: give a whole number from 50 to 200")
        await player.press("0", "escape")
        await player.sees("Which discovery")
    assert (settings.load().speech_speed, settings.load().always_explain) == (90, True)
