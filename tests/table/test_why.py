"""The reasons that he gives."""

import random
from collections import Counter

import pytest

from mackenzie_engine import position as exact
from mackenzie_engine import turn as turns
from mackenzie_engine.dice import Camp, Colour
from mackenzie_engine.notation import read_dice
from mackenzie_engine.rules import LEVELS
from mackenzie_table.conversation.replies import Seen
from mackenzie_table.files.positions import read_position
from mackenzie_table.game.entries import Count, Roll
from mackenzie_table.game.needs import needs_of
from mackenzie_table.game.state import Game
from mackenzie_table.telling import language
from mackenzie_table.telling.why import why
from tests.engine import referee
from tests.support import Seat

READING = "That is our reading of the rules"


def reason(*lines, **rules):
    (text,) = Seat(*lines, **rules).say("why").texts("note")
    return text


def supply(travel, talk):
    return turns.Supply(Camp(*(Counter(map(Colour, bank.split())) for bank in (travel, talk))))


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("RRR 9, RM 2, MMMM 1", "That discovery had the shortest route: 2 spaces."),
        ("RRR 9, RRM 0 fish, MMMM 1", "2 cards had 3 spaces, and this one has the rarest animal: fish."),
        ("RR 2 bird, RM 5 bird, MM 9", "3 cards had 2 spaces and no rarer animal, and this one has the most points: 5"),
        ("RR 2, RM 2, MMM 9", f"2 cards had 2 spaces and none was better than this, so I took the first. {READING}."),
        ("RR 2", "I had only that card to choose from. My rule is: The shortest route"),
    ],
)
def test_a_discovery(row, text):
    assert reason(row).startswith(text)


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("wary t3, friendly t1", "That was the only friendly tribe."),
        ("friendly t1, friendly t2, wary t3", "2 tribes were friendly, and this one has the most: 2 tepees."),
        (
            "wary t2, wary t2, wary t1",
            "No tribe was friendly and none had more tepees than this, so I took the first.",
        ),
    ],
)
def test_a_tribe(row, text):
    assert reason("RRR 2", "red native, blue footprints", row).startswith(text)


@pytest.mark.parametrize(
    ("banks", "text"),
    [
        (("red red grey grey yellow", "red blue"), "the footprints bank had 5 dice, the other 2."),
        (("blue", "red"), f"both banks had one die, and only the journal bank had red. {READING}."),
        (
            ("blue blue", "red"),
            "It had no red, so I got none. "
            + READING
            + '; the setting is "A journal falls back to the other bank" (journal_any_bank).',
        ),
    ],
)
def test_a_journals_bank(banks, text):
    assert reason("RRR 2", Seen(Roll(read_dice("red journal, blue footprints"), supply(*banks)))).endswith(text)


def test_the_second_journal_counts_the_banks_afresh():
    text = reason("RRR 2", Seen(Roll(read_dice("red journal, blue journal"), supply("red blue", "blue"))))
    assert "For the blue journal, both banks had one die, so the footprints bank counted as the fuller." in text


def test_a_missing_die():
    game = Seat("RRR 2", Count({Colour.RED: 0})).game
    text = why(game, needs_of(game, supply("blue blue", "red")), spoken=False)
    assert "The footprints bank had 2 dice, the other 1. It had no red." in text
    assert text.endswith("(take_any_bank).")


def test_routes_spent_dice_and_the_setting_that_barred_one():
    assert "I used the long route." in reason("RR/MMM 2", "red horseshoe, blue footprints")
    assert reason("RR/MMM 2", "red horseshoe, blue footprints", one_route=True).endswith("(one_route).")
    assert reason("RM 2", "red horseshoe, blue journal", ordered_routes=True).endswith("(ordered_routes).")
    assert reason("RMM 2", "red footprints, blue footprints") == (
        f"Red went before blue, as I go by red, blue, grey. {READING}. My card had no free space for blue footprints."
    )


def test_a_level_and_a_turn_without_a_choice():
    assert "That rule is ours, and the level is Captain." in reason(
        "RRR 2", "red footprints, grey native", level="captain"
    )
    assert reason("RRR 2", "red footprints, blue footprints") == "I had no choice: each die had just one place."
    assert reason() == "I have chosen nothing yet."


def test_the_reasons_follow_an_undo_and_a_correction():
    seat = Seat("RRR 2, RM 3", "red footprints, blue horseshoe", "MM 1, MMM 2")
    assert (
        "My card had no free space for blue footprints" in seat.say("correct blue footprints", "why").texts("note")[-1]
    )
    assert "shortest route: 2 spaces" in seat.say("undo", "undo", "why").texts("note")[-1]


@pytest.mark.parametrize("tongue", ["en", "de"])
def test_every_turn_has_words_and_no_setting_is_spelled_out_aloud(tongue):
    language.use(tongue)
    rng = random.Random(3)
    for _ in range(300):
        written = referee.position(rng)
        written["rules"]["level"] = rng.choice(list(LEVELS))
        position, roll = read_position(written)
        _, turn = exact.take_cards(position, turns.begin(position.standing, roll, position.rules, position.supply))
        text = why(Game(position.rules, False, turn), (), spoken=True)
        assert text.endswith(".")
        assert not set(text) & set("{}_?")
