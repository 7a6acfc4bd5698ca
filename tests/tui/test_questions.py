"""The terminal draws the open question, and its keys answer that one."""

import re

import pytest

from mackenzie_engine.dice import Colour
from mackenzie_engine.notation import read_dice
from mackenzie_table.conversation.replies import ChangeSettings, Seen
from mackenzie_table.files import results
from mackenzie_table.game.entries import Roll
from tests.support import spoken
from tests.tui.pilot import playing

JOURNALS = "red journal, blue journal, grey journal"


async def test_enter_says_yes_to_what_was_heard_and_not_to_the_cameras_guess():
    async with playing() as player:
        await player.press("enter")
        await player.types("RRM 4")
        player.host.send(Seen(Roll(read_dice(JOURNALS), unsure=(Colour.RED,))))
        await player.sees("Is it red journal?")
        player.host.send(spoken(player, "footprints", sure=False))
        await player.sees("Did you say footprints?", "Enter: yes")
        await player.press("enter")
        assert str(player.game.last.roll.dice[0]) == "red footprints"


async def test_a_roll_that_the_camera_reads_while_it_is_typed_is_one_turn():
    async with playing() as player:
        await player.press("enter")
        await player.types("RRM 4")
        await player.bursts(*JOURNALS[:9])
        player.host.send(Seen(Roll(read_dice(JOURNALS))))
        await player.types(JOURNALS[9:])
        await player.sees("The game had moved on")
        assert player.game.turns == 1


async def test_the_end_form_keeps_what_was_typed_and_warns_before_it_scores_nothing():
    async with playing() as player:
        await player.press("enter")
        await player.types("RRM 4")
        await player.press("e", "enter")
        await player.sees("Your points")
        await player.press("enter", "enter", "enter")
        await player.sees("Do you really score nothing?", "1 No, I will give them")
        assert results.load() == []
        await player.press("1")
        await player.sees("on all cards")
        await player.press("2", "3", "escape", "e", "enter")
        await player.sees("Your points 23")


async def test_f1_explains():
    async with playing() as player:
        await player.press("enter")
        await player.types("RRM 4", JOURNALS)
        await player.press("f1")
        await player.sees("Red shows journal")


async def test_the_set_up_follows_a_change_of_language():
    async with playing() as player:
        await player.press("1")
        player.host.send(ChangeSettings({"language": "de"}))
        await player.sees("[X] Zurückholen", "Du beginnst")
        assert not re.search(r"\b(the|dice|Set-up|Help)\b", player.screen)
        await player.press("enter")
        assert player.game.rules.reclaim


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_the_terminal_has_words_and_drawings_and_no_notation(size):
    async with playing(size=size) as player:
        await player.press("enter")
        await player.types("R 2 fish", "red footprints, blue native, grey journal", "wary t3", "RRM/MM 4 t1")
        await player.types("red footprints, blue journal")
        await player.sees("[≈red] [≈] [▲]", "[□blue] [□]", "Wary, 3 tepees", "≈ 2 points, fish")
        assert not re.search(r"\b([RM]{2,}|t\d)\b", player.screen)


async def test_with_dice_only_the_screen_asks_for_his_first_card():
    async with playing() as player:
        await player.press("2", "enter")
        await player.sees("Then take one for me", "rarest animal")


async def test_at_the_end_the_players_discoveries_are_listed_and_a_number_marks_one():
    async with playing() as player:
        await player.press("enter")
        await player.types("RRM 4", "set yours RR 2, RRR 3, wary t1, MM 4, RRMM/MMM 5 bird, RRRR 6")
        await player.press("e", "enter")
        await player.sees("You have 5 discoveries and one tribe", "5. ✓ Finished: 4 rivers, 6 points")
        await player.press("5")
        await player.sees("5. ✗ Unfinished")
        await player.press("enter")
        await player.sees("Final score: MacKenzie 0, you 29")
