"""Throws through cameras that repeat, stall, shake and blur: each is played once, or the player is told why not."""

from dataclasses import replace
from itertools import count

import cv2
import numpy as np
import pytest

from mackenzie_calibration.areas import Areas
from mackenzie_engine.dice import Face
from mackenzie_simulation import gestures
from mackenzie_table.files.memory import Memory
from tests.films import RIG, CameraSeat, profile_of

ROLLS = "red footprints, blue journal, grey horseshoe", "red native, blue footprints, grey journal"


def repeating(film):
    for number, picture in enumerate(film):
        if number % 3 == 0:
            yield from [picture] * 3


def shaking(film, pixels=4):
    for number, picture in enumerate(film):
        shift = np.array([[1, 0, pixels * np.sin(number * 1.6)], [0, 1, pixels * np.cos(number * 1.1)]])
        yield cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


def noisy(film, level=16):
    rng = np.random.default_rng(0)
    grain = (level * rng.standard_normal((RIG.height, RIG.width, 3), np.float32) for _ in count())
    return (cv2.add(picture, next(grain), dtype=cv2.CV_8U) for picture in film)


def hunting(film):
    """Red lands at its worst, and is hardly a die until the others have come."""
    for number, picture in enumerate(film, 2):
        yield cv2.GaussianBlur(picture, (0, 0), 0.1 + 4 * np.sin(number / 5) ** 2)


def two_throws(seat):
    for roll in ROLLS:
        yield from seat.rest(1)
        yield from seat.throw(roll)
        yield from seat.rest(1.5)
        yield from seat.scoop()


@pytest.mark.parametrize("camera", [repeating, shaking, noisy, hunting])
def test_each_throw_is_one_turn_with_no_question_and_no_remark(camera):
    seat = CameraSeat(dice_only=True)
    told = seat.see(camera(two_throws(seat)))
    assert (told.rolls, told.asks, told.texts("note")) == (list(ROLLS), [], [])


def test_a_picture_that_freezes_on_flat_dice_with_other_faces_is_not_played():
    seat = CameraSeat(dice_only=True)
    landing = seat.land(ROLLS[0])
    seat.scene.dice = [replace(each, die=replace(each.die, face=Face.NATIVE), yaw=each.yaw + 1) for each in landing]
    assert seat.see([seat.scene.picture()] * 6).kinds == []
    seat.scene.dice = landing
    assert seat.see(seat.rest(1)).rolls == [ROLLS[0]]


def test_dice_that_lie_in_a_picture_with_no_noise_at_all_are_played():
    seat = CameraSeat(dice_only=True)
    seat.scene.dice = seat.land(ROLLS[0])
    assert seat.see([seat.scene.picture()] * gestures.FRAME_RATE).rolls == [ROLLS[0]]


def test_a_die_with_an_unknown_face_is_asked_about_even_if_it_is_scooped_up_soon():
    seat = CameraSeat(dice_only=True)
    seat.scene.symbols[Face.HORSESHOE] = cv2.putText(np.zeros((96, 96), np.uint8), "%", (22, 72), 0, 2.2, 255, 6)
    told = seat.see(seat.throw(ROLLS[0]), seat.rest(0.3), seat.scoop())
    assert (told.texts("note"), told.asks) == (["Grey shows a symbol that I do not know yet."], ["die"])


@pytest.mark.parametrize(
    ("camera", "cause"),
    [
        (lambda film: shaking(film, 28), "shakes"),
        (lambda film: (cv2.GaussianBlur(picture, (0, 0), 9) for picture in film), "blurred"),
        (lambda film: noisy(film, 45), "noisy"),
        (lambda film: noisy((picture // 9 for picture in film), 3), "dark"),
    ],
    ids=["shaking", "blur", "noise", "darkness"],
)
def test_a_throw_that_gives_no_turn_is_explained_within_two_seconds(camera, cause):
    seat = CameraSeat(dice_only=True)
    assert seat.see(camera(seat.rest(3))).kinds == []
    told = seat.see(camera([*seat.throw(ROLLS[0]), *seat.rest(1.5)]))
    assert told.rolls == [ROLLS[0]] or cause in " ".join(told.texts("note")), told


def test_noise_in_which_no_throw_could_be_noticed_is_named_at_once_and_only_once():
    seat = CameraSeat(dice_only=True)
    assert seat.see(noisy(seat.rest(3), 120)).texts("note") == [
        "I cannot read the dice. The picture is noisy: give the camera more light."
    ]


def test_a_die_that_is_nearly_out_of_view_is_named():
    seat = CameraSeat(dice_only=True)
    dice = [replace(each, at=at) for each, at in zip(seat.land(ROLLS[0]), [(5, 5), (9, 7), (-0.1, 6)], strict=True)]
    assert "edge of the picture" in " ".join(seat.see(seat.throw(dice), seat.rest(1.5)).texts("note"))


def test_the_players_own_dice_beside_his_tray_neither_hold_up_a_throw_nor_get_a_remark():
    tray = Areas({"roll": np.array([(0, 0), (400, 0), (400, 480), (0, 480)])})
    seat = CameraSeat(dice_only=True, memory=Memory(replace(profile_of(RIG), areas=tray)))
    own = [
        replace(each, at=(13, 3 + 3 * place)) for place, each in enumerate(seat.land("yellow native, white journal"))
    ]
    assert seat.see(seat.lay(own), seat.rest(2)).kinds == []
    his = [replace(each, at=(2 + 2.5 * place, 6)) for place, each in enumerate(seat.land(ROLLS[0]))]

    def spinning_beside():
        for frame in range(6):
            seat.scene.dice = [*his, own[0], replace(own[1], yaw=frame * 0.5)]
            yield seat.scene.picture()

    assert seat.see(spinning_beside()).rolls == [ROLLS[0]]
