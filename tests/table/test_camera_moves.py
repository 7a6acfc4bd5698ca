"""One throw is one turn, and one card is one answer, wherever the camera goes."""

from dataclasses import replace
from itertools import cycle

import pytest

from mackenzie_engine.dice import Colour
from mackenzie_table.seeing.throws import Throws, Verdict
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.tracking.rolls import DiceAtRest
from tests.moving_camera import FILMS, ROLL, TABLE_TOPS, CarriedSeat

HIS = Colour.RED, Colour.BLUE, Colour.GREY
PLAYED = {
    0: SeenDie("red", "footprints", 100, 100, 40),
    1: SeenDie("blue", "journal", 300, 120, 40),
    2: SeenDie("grey", "horseshoe", 180, 300, 40),
}
ELSEWHERE = {
    3: replace(PLAYED[0], x=500, y=400),
    4: replace(PLAYED[1], x=90, y=380),
    5: replace(PLAYED[2], x=420, y=60),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("film", "seed", "top"), [(film, *top) for film, top in zip(FILMS, cycle(enumerate(TABLE_TOPS)))]
)
def test_a_film_comes_to_what_it_should(film, seed, top):
    """Each on one table. `benchmarks.cameras` plays it on all."""
    happened, right = film(top, seed)
    assert happened == right


def test_nothing_is_played_until_the_camera_rests():
    seat = CarriedSeat("wood")
    seat.scene.dice = seat.land(ROLL)
    assert seat.see(*(seat.carry(seat.near(right=side), 0.6) for side in (3, -3, 2))).rolls == []
    assert seat.see(seat.rest(1.5)).rolls == [ROLL]


def verdicts(*tables, view_lost=False):
    """Of each table after the first, on which his throw was played."""
    throws, before, landings = Throws(), {}, []
    for dice in PLAYED, *tables:
        at_rest = DiceAtRest(0, dice, frozenset(dice.keys() - before.keys()), view_lost=view_lost and bool(before))
        landings.append(throws.see(at_rest, HIS))
        before = dice
    assert landings[-1].by_colour == dict(zip(HIS, tables[-1].values(), strict=True))
    return [landing.verdict for landing in landings[1:]]


def turned_over(dice):
    return {number: replace(die, face="native") for number, die in dice.items()}


def test_the_same_faces_in_a_view_that_cannot_be_placed_are_a_question_and_others_a_throw():
    assert verdicts(ELSEWHERE, view_lost=True) == [Verdict.MAYBE_SAME]
    assert verdicts(turned_over(ELSEWHERE), view_lost=True) == [Verdict.THROW]
    assert verdicts(ELSEWHERE) == [Verdict.THROW]


@pytest.mark.parametrize("moved", [ELSEWHERE, turned_over(ELSEWHERE)], ids=["same faces", "other faces"])
def test_played_dice_that_are_moved_one_by_one_are_a_question(moved):
    old, new = list(PLAYED.items()), list(moved.items())
    tables = [dict(new[: count + put] + old[count + 1 :]) for count in range(3) for put in (0, 1)]
    assert verdicts(*tables)[-1] is Verdict.MAYBE_SAME


def test_new_dice_thrown_one_by_one_into_an_empty_tray_are_a_throw():
    new = list(turned_over(ELSEWHERE).items())
    assert verdicts(*(dict(new[:count]) for count in range(4)))[-1] is Verdict.THROW
