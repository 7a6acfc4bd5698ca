"""The reader on our own simulated tables, with drawings that no training picture has."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from mackenzie_calibration import profiles
from mackenzie_calibration.errors import RelightError
from mackenzie_calibration.teaching import relight
from mackenzie_engine.dice import Colour, Die, Face
from mackenzie_engine.notation import read_cards
from mackenzie_models import networks
from mackenzie_simulation.cards import printed
from mackenzie_simulation.hands import lay
from mackenzie_simulation.scene import Light, LyingDie, Paper, Rig, Scene, row_of, slip
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.dice.reference import Reference
from tests.films import RIG, Hands, profile_of

EVERY_DIE = [f"{colour} {face}" for colour in Colour for face in Face]
RED = LyingDie(Die(Colour.RED, Face.HORSESHOE), (8, 6), 0.5)


def read(scene, taught=RIG, picture=None):
    return Reader(profile_of(taught).reference).read(scene.picture() if picture is None else picture).dice


def labels(dice, only_sure=True):
    return sorted(f"{die.colour} {die.face}" for die in dice if die.sure or not only_sure)


@pytest.mark.parametrize("style", range(1, 7))
def test_unseen_drawings_are_read_in_evening_light(style):
    hands = Hands(Rig(style=style), style)
    hands.scene.light, hands.scene.dice = Light.evening(hands.rng), hands.land(", ".join(EVERY_DIE))
    dice = read(hands.scene, Rig(style=style))
    assert labels(dice, only_sure=False) == sorted(EVERY_DIE)
    assert len(labels(dice)) >= 19


@pytest.mark.parametrize(("size", "width"), [(28, 640), (90, 1280), (200, 2400), (30, 3000)])
def test_touching_dice_of_any_size_are_read_with_one_profile(size, width):
    rig = replace(RIG, width=width, height=width * 3 // 4, die_size=size)
    x, y = rig.extent / 2
    dice = [
        LyingDie(Die(colour, face), (x + 1.02 * place, y))
        for place, (colour, face) in enumerate(zip(Colour, Face, strict=False))
    ]
    found = read(Scene(rig, dice=dice))
    assert labels(found) == sorted(str(each.die) for each in dice)
    assert np.allclose([die.size for die in found], size, rtol=0.12)


def test_a_camera_that_has_begun_to_mirror_is_still_read():
    rig = replace(RIG, mirrored=True)
    assert labels(read(Scene(rig, dice=row_of(Face.JOURNAL, rig)))) == sorted(f"{colour} journal" for colour in Colour)


@pytest.mark.parametrize(
    "scene",
    [
        *(Scene(RIG, dice=[replace(RED, cocked=tilt, yaw=yaw)]) for tilt, yaw in ((0.5, 0), (0.6, 2), (-0.7, 1))),
        Scene(RIG, dice=[replace(RED, at=(0.2, 6))]),
        Scene(RIG, dice=[RED], on_top=[Paper(printed(read_cards("RR 2")[0]), (10, 6))]),
    ],
    ids=["cocked", "more cocked", "on an edge", "cut by the frame", "half hidden"],
)
def test_a_die_that_is_not_clear_is_not_sure(scene):
    assert labels(read(Scene(RIG, dice=[RED]))) == ["red horseshoe"]
    assert labels(read(scene)) == []


@pytest.mark.parametrize("text", ["7", "X", "O", "%", "T"])
def test_a_symbol_never_taught_is_found_but_unsure(text):
    scene = Scene(RIG, dice=[RED])
    scene.symbols[Face.HORSESHOE] = cv2.putText(
        np.zeros((96, 96), np.uint8), text, (26, 72), cv2.FONT_HERSHEY_SIMPLEX, 2.2, 255, 6
    )
    assert [die.sure for die in read(scene)] == [False]


def test_print_and_fingers_are_not_dice():
    cards = [
        Paper(printed(card), (3 + 5 * place, 4), place)
        for place, card in enumerate(read_cards("RRM/MM 3 bird, wary t2"))
    ]
    scene = Scene(RIG, cards=[*cards, Paper(slip(2), (13, 4), 0.3, 1.6)], palm=(12, 13))
    picture = scene.picture()
    for place, mask in enumerate(scene.symbols.values()):  # The dice's own symbols, printed on flat squares.
        icon = np.dstack([np.where(mask[..., None] > 128, 240, (52, 54, 186)), np.full_like(mask, 255)]).astype(
            np.uint8
        )
        lay(picture, icon, np.array([50 + 70 * place, 400]), np.eye(2) * 40 / 96)
    assert labels(read(scene, picture=picture)) == []


def test_dice_with_other_inks_than_the_taught_ones_get_the_right_guess():
    rig = replace(RIG, style=4)
    dice = read(Scene(rig, dice=row_of(Face.JOURNAL, rig, (Colour.RED, Colour.BLUE, Colour.GREY))))
    assert ([die.colour for die in dice], labels(dice)) == (["red", "blue", "grey"], [])


def test_one_wrong_label_is_outvoted():
    samples = profile_of(RIG).samples
    reference = Reference([replace(samples[0], face="native"), *samples[1:]])
    assert [each.sample.crop is samples[0].crop for each in reference.outvoted] == [True]
    assert len(labels(Reader(reference).read(Scene(RIG, dice=row_of(Face.FOOTPRINTS, RIG)).picture()).dice)) == 5


def test_relight_adapts_to_another_table_light_and_distance():
    rig = replace(RIG, die_size=64, width=960, height=720, slant=0.4)
    scene = Scene(rig, Light((0.3, 0.5, 0.7)), row_of(Face.NATIVE, rig))
    scene.table_top = Scene(replace(rig, style=1)).table_top
    relit = relight(profile_of(RIG).reference, scene.picture())
    scene.dice = row_of(Face.JOURNAL, rig, (Colour.GREY,))
    assert labels(Reader(relit).read(scene.picture()).dice) == ["grey journal"]


@pytest.mark.parametrize("colours", [(), (Colour.RED,), (Colour.RED, Colour.RED, Colour.BLUE, Colour.BLUE)])
def test_relight_refuses_what_is_not_one_of_each_colour(colours):
    with pytest.raises(RelightError):
        relight(profile_of(RIG).reference, Scene(RIG, dice=row_of(Face.NATIVE, RIG, colours)).picture())


def test_the_models_are_small_and_the_built_in_profile_was_made_with_them():
    assert sum(path.stat().st_size for path in Path(networks.__file__).parent.glob("*.onnx")) <= 5_000_000
    assert all(sample.vectors is not None for sample in profiles.load(profiles.BUILT_IN).samples)


@pytest.mark.slow
def test_a_picture_with_hundreds_of_dice_is_read_to_its_end():
    rig = replace(RIG, width=1500, height=1000)
    dice = [replace(RED, at=(1.5 + 1.8 * column, 1.5 + 1.8 * row)) for column in range(20) for row in range(13)]
    assert labels(read(Scene(rig, dice=dice)), only_sure=False) == ["red horseshoe"] * 260
