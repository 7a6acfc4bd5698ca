"""A level, the race, a reason and the record, in the terminal."""

from mackenzie_table.files import settings
from tests.tui.pilot import playing

ROLL = "red footprints, blue journal, grey native"


async def test_a_game_from_its_level_to_the_record():
    async with playing() as player:
        await player.sees("Explorer", "He plays by the rule sheet")
        await player.press("l")
        await player.sees("Captain", "This level is ours")
        await player.press("enter")
        await player.types("RRR 9, RM 4 bird t1, MM 2", ROLL, "RRRR 6")
        await player.sees("Captain · Turn 1", "19 or 13 Points 4 Species sets 3 Tepees 1, worth 12 or 6")
        await player.press("y", "enter")
        await player.sees("grey native fits any space", "the level is Captain")
        await player.press("+")
        await player.types("30", "", "")
        await player.sees("You 30 Points 30")
        await player.types("score")
        await player.sees("You lead by 11.")
        await player.types("end 30")
        await player.sees("You win")
        await player.press("f4")
        await player.sees("You won the last game", "Captain 1 1 30")
        await player.press("enter")
        await player.sees("A past game", "Both scores, turn by turn")
        await player.press("end")
        await player.sees(f"Turn 1: {ROLL}", "My card is full")


async def test_the_next_level_is_one_key():
    async with playing() as player:
        await player.press("enter")
        await player.types("RR 2", "end 9")
        await player.press("f6", "enter")
        await player.types("RR 2", "end 9")
        await player.sees("You win", "one level up, as Captain?")
        await player.press("y")
        await player.sees("Next time I play as Captain")
    assert settings.load().rules.level == "captain"
