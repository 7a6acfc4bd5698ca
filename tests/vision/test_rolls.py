from dataclasses import replace

import cv2
import numpy as np

from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_simulation.scene import Light
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.rolls import RollTracker
from tests.films import RIG, Hands, profile_of

ROLL = "blue journal, grey horseshoe, red footprints"


class Watching(Hands):
    def __init__(self):
        super().__init__()
        self.tracker, self.frames, self.looks = RollTracker(Reader(profile_of(RIG).reference)), 0, 0
        self.rolls(self.rest())

    def rolls(self, *films):
        rolls = []
        for picture in (picture for film in films for picture in film):
            self.frames += 1
            look = self.tracker.see(Frame(picture, self.frames / FRAME_RATE))
            self.looks += look is not None
            if look and look.roll:
                rolls.append(", ".join(sorted(f"{die.colour} {die.face}" for die in look.roll)))
        return rolls


def test_a_roll_is_only_the_dice_that_are_new():
    table = Watching()
    assert table.rolls(table.throw(ROLL), table.throw("white native")) == [ROLL, "white native"]


def test_nothing_is_reported_while_one_die_spins():
    table = Watching()
    dice = [replace(each, at=at) for each, at in zip(table.land(ROLL), [(3, 9), (8, 5), (10, 5)], strict=True)]

    def spinning():
        for frame in range(20):
            table.scene.dice = [*dice[:2], replace(dice[2], yaw=frame * 0.5)]
            yield table.scene.picture()

    assert table.rolls(spinning()) == []
    assert table.rolls(table.rest(0.35)) == [ROLL]


def test_dice_that_lie_for_half_a_second_beside_a_moving_hand_are_read():
    table = Watching()
    table.scene.dice = [replace(each, at=(2 + 2 * place, 2)) for place, each in enumerate(table.land(ROLL))]

    def waving():
        for frame in range(7):
            table.scene.palm = (12 + frame % 2, 12)
            yield table.scene.picture()

    assert table.rolls(waving()) == [ROLL]


def test_a_flickering_lamp_neither_starts_nor_holds_up_a_roll():
    table = Watching()

    def flickering(film):
        bands = np.arange(RIG.height)[:, None, None] / 45
        return (
            (picture * (0.9 + 0.1 * np.sin(bands + 2 * number))).astype(np.uint8) for number, picture in enumerate(film)
        )

    assert table.rolls(flickering(table.throw(ROLL)), flickering(table.rest(2))) == [ROLL]


def test_a_bump_or_a_new_resolution_starts_nothing_and_the_next_throw_is_read():
    table = Watching()
    table.rolls(
        table.throw([replace(each, at=(4 + 3 * place, 5 + place)) for place, each in enumerate(table.land(ROLL))])
    )
    assert table.rolls(np.roll(picture, (35, -50), (0, 1)) for picture in table.rest()) == []

    def larger(*films):
        return (cv2.resize(picture, None, fx=2, fy=2) for film in films for picture in film)

    assert table.rolls(larger(table.rest(1))) == []
    assert table.rolls(larger(table.scoop(), table.throw("red native"))) == ["red native"]


def test_the_first_throw_under_a_camera_that_has_moved_much_nearer_is_read():
    table = Watching()
    table.scene = Hands(replace(RIG, die_size=100)).scene
    table.tray = np.array([(0, 0), table.scene.rig.extent])
    assert table.rolls(table.rest(), table.throw("red native, blue journal")) == ["blue journal, red native"]


def test_dice_that_come_into_view_as_the_camera_wakes_up_are_no_roll():
    hands, tracker = Hands(), RollTracker(Reader(profile_of(RIG).reference))
    hands.scene.dice = hands.land(ROLL)
    waking = [
        cv2.GaussianBlur(picture, (0, 0), 7 / 1.5**age) // max(1, 6 - age) for age, picture in enumerate(hands.rest(2))
    ]
    looks = [look for age, picture in enumerate(waking) if (look := tracker.see(Frame(picture, age / FRAME_RATE)))]
    assert (len(looks[0].dice), len(looks[-1].dice), [die for look in looks for die in look.roll]) == (0, 3, [])


def test_a_still_noisy_table_needs_no_network():
    table = Watching()
    table.scene.light = Light(noise=9)
    table.rolls(table.throw(ROLL))
    looks = table.looks
    table.rolls(table.rest(5))
    assert table.looks == looks
