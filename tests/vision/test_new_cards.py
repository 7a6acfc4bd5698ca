"""Learning the whole of the card that was just laid down, and nothing else."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from mackenzie_calibration import books
from mackenzie_calibration.errors import CalibrationError
from mackenzie_calibration.showing import CardsShown
from mackenzie_engine.notation import read_card, read_dice
from mackenzie_simulation import surfaces
from mackenzie_simulation.scene import Light, LyingDie, Paper, Rig, Scene
from mackenzie_vision import pictures
from mackenzie_vision.cards.outlines import area
from mackenzie_vision.sources import Frame
from tests import cards
from tests.vision.card_scenes import Printed, book_of

RIG = Rig(die_size=40, style=1)
DICE = read_dice("red native, blue journal, grey footprints")


def paper(name, at=(12, 6.5), angle=0.1):
    return Paper(cards.printed(read_card(name), artwork=1), at, angle)


def knowing(*names):
    return book_of([Printed(name, paper(name).sprite) for name in names])


def laid(scene, papers, book=()):
    """What is new once `papers` lie on the table, in a little less light and from a camera that shook."""
    before = scene.picture()
    scene.cards, scene.light = papers, Light(gains=(0.88, 0.9, 0.93))
    found = books.reader_of(list(book)).newly_laid(np.roll(scene.picture(), (1, 2), (0, 1)), before)
    return sorted(found, key=lambda card: card.centre[0])


def is_whole(card):
    return card.learnable and 0.85 < area(card.corners) / (4 * 5.6 * RIG.die_size**2) < 1.05


def test_only_the_card_is_new_among_dice_and_a_coaster_that_is_in_the_book():
    coaster = Paper(cards.coaster(), (4, 5))
    dice = [LyingDie(die, at) for die, at in zip(DICE, [(14.2, 6), (17, 9), (9.7, 4)], strict=True)]
    book = book_of([Printed("RR 2", coaster.sprite)])
    (card,) = laid(Scene(RIG, cards=[coaster], dice=dice), [coaster, paper("RRM 4")], book)
    assert card.name is None
    assert is_whole(card)
    assert card.centre == pytest.approx((482, 261), abs=4)


@pytest.mark.parametrize("mat", [False, True])
def test_a_row_that_nearly_touches_is_three_cards(mat):
    scene = Scene(RIG)
    if mat:
        scene.table_top[:] = cards.printed_mat(np.random.default_rng(1), RIG.width, RIG.height)
    row = [paper(name, (8 + 4.08 * place, 6.5), 0) for place, name in enumerate(["RRM 4", "MM 3 fish", "RRM 5"])]
    found = laid(scene, row, knowing("RRM 4"))
    assert [(card.name, is_whole(card)) for card in found] == [("RRM 4", True), (None, True), (None, True)]


@pytest.mark.parametrize("twin", ["RRM 9 bird", "RRM 8", "RRM 8 bird t1"])
def test_a_look_alike_in_the_very_same_place_is_new(twin):
    assert [card.name for card in laid(Scene(RIG, cards=[paper("RRM 8 bird")]), [paper(twin)], knowing(twin))] == [twin]


@pytest.mark.parametrize("die_comes", [False, True])
def test_a_die_that_comes_or_goes_makes_no_card_new(die_comes):
    scene = Scene(RIG, cards=[paper("RRM 4")])
    bare = scene.picture()
    scene.dice = [LyingDie(DICE[0], (11, 4.6))]
    before, picture = (bare, scene.picture())[:: 1 if die_comes else -1]
    assert books.reader_of(knowing("RRM 4")).newly_laid(picture, before) == []


def test_a_printed_frame_is_not_new_when_its_card_is_taken_nor_learned_with_it():
    scene = Scene(RIG)
    cv2.rectangle(scene.table_top, (388, 136), (572, 384), (225, 225, 225), 3)
    cv2.putText(scene.table_top, "DECK", (430, 270), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (225, 225, 225), 2)
    assert [is_whole(card) for card in laid(scene, [paper("RRM 4", angle=0)])] == [True]
    assert laid(scene, []) == []


def test_without_an_earlier_picture_every_card_is_new():
    picture, reader = Scene(RIG, cards=[paper("RRM 4")]).picture(), books.reader_of(knowing("RRM 4"))
    for before in None, picture[:100]:
        assert [card.name for card in reader.newly_laid(picture, before)] == ["RRM 4"]


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_large_dice_in_a_tray_are_no_card_even_when_pushed_together(columns):
    places = [
        (5.2 + 1.02 * (number % columns), 3 + 1.02 * (number // columns)) for number in range(columns**2 - columns or 1)
    ]
    scene = Scene(Rig(1280, 720, 100, style=1), dice=[LyingDie(DICE[n % 3], at) for n, at in enumerate(places)])
    cv2.rectangle(scene.table_top, (200, 60), (1080, 660), (60, 90, 50), -1)
    assert books.reader_of([]).read(scene.picture()) == []


def boxed(name):
    """A card with a text box that all cards share."""
    sprite = paper(name).sprite.copy()
    cv2.rectangle(sprite, (18, 188), (222, 318), (235, 240, 240, 255), -1)
    cv2.rectangle(sprite, (18, 188), (222, 318), (30, 30, 30, 255), 3)
    for line, words in enumerate(["Cross the river,", "then make camp", "and write it down"]):
        cv2.putText(sprite, words, (28, 222 + 36 * line), cv2.FONT_HERSHEY_SIMPLEX, 0.65, (30, 30, 30, 255), 2)
    return sprite


def close_up(sprite, at=(5, 4)):
    return Scene(Rig(640, 512, 64, style=1), cards=[Paper(sprite, at, 0.1)]).picture()


def test_a_card_is_stored_whole_and_not_its_text_box():
    assert area(books.outline_in(close_up(boxed("RRM 4")))) == pytest.approx(4 * 5.6 * 64**2, rel=0.05)
    with pytest.raises(CalibrationError, match="all four corners"):
        books.page_from("RRM 4", close_up(boxed("RRM 4"), (5, 1.5)))


def test_a_card_that_is_too_small_is_refused_with_its_size():
    with pytest.raises(CalibrationError, match=r"6\d pixels wide, but needs 75"):
        books.page_from("RRM 4", Scene(Rig(320, 240, 16, style=1), cards=[paper("RRM 4")]).picture())


def test_a_text_box_in_an_old_book_names_no_card():
    box = cv2.resize(np.rot90(boxed("RRM 4")[188:319, 18:223, :3]), (160, 224))
    (card,) = books.reader_of([books.Page.of("RRM 4", box)]).read(close_up(boxed("MM 7")))
    assert (card.name, card.learnable) == (None, True)
    assert area(card.corners) == pytest.approx(4 * 5.6 * 64**2, rel=0.05)


def test_the_released_book_still_names_its_cards():
    book = books.load(Path(__file__).parents[1] / "samples/version-1/books/default.book")
    # A card with no digit, since each release of OpenCV draws those differently.
    scene = Scene(RIG, cards=[Paper(cards.printed(read_card("wary t2")), (12, 6), 2)])
    assert [card.name for card in books.reader_of(book).read(scene.picture())] == ["wary t2"]


def test_a_page_is_found_again_only_if_it_shows_that_card_and_has_no_rival():
    picture = Scene(RIG, cards=[paper("RRM 4")]).picture()
    (card,) = books.reader_of([]).read(picture)
    page, twin = books.Page.of("RRM 4", card.face), books.Page.of("RRM 4", knowing("RRM 5")[0].card.face)
    assert books.finds_again([*knowing("RRM 5", "RRM 4 t1"), page], page, picture, card.corners)
    assert not books.finds_again([twin], twin, picture, card.corners)
    assert not books.finds_again([books.Page.of("MM 2", card.face), page], page, picture, card.corners)


def test_the_book_screen_offers_only_a_card_that_is_wholly_in_view():
    book = knowing("RRM 4")
    scene, shown = Scene(RIG), CardsShown(lambda: books.reader_of(book), bool)
    for tick in range(30):
        scene.cards = [paper("RRM 4", (4, 1.4)), paper("MM 7")] if tick > 5 else []
        shown.see(Frame(scene.picture(), tick / 15))
    assert shown.new.corners.mean(axis=0) == pytest.approx((482, 261), abs=4)
    shown.name("MM 7")
    assert ([card.name for card in shown.cards], shown.new) == (["MM 7"], None)


def test_the_commands_give_a_guess_apart_and_point_out_a_card_with_two_names(run, tmp_path):
    scene = Scene(RIG, cards=[paper("RRM 4", angle=0)])
    cv2.imwrite(str(tmp_path / "bare.png"), scene.picture())
    scene.dice = [LyingDie(DICE[0], (10.75, 4.45))]
    cv2.imwrite(str(tmp_path / "covered.png"), scene.picture())
    run.done("cards", "add", "RRM 4", tmp_path / "bare.png")
    (found,) = run.json("cards", "find", tmp_path / "covered.png")
    assert (found["cards"], [(each["card"], each["guess"]) for each in found["guesses"]]) == ([], [(None, "RRM 4")])
    assert "same card as RRM 4" in run("cards", "add", "RRM 5", tmp_path / "bare.png").stdout


@pytest.mark.slow
def test_a_photograph_is_stored_whole_or_refused(data):
    folder = data / "photos/sleeves"
    for number in range(24):
        picture = pictures.load(folder / f"test-{number:03}.jpg")
        if number in range(15, 20):  # The frame cuts these.
            with pytest.raises(CalibrationError, match="all four corners"):
                books.outline_in(picture)
        else:
            face = books.page_from("RRM 2", picture).card.face
            # These cards have a black border, which a box from their print has not.
            assert np.median(np.concatenate([face[:, 3], face[:, -4]])) < 0.5 * np.percentile(face, 95)


@pytest.mark.parametrize("style", range(3))
def test_a_white_card_on_pale_wood_is_learned_without_a_shadow_to_go_by(style):
    rng = np.random.default_rng(style)
    before = surfaces.wood(rng, 640, 480, (212, 226, 236), 0.04)
    face = np.full((224, 160, 3), (232, 234, 236), np.uint8)
    for x, y in rng.integers((30, 30), (130, 194), (7, 2)).tolist():
        cv2.drawMarker(face, (x, y), (40, 40, 40), cv2.MARKER_TRIANGLE_UP, 22, 3)
    picture = before.copy()
    turned = cv2.getRotationMatrix2D((80, 112), 25 * style, 1) + np.array([(0, 0, 240), (0, 0, 130)])
    cv2.warpAffine(face, turned, (640, 480), picture, borderMode=cv2.BORDER_TRANSPARENT)
    (card,) = books.reader_of([]).newly_laid(picture, before)
    assert is_whole(card)
    assert books.reader_of([books.page_from("R 1", picture)]).name_at(picture, card.corners) == "R 1"
