"""His pool: what is known of it, and what he says that he lacks."""

import random
from collections import Counter

import pytest

from mackenzie_engine import position as positions
from mackenzie_engine.dice import HIS_DICE, SIDES, Camp, Colour, Die
from mackenzie_engine.notation import read_dice
from mackenzie_engine.pool import Pool
from mackenzie_engine.position import Position
from mackenzie_engine.turn import Supply, regain_dice
from mackenzie_table.game.entries import Roll
from mackenzie_table.game.needs import needs_of
from mackenzie_table.game.state import apply
from mackenzie_table.seeing.sights import DiceSight
from mackenzie_table.seeing.supply import supply_of
from mackenzie_table.seeing.surroundings import Surroundings
from mackenzie_table.telling import status
from mackenzie_table.telling.needs import needs_in_words
from mackenzie_vision.dice.doubts import Doubt
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.tracking.rolls import DiceAtRest
from tests.support import Seat

SPENT = "red horseshoe, blue horseshoe, grey horseshoe"


def banks(travel, talk):
    return Supply(Camp(*(Counter(map(Colour, each.split())) for each in (travel, talk))))


@pytest.mark.parametrize("sees_banks", [True, False])
def test_the_true_pool_is_always_within_its_bounds_and_exact_if_the_banks_are_seen(sees_banks):
    for seed in range(40):
        chance, position, pool = random.Random(seed), Position(), Pool()
        for _ in range(25):
            roll = tuple(Die(colour, chance.choice(SIDES)) for colour in HIS_DICE)
            supply = positions.fetch_dice(position)[0].supply if sees_banks else Supply()
            pool = pool.after_roll(roll, regain_dice(position.standing, roll, position.rules, supply).steps).beside(
                Counter()
            )
            position = positions.play(position, roll)[0]
            assert all(pool.least[colour] <= count <= pool.most[colour] for colour, count in position.pool.items())
            assert not sees_banks or pool.exact == position.pool


def test_with_a_tray_only_he_speaks_of_a_missing_die_only_when_one_can_be_missing():
    seat = Seat("RRRRR")
    said = [status.fetching(seat.game) for _ in range(5) if seat.say(SPENT).state]
    assert said[:2] == ["", ""]
    assert said[2].startswith("If my pool has none, I need a grey.")
    assert said[4].startswith("I need a red and a blue. If my pool has none, I need a grey.")
    assert seat.question.brief() == "I need a red and a blue."


@pytest.mark.parametrize("counts", ["1 red, 0 blue, 6 grey", "Red: 1; blue 0; GRAY 6", "1 rot 0 blau und 6 grau"])
def test_the_player_can_correct_the_count(counts):
    assert Seat("RRRRR", SPENT).say(f"set pool {counts}").state["pool"] == {"red": 1, "blue": 0, "grey": 6}


@pytest.mark.parametrize("counts", ["3", "red", "6 red", "-1 red", "1 red 2 red", "2 yellow", "1.5 red"])
def test_a_count_that_cannot_be_is_refused(counts):
    seat = Seat("RRRRR")
    assert (len(seat.say(f"set pool {counts}").of("error")), seat.game.pool) == (1, Pool())


@pytest.mark.parametrize(
    ("travel", "talk", "words"),
    [
        ("red yellow", "blue", "a red from the footprints bank; a blue from the journal bank"),
        ("red blue yellow", "", "a red and a blue from the footprints bank"),
        (
            "blue yellow yellow",
            "red",
            "a red from your stock, or else from the journal bank; a blue from the footprints bank",
        ),
        ("blue blue " + "yellow " * 4, "red " * 5, "a red from the journal bank; a blue from the footprints bank"),
    ],
)
def test_he_says_where_each_die_comes_from(travel, talk, words):
    game = Seat("RRRRR", "set pool 0 red 0 blue").game
    assert needs_in_words(needs_of(game, banks(travel, talk))) == f"I need {words}."


def test_aloud_each_bank_is_named_once():
    game = Seat("RRRRR", "set pool 0 red 0 blue 0 grey").game
    needs = needs_of(game, banks("red grey " + "yellow " * 5, "blue " * 5))
    assert needs_in_words(needs, briefly=True) == "I need red and grey from footprints; blue from journals."


def test_fetching_the_die_changes_nothing_that_he_has_said_but_a_rest_does():
    game, surroundings = Seat("RRRRR", "set pool 0 red").game, Surroundings()

    def said(travel, talk):
        surroundings.see(DiceSight(DiceAtRest(0, {}), banks(travel, talk)), game)
        surroundings.pass_time(1)
        return needs_in_words(surroundings.needs(game), briefly=True)

    assert said("red blue blue", "red") == said("blue blue", "red") == "I need red from footprints."
    assert said("", "red") == "I need red from journals."


def test_he_says_what_he_lacks_once_the_banks_stay_alike_however_often_they_are_read():
    game, surroundings, said = Seat("RRRRR", "set pool 0 red").game, Surroundings(), []
    for time, travel in enumerate(["blue", "red blue", "red blue", "red blue"]):
        surroundings.see(DiceSight(DiceAtRest(time / 2, {}), banks(travel, "")), game)
        surroundings.pass_time(time / 2)
        said.append(needs_in_words(surroundings.needs(game), briefly=True))
    assert said == ["", "", "", "I need red from footprints."]


@pytest.mark.parametrize(
    ("since_his_turn", "source"), [([], "you."), ([("red", "yellow")], "footprints")], ids=["rest", "fetch"]
)
def test_a_bank_that_is_emptied_of_his_one_die_is_a_rest_unless_the_player_has_had_their_turn(since_his_turn, source):
    game, surroundings = Seat("RRRRR", "set pool 1 red").game, Surroundings()
    game = apply(game, Roll(read_dice("red horseshoe, blue journal, grey journal"), supply=banks("", "")))
    for travel, talk in ("red", ""), *since_his_turn, ("", "yellow" * len(since_his_turn)):
        surroundings.see(DiceSight(DiceAtRest(0, {}), banks(travel, talk)), game)
        surroundings.pass_time(1)
    assert needs_in_words(surroundings.needs(game), briefly=True).startswith(f"I need red from {source}")


def test_a_bank_is_known_by_its_colours_alone():
    def die(colour, *doubts, or_else=()):
        return SeenDie(colour, "journal", 0, 0, 40, doubts=frozenset(doubts), possible_colours=frozenset(or_else))

    travel = [die("red", Doubt.TWO_FACES, Doubt.COCKED), die("yellow", Doubt.COLOUR, or_else=["yellow", "white"])]
    assert supply_of({"travel": travel, "talk": []}) == banks("red yellow", "")
    assert supply_of({"travel": [die("grey", Doubt.COLOUR, or_else=["grey", "blue"])], "talk": []}).camp is None
