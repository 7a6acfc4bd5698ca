"""Choosing a level, and what it does to a game."""

from itertools import pairwise

import pytest

from mackenzie_engine.rules import LEVELS, Rules
from mackenzie_simulation.rivals import DECKS, RIVALS, his_score
from mackenzie_table.conversation.replies import ChangeSettings, NewGame
from mackenzie_table.telling import status
from tests.support import Seat, lines_of, mackenzie, play

GREY = "red journal, blue journal, grey {}"


def test_five_levels_are_listed_and_the_third_is_the_rule_sheet():
    listed = lines_of(mackenzie("levels", "--json"))
    assert [each["name"] for each in listed] == list(LEVELS)
    assert Rules().changed(listed[2]["rules"]) == Rules()
    assert len({Rules().changed(each["rules"]) for each in listed}) == 5


@pytest.mark.parametrize("written", ["captain", " Captain ", "KAPITÄN", "Kapitaen", "4", 4])
def test_a_level_is_read_as_people_write_it(written):
    assert Rules().changed({"level": written}) == Rules(level="captain", grey_native_explores=True)


def test_an_unknown_level_is_refused_with_the_names(run):
    assert "greenhorn, scout, explorer, captain and legend" in run.refused("play", "--json", "--level", "hard")


def test_a_level_replaces_the_last_one_and_keeps_the_players_own_settings():
    rules = Rules().changed({"one_route": True, "level": "legend"}).changed({"level": "scout"})
    assert rules == Rules(level="scout", one_route=True, grey_horseshoe_visits=True)
    assert rules.own_changes == ["one_route"]
    assert Rules().changed({"grey_native_explores": False, "level": "legend"}).own_changes == ["grey_native_explores"]


def test_the_level_is_stored_with_the_game():
    play("--no-camera", "--level", "captain", typed=["RM 4"])
    assert play("--no-camera", typed=[GREY.format("native")]).state["expedition"]["dice"] == ["grey horseshoe"]


def test_the_title_shows_the_level_and_the_players_own_changes():
    seat = Seat()
    seat.say(NewGame({"level": "scout"}))
    assert status.title(seat.game, False) == ["Scout"]
    seat.say(ChangeSettings({"handicap": 5}))
    assert status.title(seat.game, False) == ["Scout, changed"]


@pytest.mark.parametrize(
    ("level", "face", "said"),
    [
        ("greenhorn", "footprints", "Put grey on the tribe with my die"),
        ("scout", "horseshoe", "Put grey on the tribe with my die"),
        ("captain", "native", "Then put grey on my shorter route, on a mountain if it can."),
        ("legend", "journal", "Then put grey on my shorter route, on a mountain if it can."),
    ],
)
def test_each_level_works_with_dice_only(level, face, said):
    seat = Seat(dice_only=True, level=level)
    steps = seat.say(GREY.format(face)).steps
    assert steps[0].startswith(f"At this level, grey {face}")
    assert steps[-1].startswith(said)
    assert seat.game.pool.most["grey"] == 5
    assert "Take back what you did with grey" in " ".join(seat.say("undo").steps)


def test_a_wild_die_stays_wild_for_the_next_card_and_when_the_cards_are_handed_over():
    seat = Seat("R 2", "red footprints, blue journal, grey native", level="captain")
    assert seat.say("MM 3").state["expedition"]["dice"] == ["grey horseshoe"]
    seat.say("undo", "red footprints, blue journal, grey native")
    assert seat.say("dice-only on").steps == ["Then put grey on my shorter route, on a mountain if it can."]


@pytest.mark.slow
def test_each_level_scores_more_than_the_one_before():
    games = [(deck, rival, seed) for deck in DECKS.values() for rival in RIVALS.values() for seed in range(4)]
    totals = [sum(his_score(Rules().changed({"level": level}), *game) for game in games) for level in LEVELS]
    assert all(harder > 1.05 * easier for easier, harder in pairwise(totals))
