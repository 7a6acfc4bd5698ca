import cv2
import numpy as np
import pytest

from mackenzie_calibration import books, profiles
from mackenzie_calibration.areas import BANKS, ROWS
from mackenzie_calibration.errors import NoTableError, TableError
from mackenzie_calibration.finding import find_areas
from mackenzie_engine.cards import Tribe
from mackenzie_simulation.cards import printed
from mackenzie_simulation.scene import Paper, Scene
from mackenzie_table.running.table_search import row_of
from tests.calibration.tables import book_for, drawn, filmed, filmed_book, needs_film, simulated
from tests.support import SHARED, mackenzie


def found(shot, book=(), earlier=None):
    return find_areas(shot.picture, books.reader_of(book), row_of, earlier)


@needs_film
@pytest.mark.parametrize(
    "view",
    [{}, {"turn": 90}, {"turn": 180}, {"zoom": 2 / 3, "size": (1280, 720)}, {"slant": (0.35, 0.2), "zoom": 0.72}],
    ids=str,
)
def test_a_table_that_is_laid_out_as_in_the_drawing_needs_no_book_whichever_way_up(view):
    shot = filmed().seen(**view)
    assert shot.faults(found(shot).outlines) == []


@needs_film
def test_the_other_way_round_is_told_by_the_book_or_by_the_last_evening():
    shot = filmed().seen(mirrored=True)
    by_book = found(shot, filmed_book())
    assert shot.faults(by_book.outlines) == []
    assert shot.faults(found(shot).swapped(*ROWS).swapped(*BANKS).outlines) == []
    turned = shot.seen(turn=90)
    assert turned.faults(found(turned, earlier=by_book).outlines) == []
    assert turned.faults(found(turned, earlier=by_book.swapped(*BANKS)).swapped(*BANKS).outlines) == []


@needs_film
@pytest.mark.parametrize(
    ("view", "fault"),
    [
        ({"shift": (0, 0.06)}, "the tribes are cut off: raise the phone"),
        ({"shift": (0, -0.06)}, "the discoveries are cut off: raise the phone"),
        ({"shift": (0.28, 0), "size": (1300, 1080)}, "there is no room to throw"),
    ],
)
@pytest.mark.slow
def test_what_is_cut_off_is_named(view, fault):
    with pytest.raises(TableError, match=fault):
        found(filmed().seen(**view), filmed_book())


@pytest.mark.parametrize("seed", range(200, 204))
def test_a_deck_a_pile_and_a_missing_card_do_not_mislead(seed):
    shot = drawn(seed, missing=seed % 6).seen(turn=90 * seed, zoom=0.9)
    assert shot.faults(found(shot, book_for(shot)).outlines) == []


@pytest.mark.parametrize("seed", [1, 2])
def test_a_printed_board_with_the_deck_beside_the_lid(seed):
    shot, book = simulated(seed)
    assert shot.faults(found(shot, book[:6]).outlines) == []


def test_cards_shown_in_a_tray_are_no_table():
    scene = Scene(cards=[Paper(printed(Tribe(False, 1 + slot)), (5 + 5 * slot, 5)) for slot in range(3)])
    with pytest.raises(NoTableError):
        find_areas(scene.picture(), books.reader_of([]), row_of)


@needs_film
@pytest.mark.parametrize("name", ["cards/test-04.jpg", "photos/printed-board/Medium_3_0.jpg"])
def test_cards_in_rows_or_another_game_are_no_table(name):
    with pytest.raises(NoTableError):
        find_areas(cv2.imread(str(SHARED / "data" / name)), books.reader_of([]), row_of)


@pytest.mark.slow
def test_the_command_stores_what_it_finds_and_keeps_that_when_it_finds_nothing(tmp_path):
    shot, table, bare = drawn(201), tmp_path / "table.png", tmp_path / "bare.png"
    cv2.imwrite(str(table), shot.picture)
    cv2.imwrite(str(bare), np.full((1, 1, 3), 90, np.uint8))
    books.change(books.SHELF.named("mine"), lambda _: book_for(shot))
    assert mackenzie("areas", "--find", table, "--book", "mine").returncode == 0
    failed = mackenzie("areas", "--find", bare)
    assert failed.returncode != 0
    assert "bare.png: no camp board" in failed.stderr
    stored = profiles.load(profiles.SHELF.named("default")).areas
    assert (shot.faults(stored.outlines), stored.anchor is not None) == ([], True)
    assert "Give either" in mackenzie("areas").stderr
