import json
import random
from collections import Counter

import pytest

from mackenzie_engine import position as exact
from mackenzie_engine import turn as turns
from mackenzie_engine.rules import LEVELS
from mackenzie_table.files.positions import position_json, read_position
from tests.engine import referee


@pytest.mark.parametrize("level", LEVELS)
def test_conditional_steps_carried_out_give_the_exact_turn_and_keep_every_die(level):
    rng = random.Random(level)
    for _ in range(400):
        written = referee.position(rng)
        written["rules"]["level"] = level
        before, roll = read_position(written)
        after, _ = exact.play(before, roll)

        person = referee.Referee(written)
        for die in roll:
            person.take(die.colour)
        _, turn = exact.take_cards(before, turns.begin(before.standing, roll, before.rules, turns.Supply()))
        for step in turn.steps:
            person.carry_out(step)

        result, heaps = position_json(after), {name: +heap for name, heap in person.heaps.items()}
        assert referee.by_the_sheet(written, level).items() <= result.items()
        assert turn.standing == after.standing
        assert heaps["hand"] == Counter()
        assert heaps["cards"] == after.standing.dice_on_cards
        assert (heaps["travel"], heaps["talk"], heaps["placed"]) == (after.camp.travel, after.camp.talk, after.placed)
        assert heaps["pool"] == +Counter(result["pool"])
        assert person.stock == result["stock"]
        assert min(result["pool"].values()) >= 0


def test_no_card_is_made_or_lost():
    def cards(position):
        held = [position.standing.expedition] if position.standing.expedition else []
        return sum(map(len, (position.discoveries, position.tribes, position.deck, position.standing.pile, held)))

    rng = random.Random(9)
    for _ in range(500):
        before, roll = read_position(referee.position(rng))
        assert cards(exact.play(before, roll)[0]) == cards(before)


def test_he_chooses_a_missing_card_before_a_native_draws_from_the_deck():
    written = {
        "roll": {"red": "native", "blue": "journal", "grey": "journal"},
        "discoveries": ["RR 2"],
        "tribes": ["friendly t1"],
        "deck": [["M 1", "wary t1"], ["MM 2", "wary t2"]],
    }
    after = position_json(exact.play(*read_position(written))[0])
    assert (after["discoveries"], after["tribes"]) == (["M 1"], ["wary t2"])


ROLL = {"red": "native", "blue": "journal", "grey": "journal"}


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"roll": {"red": "native"}}, "lacks blue"),
        ({"roll": ROLL | {"yellow": "native"}}, "not one of my colours"),
        ({"roll": ROLL, "banks": {"travel": {"red": 6}}}, "that many dice in red"),
        ({"roll": ROLL, "banks": {"left": {}}}, "unknown key 'left'"),
        ({"roll": ROLL, "placed": {"red": -1}}, "whole number"),
        ({"roll": ROLL, "expedition": {"card": "R 1", "dice": ["red horseshoe"]}}, "no free space"),
        ({"roll": ROLL, "expedition": {"card": "R 1", "dice": ["red footprints"]}}, "fill a route"),
        ({"roll": ROLL, "tribes": ["friendly t1"], "claim": {"slot": 0, "colour": "red"}}, "only on a wary tribe"),
        ({"roll": ROLL, "claim": {"slot": 2, "colour": "red"}}, "has no tribe"),
        ({"roll": ROLL, "tribes": ["wary", "wary t1"]}, "tie"),
        ({"roll": ROLL, "rules": {"reclame": True}}, "not a rule setting"),
        ({"roll": ROLL, "stock": "red native"}, "should be a list"),
    ],
)
def test_an_impossible_position_is_refused_by_its_cause(run, tmp_path, written, cause):
    (tmp_path / "position").write_text(json.dumps(written))
    assert cause in run.refused("turn", tmp_path / "position")
