"""Which areas an arm hides, on printed boards."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from mackenzie_engine.cards import Kind
from mackenzie_engine.notation import read_card
from mackenzie_simulation import camp, layout, opponent
from mackenzie_simulation.scene import Scene
from mackenzie_vision.crops import shrink
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking import area_guard
from mackenzie_vision.tracking.arms import Arms
from mackenzie_vision.tracking.motion import MotionDetector
from mackenzie_vision.tracking.registration import CameraMove, Keyframe


def _still(picture, small):
    scale = len(small) / len(picture)
    return SimpleNamespace(frame=Frame(picture, 0), small=small, scale=scale, moving=small[..., 0] * 0, quiet=True)


@pytest.mark.parametrize("seed", range(4))
def test_an_arm_hides_a_bank_only_while_it_is_there_and_a_new_card_hides_nothing(seed):
    scene, rng, arms = Scene(camp.OVER_THE_CAMP), np.random.default_rng(seed), Arms()
    plan = camp.set_table(scene, seed)
    lying, outlines = layout.Layout(scene, rng, opponent.set_up(rng), plan), plan.outlines(scene.rig)

    def hidden(palm=None):
        scene.palm = palm
        picture = scene.picture()
        arms.update(_still(picture, shrink(picture, 0.25)), [outlines["discoveries"], outlines["tribes"]])
        return arms.cover(outlines["talk"])

    over_the_bank = tuple(plan.boxes["talk"].mean(axis=0))
    hidden(over_the_bank)
    assert [hidden(), hidden(over_the_bank), hidden()] == [False, True, False]
    arms.notice_move(6)
    assert [hidden(over_the_bank), hidden()] == [True, False]
    arms.notice_move(100)
    assert [hidden(over_the_bank), hidden(), hidden(over_the_bank), hidden()] == [False, False, True, False]
    lying.deal(Kind.TRIBE, 1, read_card("friendly t4"), lying.take(Kind.TRIBE, 1))
    assert (hidden(), arms.in_view) == (False, False)


def test_an_arm_that_just_covers_a_card_is_an_arm_though_the_cards_edges_were_sharper():
    arms, table = Arms(), np.full((135, 240, 3), (40, 80, 120), np.uint8)
    for card_or_arm in (140, 170, 190), (80, 125, 170):
        small = cv2.rectangle(table.copy(), (100, 95), (122, 135), card_or_arm, -1)
        arms.update(_still(small, small), [])
    assert arms.in_view


@pytest.mark.parametrize(("pixels", "is_quiet"), [(1, True), (6, False)])
def test_a_trembling_camera_hides_no_row_and_a_slight_tremor_is_no_motion(pixels, is_quiet):
    scene, rng, arms = Scene(camp.OVER_THE_CAMP), np.random.default_rng(0), Arms()
    plan = camp.set_table(scene, 0)
    layout.Layout(scene, rng, opponent.set_up(rng), plan)
    picture, row = scene.picture(), plan.outlines(scene.rig)["tribes"]
    motion = MotionDetector(picture.shape, scene.rig.die_size)
    for time, shift in enumerate([0, pixels]):
        arms.update(scaled := motion.notice(Frame(np.roll(picture, shift, axis=1), time / 10)), [row])
    assert (scaled.quiet, arms.cover(row)) == (is_quiet, False)


@pytest.mark.parametrize(("degrees", "is_move"), [(0.03, False), (3, True)])
def test_the_areas_stay_for_a_move_of_a_pixel(monkeypatch, degrees, is_move):
    picture = np.zeros((1080, 1920, 3), np.uint8)
    matrix = np.vstack([cv2.getRotationMatrix2D((960, 540), degrees, 1), (0, 0, 1)])
    monkeypatch.setattr(area_guard, "find_move", lambda earlier, later: CameraMove(matrix, support=0.8))
    guard = area_guard.AreaGuard(outlines := {"talk": np.array([(0, 0), (900, 0), (900, 500)])}, picture)
    guard.follow(Keyframe(picture))
    assert (guard.outlines is not outlines) == is_move
