"""Cards as people own them: in sleeves, on mats, and with things on them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from mackenzie_calibration import books
from mackenzie_engine.notation import read_card, read_die
from mackenzie_simulation.hands import draw_hand, hand
from mackenzie_simulation.scene import LyingDie, Paper, Rig, Scene
from tests import cards
from tests.vision import card_sets
from tests.vision.card_scenes import Printed, book_of

RIG = Rig(640, 480, 40, style=1)
MIDDLE = np.array([8, 6])
DIGIT, SPECIES, BLANK = MIDDLE - (1.27, 2.07), MIDDLE + np.array([1.23, -2.03]), MIDDLE + np.array([1.6, -0.3])


def sprite(name):
    return cards.printed(read_card(name), artwork=1)


def table(name, at=MIDDLE):
    return Scene(RIG, cards=[Paper(sprite(name), tuple(at))])


def read(known, picture):
    book = book_of([Printed(name, sprite(name)) for name in known.split(", ")])
    return [(card.name, card.guess) for card in books.reader_of(book).read(picture)]


@pytest.mark.parametrize("hindrance", ["sleeve", "mat", "slant"])
@pytest.mark.slow
def test_what_hides_nothing_costs_no_name(hindrance):
    counts = card_sets.named_despite(hindrance, scenes=6)
    assert (counts["right"], counts["wrong"]) == (3, 0)


@pytest.mark.parametrize("hindrance", ["cut by the frame", "die", "coin", "fingers", "shadow", "glare"])
@pytest.mark.slow
def test_what_hides_a_part_gives_a_name_or_a_guess_but_no_wrong_name(hindrance):
    counts = card_sets.named_despite(hindrance, scenes=8)
    assert counts["wrong"] == 0
    assert counts["right"] + counts["guessed"] >= 3


def under(thing, name, spot):
    scene = table(name)
    if thing == "die":
        scene.dice = [LyingDie(read_die("blue journal"), tuple(spot))]
    elif thing == "coin":
        scene.on_top = [Paper(cards.coin(), tuple(spot), width=1.4)]
    picture = scene.picture()
    if thing == "finger":
        side = np.sign(spot[0] - MIDDLE[0])
        draw_hand(picture, hand(), (spot + np.array([5.9 * side, 0])) * RIG.die_size, RIG.die_size, -side * np.pi / 2)
    return cards.with_glare(picture, spot * RIG.die_size, 28, 400) if thing == "glare" else picture


@pytest.mark.parametrize("thing", ["die", "coin", "glare"])
def test_a_thing_on_the_artwork_does_not_matter(thing):
    assert read("RM 4, RM 5", under(thing, "RM 4", BLANK)) == [("RM 4", None)]


@pytest.mark.parametrize("thing", ["die", "coin", "glare", "finger"])
def test_a_thing_on_the_digit_leaves_only_a_guess(thing):
    assert read("RM 4", under(thing, "RM 5", DIGIT)) == [(None, "RM 4")]


def test_a_soft_shadow_across_the_card_does_not_matter():
    shade = 0.78 + 0.22 * np.tanh((np.arange(RIG.width) - 300) / 30)
    assert read("RM 4, RM 5", (table("RM 4").picture() * shade[:, None]).astype(np.uint8)) == [("RM 4", None)]


def test_a_symbol_more_may_lie_under_a_coin():
    assert read("RM 4", under("coin", "RM 4 bird", SPECIES)) == [(None, "RM 4")]


@pytest.mark.parametrize("twin", ["RM 5", "RM 4 fish", "RM 4 t1", "RMM 4"])
def test_a_look_alike_is_not_even_guessed_while_its_symbol_shows(twin):
    assert read("RM 4", under("die", twin, BLANK)) == [(None, None)]


def test_a_card_that_the_frame_cuts_is_named_by_what_is_left_and_cannot_be_learned():
    reader = books.reader_of(book_of([Printed("RM 4", sprite("RM 4"))]))
    (bottom_cut,) = reader.read(table("RM 4", (8, 9.55)).picture())
    (digit_cut,) = reader.read(table("RM 4", (8, 1.4)).picture())
    assert (bottom_cut.name, bottom_cut.learnable) == ("RM 4", False)
    assert (digit_cut.name, digit_cut.guess, digit_cut.learnable) == (None, "RM 4", False)


def test_a_mirrored_card_without_an_outline_is_found_by_its_print():
    scene = table("RRM/MM 4 bird", (8, 9.55))
    scene.rig = replace(RIG, mirrored=True)
    scene.table_top[:] = cards.printed_mat(np.random.default_rng(0), RIG.width, RIG.height)
    assert ("RRM/MM 4 bird", None) in read("RRM/MM 4 bird, RRM/MM 5 bird", scene.picture())


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (40, 40), (500, 500)])
def test_noise_of_any_size_holds_no_card(size):
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    assert read("RM 4", noise) == read("RM 4", cv2.blur(noise, (5, 5))) == []


@pytest.mark.usefixtures("data")
@pytest.mark.parametrize(
    ("folder", "least"),
    [(card_sets.PHOTOGRAPHS[0], 35), (card_sets.PHOTOGRAPHS[1], 42)],
    ids=["sleeves", "playing cards"],
)
@pytest.mark.slow
def test_photographs(folder, least):
    counts = card_sets.named(card_sets.taught_book(folder), folder)
    assert counts["wrong"] == 0
    assert counts["right"] >= least
