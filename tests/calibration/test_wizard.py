from dataclasses import replace
from itertools import count

import cv2
import numpy as np
import pytest

from mackenzie_calibration.advice import Flaw, covers_whole_table, flaws
from mackenzie_calibration.areas import Areas
from mackenzie_calibration.marking import Marking
from mackenzie_calibration.wizard import Mistake, Wizard, Wrong
from mackenzie_engine.dice import Colour, Die, Face
from mackenzie_simulation import scene as scenes
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_simulation.layout import WHOLE_TABLE
from mackenzie_simulation.scene import Light, LyingDie, Scene, row_of
from mackenzie_vision.dice.detection import find_dice
from mackenzie_vision.sources import Frame
from tests.films import RIG, Hands, profile_of

COLOURS = Colour.RED, Colour.BLUE, Colour.GREY, Colour.WHITE
ROLL = "red native, blue journal, grey footprints"


class Teacher(Hands):
    def __init__(self, pupil, rig=RIG):
        super().__init__(rig)
        self.pupil, self._numbers = pupil, count()

    def film(self, *films):
        for picture in (picture for film in films for picture in film):
            self.pupil.see(Frame(picture, next(self._numbers) / FRAME_RATE))

    def row(self, dice):
        self.film(self.lay(dice), self.rest(0.6))

    def teach(self, colours=COLOURS, layout=lambda dice: dice):
        for face in Face:
            self.row(layout(row_of(face, self.scene.rig, colours)))
        for _ in range(3):
            self.film(self.scoop(), self.throw(ROLL), self.rest(1.5))


@pytest.mark.parametrize(
    ("rig", "layout"),
    [
        (RIG, lambda dice: dice),
        (replace(RIG, mirrored=True, style=1), lambda dice: dice),
        (RIG, lambda dice: [replace(each, at=(each.at[1], 14 - each.at[0])) for each in dice]),
    ],
    ids=["left to right", "mirrored", "upwards"],
)
@pytest.mark.parametrize("own", [Colour.WHITE, Colour.YELLOW])
@pytest.mark.slow
def test_the_row_may_run_any_way(rig, layout, own):
    teacher = Teacher(wizard := Wizard(tuple(Face)), rig)
    teacher.teach((*COLOURS[:3], own), layout)
    assert wizard.reference.palettes[0].names == ("red", "blue", "grey", own)
    assert sorted(f"{die.colour} {die.face}" for die in wizard.throws[-1]) == sorted(ROLL.split(", "))
    assert (wizard.verdict.passed, wizard.verdict.alike, wizard.verdict.whole_table) == (True, None, False)


def test_each_teaching_mistake_asks_for_the_picture_again():
    teacher = Teacher(wizard := Wizard(tuple(Face)))
    teacher.row(row_of(Face.FOOTPRINTS, RIG, COLOURS))
    row = row_of(Face.HORSESHOE, RIG, COLOURS)
    for dice, mistake in (
        (row[:3], Mistake(Wrong.COUNT, "3")),
        ([row[0], replace(row[1], die=Die(Colour.BLUE, Face.NATIVE)), *row[2:]], Mistake(Wrong.ODD_FACE, "blue")),
        (row[:2] + row_of(Face.NATIVE, RIG, COLOURS)[2:], Mistake(Wrong.MIXED_FACES)),
        (row_of(Face.FOOTPRINTS, RIG, COLOURS), Mistake(Wrong.REPEATED, "footprints")),
        (row_of(Face.HORSESHOE, RIG, (Colour.BLUE, Colour.RED, Colour.GREY, Colour.WHITE)), Mistake(Wrong.ORDER)),
        (row_of(Face.HORSESHOE, RIG, (Colour.RED, Colour.BLUE, Colour.WHITE, Colour.GREY)), Mistake(Wrong.ORDER)),
    ):
        teacher.row(dice)
        assert (wizard.mistake, wizard.face) == (mistake, "horseshoe")
    teacher.row(row)
    assert (wizard.mistake, wizard.face) == (None, "journal")


def test_a_blurred_picture_is_not_kept_and_going_back_takes_the_same_dice_again():
    teacher = Teacher(wizard := Wizard(tuple(Face)))
    teacher.scene.light = Light(blur=2.6)
    teacher.row(row_of(Face.FOOTPRINTS, RIG, COLOURS))
    assert (wizard.face, wizard.flaws) == ("footprints", [Flaw.BLURRED])
    teacher.scene.light = Light()
    teacher.film(teacher.rest(1.5))
    assert wizard.face == "horseshoe"
    wizard.back()
    teacher.film(teacher.rest(1))
    assert wizard.face == "footprints"
    teacher.film(teacher.rest(1.5))
    assert wizard.face == "horseshoe"


def test_colours_that_are_too_alike_are_warned_of(monkeypatch):
    monkeypatch.setitem(scenes._PAINTS, Colour.WHITE, (146, 146, 146))
    Teacher(wizard := Wizard(tuple(Face)), replace(RIG, style=1)).teach()
    assert wizard.verdict.alike == ("grey", "white")


@pytest.mark.parametrize(
    ("rig", "light", "expected"),
    [
        (RIG, Light(), []),
        (RIG, Light((0.4, 0.55, 0.7), noise=4, blur=1), []),
        (RIG, Light((0.2, 0.2, 0.2)), [Flaw.DARK]),
        (RIG, Light(blur=2.6), [Flaw.BLURRED]),
        (replace(RIG, die_size=20), Light(), [Flaw.SMALL]),
        (replace(RIG, slant=0.72), Light(), [Flaw.STEEP]),
    ],
)
def test_what_is_wrong_with_the_picture(rig, light, expected):
    picture = Scene(rig, light, row_of(Face.NATIVE, rig)).picture()
    assert flaws(picture, find_dice(picture, rig.die_size)) == expected


def test_glare_and_a_view_of_the_whole_table():
    picture = Scene(WHOLE_TABLE, dice=row_of(Face.NATIVE, WHOLE_TABLE)).picture()
    assert covers_whole_table(picture, find_dice(picture, 35))
    assert flaws(cv2.circle(picture, (300, 300), 150, (255, 255, 255), -1), []) == [Flaw.GLARE]


def test_areas_are_marked_by_dice_or_points_or_skipped():
    old = Areas({"stock": np.ones((4, 2)), "roll": np.ones((4, 2))})
    teacher = Teacher(marking := Marking(profile_of(RIG).reference, old))
    die = Die(Colour.RED, Face.NATIVE)
    teacher.film(
        teacher.rest(),
        teacher.lay([LyingDie(die, (2, 2))]),
        teacher.lay([LyingDie(die, (2, 2)), LyingDie(die, (7, 8))]),
    )
    marking.skip()
    for corner in (400, 100), (600, 300):
        marking.point(np.array(corner))
    outlines = marking.areas().outlines
    assert list(outlines) == ["stock", "roll", "talk"]
    assert np.allclose([outlines["roll"].min(axis=0), outlines["roll"].max(axis=0)], [(80, 80), (280, 320)], atol=12)
