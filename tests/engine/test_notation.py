from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mackenzie_engine.cards import Discovery, Species, Tribe
from mackenzie_engine.errors import RuleError, TooLargeError
from mackenzie_engine.notation import read_card, read_dice, read_totals
from mackenzie_engine.rules import Rules
from tests.support import Seat

fuzz = settings(max_examples=400, derandomize=True, deadline=None, database=None)
PIECES = [
    *"RMFBrmt0123456789/, -#\t²٣ß",
    "bird",
    "wary",
    "red ",
    "native ",
    "set ",
    "card ",
    "dice ",
    "claim ",
    "pile ",
]
JUMBLE = st.text() | st.lists(
    st.sampled_from([*PIECES, "end ", "his ", "correct ", "none", "undo", "lost", "roll"])
).map("".join)


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("  rrm   4 ", "RRM 4"),
        ("R R R M / M M 3 Bird T 1", "RRRM/MM 3 bird t1"),
        ("3r1m 4", "RRRM 4"),
        ("RRM4bird", "RRM 4 bird"),
        ("RRM bird", "RRM 0 bird"),
        ("rrmmammal", "RRM 0 mammal"),
        ("RRM fish 4", "RRM 4 fish"),
        ("RRM 4 t0", "RRM 4"),
        ("FFB 4 Säugetier 2 Zelte", "RRM 4 mammal t2"),
        ("2 Flüsse 1 Berg 5 Punkte", "RRM 5"),
        ("MM/RRR", "MM/RRR"),
        ("1", "friendly"),
        ("2 t3", "wary t3"),
        ("Wohlgesonnen t0", "friendly t0"),
        ("MISSTRAUISCH", "wary"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, card):
    assert str(read_card(typed)) == card


@pytest.mark.parametrize(
    "typed", ["", "w", "3", "RRM 4 5", "R/M/R 2", "RRM/ 4", "0r 4", "RRM -4", "RRM 4 b", "wary 3", "RRM 4 t"]
)
def test_what_is_no_card_is_refused(typed):
    with pytest.raises(RuleError):
        read_card(typed)


@pytest.mark.parametrize("typed", ["R" * 31, "999r", "R " + "9" * 5000])
def test_limits(typed):
    with pytest.raises(TooLargeError):
        read_card(typed)


def test_dice_and_totals():
    assert list(map(str, read_dice("Gray Native; Hufeisen rot"))) == ["grey native", "red horseshoe"]
    assert str(read_totals("23 fish, 2 birds T4")) == "23 fish bird bird t4"


def test_settings_are_read_as_typed_or_as_json():
    typed = Rules().changed(
        {"One-Route": " YES ", "rarity": "plant, Fisch", "tepee_points": "[10, 4]", "handicap": "-5"}
    )
    assert typed == Rules().changed(
        {"one_route": True, "rarity": ["plant", "fish"], "tepee_points": [10, 4], "handicap": -5}
    )
    assert typed == Rules(one_route=True, rarity=(Species.PLANT, Species.FISH), tepee_points=(10, 4), handicap=-5)


ROUTES = st.lists(st.text("RM", min_size=1, max_size=8), min_size=1, max_size=2).map(tuple)
CARDS = (
    st.builds(Discovery, ROUTES)
    | st.builds(Discovery, ROUTES, st.integers(0, 99), st.none() | st.sampled_from(Species), st.integers(0, 9))
    | st.builds(Tribe, st.booleans(), st.none() | st.integers(0, 9))
)


@fuzz
@given(CARDS)
def test_notation_round_trips(card):
    assert read_card(str(card)) == card


@fuzz
@given(JUMBLE)
def test_any_text_is_read_stably_or_refused(text):
    with suppress(RuleError):
        card = read_card(text)
        assert read_card(str(card)) == card
    with suppress(RuleError):
        dice = read_dice(text)
        assert read_dice(", ".join(map(str, dice))) == dice


@fuzz
@given(st.lists(JUMBLE | st.sampled_from(["RM 2", "wary", "red native, blue footprints"]), max_size=6))
def test_a_refused_line_changes_nothing(lines):
    seat = Seat()
    for line in lines:
        before = seat.game
        if seat.say(line).of("error"):
            assert seat.game is before
