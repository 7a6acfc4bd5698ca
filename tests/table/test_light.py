"""Light that changes in a game, and what corrections teach."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from mackenzie_calibration import profiles
from mackenzie_engine.dice import Colour, Face
from mackenzie_simulation.scene import Light, Rig, Scene, row_of
from mackenzie_table.files.memory import Memory
from mackenzie_table.seeing.own_symbols import knows_dice
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.dice.reference import Reference
from tests.engine.referee import FACES
from tests.films import RIG, CameraSeat, profile_of

ROLL = "red footprints, blue journal, grey horseshoe"
LAMP = Light((0.22, 0.42, 0.66), noise=3, bearing=1, ambient=0.3)


def throws_without_a_key(seat, throws):
    played = 0
    for _ in range(throws):
        roll = ", ".join(f"{colour} {seat.rng.choice(FACES)}" for colour in ("red", "blue", "grey"))
        rolls = seat.see(seat.throw(roll), seat.rest(1.5)).rolls
        assert rolls in ([], [roll])
        played += len(rolls)
        if seat.game.doubt:
            seat.say(roll)
        seat.see(seat.scoop())
    return played


def lights_in(profile):
    return {sample.origin for sample in profile.samples if sample.is_light}


@pytest.mark.parametrize(
    "light", [LAMP, Light((0.75, 0.55, 0.35)), Light((0.15, 0.5, 0.95))], ids=["warm", "cold", "red"]
)
@pytest.mark.slow
def test_from_day_to_another_light_and_back_needs_no_key_and_the_light_is_kept(tmp_path, light):
    path = tmp_path / "own.profile"
    seat = CameraSeat(dice_only=True, memory=Memory(profiles.replace_dice(path, profile_of(RIG).samples), path))
    for seat.scene.light, lights in (Light(), 0), (light, 1), (Light(), 1), (light, 1):
        seat.see(seat.rest())
        assert throws_without_a_key(seat, 2) == 2
        assert len(lights_in(profiles.load(path))) == lights


@pytest.mark.slow
def test_dusk_is_followed_without_being_asked():
    seat, played = CameraSeat(dice_only=True), 0
    for gains in np.geomspace((1, 1, 1), LAMP.gains, 8):
        seat.scene.light = Light(tuple(gains))
        played += throws_without_a_key(seat, 1)
    assert played == 8


@pytest.mark.parametrize(
    "dice", ["red native, blue journal, white native", "yellow native, yellow journal, red native"]
)
def test_the_players_own_dice_in_a_new_light_are_not_played_as_his(dice):
    seat = CameraSeat(dice_only=True)
    seat.scene.light = LAMP
    assert seat.see(seat.rest(), seat.throw(dice), seat.rest(1.5)).rolls == []


def test_nothing_is_learned_from_a_light_in_which_the_colours_are_in_doubt():
    seat = CameraSeat(dice_only=True)
    greys = (cv2.cvtColor(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR) for each in seat.turns(ROLL))
    assert (seat.see(greys).rolls, lights_in(seat.memory.profile)) == ([], set())


def test_relighting_by_key_does_not_play_its_throw():
    seat = CameraSeat(dice_only=True)
    seat.scene.light = LAMP
    seat.see(seat.rest())
    seat.say("relight")
    assert seat.see(seat.throw(ROLL), seat.scoop()).texts("note") == [
        "I have adapted to this light. Take the dice out, and play on."
    ]
    assert (seat.game.turns, throws_without_a_key(seat, 2)) == (0, 2)


def test_examples_from_two_lights_are_not_blended():
    scene, samples = Scene(RIG, LAMP), []
    for face in Face:  # Only the white dice were shown under the lamp.
        scene.dice = row_of(face, RIG, (Colour.WHITE,))
        (die,) = Reader(profile_of(RIG).reference).read(scene.picture()).dice
        samples += [replace(die.analysis.sample, colour="white", face=str(face))] * 2
    reader = Reader(Reference(profile_of(RIG).samples + samples))
    for light in Light(), LAMP:
        dice = reader.read(Scene(RIG, light, row_of(Face.NATIVE, RIG)).picture()).dice
        assert [die.colour for die in dice if die.sure] == list(Colour)


@pytest.mark.parametrize("strength", [0.3, 0.5, 0.7, 0.85])
@pytest.mark.parametrize("style", [1, 2])
def test_glare_makes_a_colour_unsure_and_never_wrong(strength, style):
    rig = replace(RIG, style=style)
    scene = Scene(rig, dice=row_of(Face.HORSESHOE, rig))
    for each in scene.dice:
        picture, top = scene.picture(), scene.stance(each).top
        spot = cv2.circle(np.zeros(picture.shape, np.float32), tuple(top.astype(int)), 22, (strength,) * 3, -1)
        glared = (picture + cv2.GaussianBlur(spot, (0, 0), 4) * (255 - picture)).astype(np.uint8)
        there = [
            die for die in Reader(profile_of(rig).reference).read(glared).dice if np.hypot(*(die.centre - top)) < 20
        ]
        assert [die.colour for die in there if die.sure] in ([], [each.die.colour])


def test_the_built_in_drawings_yield_to_one_correction_which_is_no_calibration(tmp_path):
    path = tmp_path / "default.profile"
    seat = CameraSeat(dice_only=True, rig=Rig(), memory=Memory(profiles.load(profiles.BUILT_IN), path))
    seat.scene.symbols[Face.NATIVE] = seat.scene.symbols[Face.HORSESHOE]  # This player's native is our horseshoe.
    roll = "red native, blue journal, grey footprints"
    assert "Is it red horseshoe?" in seat.see(seat.throw(roll)).texts("ask")[0]
    seat.say(roll)
    assert seat.see(seat.scoop(), seat.throw(roll)).rolls == [roll]
    assert not knows_dice(profiles.load(path))
