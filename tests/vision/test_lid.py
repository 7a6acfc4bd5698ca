"""A throw into a box lid, while other dice lie on the board beside it."""

from dataclasses import replace

import numpy as np
import pytest

from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.rolls import RollTracker
from tests.films import RIG, Hands, profile_of

ROLL = "red journal, blue native, grey footprints"


@pytest.mark.parametrize("style", [1, 2])
def test_a_dark_lid_beside_a_pale_board_is_not_taken_for_shade(style):
    hands, middle = Hands(replace(RIG, style=style)), RIG.width // 2
    hands.scene.table_top[:, :middle], hands.scene.table_top[:, middle:] = (70, 84, 104), (150, 180, 220)
    lid, board = np.array([(0.5, 0.5), (7.5, 11.5)]), np.array([(8.5, 0.5), (15.5, 11.5)])
    hands.tray = board
    hands.scene.dice = hands.land("red native, blue journal, grey horseshoe, yellow journal, yellow native")
    hands.tray = lid
    tracker = RollTracker(Reader(profile_of(hands.scene.rig).reference))
    tracker.limit_to(np.mgrid[: RIG.height, : RIG.width][1] < middle)
    tracker.expected = "red", "blue", "grey"
    film = [*hands.rest(), *hands.throw(ROLL), *hands.rest(2)]
    reports = [tracker.see(Frame(picture, number / FRAME_RATE)) for number, picture in enumerate(film)]
    thrown = [die for report in reports if report for die in report.roll]
    assert sorted(f"{die.colour} {die.face}" for die in thrown if die.sure) == sorted(ROLL.split(", "))
