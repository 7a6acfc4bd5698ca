import cv2
import numpy as np
import pytest

from mackenzie_calibration import books
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.notation import read_card, read_cards, read_die
from mackenzie_simulation import cards
from mackenzie_simulation.scene import Light, LyingDie, Paper, Rig, Scene

RIG = Rig(style=1)


@pytest.fixture(autouse=True)
def one_artwork(monkeypatch):
    """So that cards differ in their symbols alone."""
    artwork = cards._artwork(1)
    monkeypatch.setattr(cards, "_artwork", lambda number: artwork)
    cards.printed.cache_clear()
    yield
    cards.printed.cache_clear()


def paper(name, at=(10, 6), angle=0.4):
    return Paper(cards.printed(read_card(name)), at, angle)


def names(known, scene):
    found = books.reader_of(taught_book(set(read_cards(known)))).read(scene.picture())
    return [card.name for card in sorted(found, key=lambda card: card.centre[0])]


@pytest.mark.parametrize("seed", range(4))
def test_a_known_card_is_named_at_any_angle_in_any_light(seed):
    rng = np.random.default_rng(seed)
    scene = Scene(
        Rig(style=seed, slant=0.15 * seed, mirrored=seed == 1),
        Light.evening(rng),
        cards=[paper("RRM 8 bird", angle=1.7 * seed)],
    )
    assert names("RRM 3 bird, RRM 8 bird, RRM 8 fish, RRR 8 bird", scene) == ["RRM 8 bird"]


@pytest.mark.parametrize(
    "twin", ["RRM 3 bird", "RRM 6 bird", "RRM 9 bird", "RRM 8 fish", "RRR 8 bird", "RRM 8 bird t1", "RRM 8"]
)
@pytest.mark.parametrize("size", [22, 44])
def test_an_unknown_card_one_symbol_away_is_not_taken_for_it(twin, size):
    scene = Scene(Rig(die_size=size, style=1), Light(blur=0.9), cards=[paper(twin)])
    assert names("RRM 8 bird", scene) == [None]


def test_a_card_is_known_under_a_die_unless_that_hides_what_tells_it_apart():
    die = read_die("red native")
    assert names("RRM 4, RRM 5", Scene(RIG, cards=[paper("RRM 4", angle=0)], dice=[LyingDie(die, (11.3, 5))])) == [
        "RRM 4"
    ]
    assert names("RRM 4", Scene(RIG, cards=[paper("RRM 5", angle=0)], dice=[LyingDie(die, (8.75, 3.95))])) == [None]


def test_cards_that_touch_are_found_by_their_print():
    scene = Scene(RIG, cards=[paper("RRM/MM 4", (8, 6), 0), paper("RMRM 7 fish", (11.95, 6.6), 0)])
    assert names("RRM/MM 4, RMRM 7 fish", scene) == ["RRM/MM 4", "RMRM 7 fish"]


def test_a_tray_is_not_a_card():
    scene = Scene(RIG, cards=[paper("RRM 4")])
    cv2.rectangle(scene.table_top, (120, 30), (840, 510), (60, 90, 50), -1)
    assert names("RR 2", scene) == [None]
    scene.cards = []
    assert names("RR 2", scene) == []


def test_a_look_alike_has_no_name_but_a_likeliest_card():
    row = ["RRM 4", "RRM 5", "MM 7 fish"]
    picture = Scene(RIG, cards=[paper(name, (6 + 4.6 * slot, 6), 0.03) for slot, name in enumerate(row)]).picture()
    reader = books.reader_of(taught_book(set(read_cards("RRM 4, MM 7 fish"))))
    found = sorted(reader.read(picture), key=lambda card: card.centre[0])
    assert [(card.name, card.guess, card.likeliest, card.learnable) for card in found] == [
        ("RRM 4", None, None, True),
        (None, None, "RRM 4", True),
        ("MM 7 fish", None, None, True),
    ]
