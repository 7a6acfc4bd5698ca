"""Slips, areas, and whole games."""

from collections import Counter
from dataclasses import replace
from functools import partial

import cv2
import pytest

from mackenzie_calibration.areas import Areas
from mackenzie_cli.simulated import simulated_game, taught_book
from mackenzie_engine.cards import Kind
from mackenzie_engine.dice import Camp, Colour
from mackenzie_engine.notation import read_cards, read_dice
from mackenzie_engine.position import Position
from mackenzie_simulation import layout
from mackenzie_simulation.player import Scenario
from mackenzie_simulation.scene import SLIP_WIDTH, Rig, scattered, slip
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.records import Settings
from mackenzie_table.running.commands import Begin
from mackenzie_table.seeing.sights import Slip
from mackenzie_vision.markers import find_markers
from tests.films import RIG, CameraSeat, Hands, profile_of
from tests.table import filmed_games

NATIVE = "red native, blue journal, grey journal"


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.slow
def test_each_slip_acts_once(mirrored):
    seat = CameraSeat("RRM", "red journal, blue journal", NATIVE, rig=replace(RIG, mirrored=mirrored))

    def shown(which):
        return seat.see(seat.show(slip(which), SLIP_WIDTH), seat.do(lambda: None, linger=1), seat.take_away()).of(
            "state"
        )

    assert [state["claim"]["card"] for state in shown(Slip.WARY)] == ["wary"]
    assert [state["claim"] for state in shown(Slip.LOST)] == [None]
    assert [state["turns"] for state in shown(Slip.UNDO) + shown(Slip.UNDO)] == [2, 1]
    seat.say("red native, blue native")
    assert shown(Slip.FRIENDLY) == []
    assert [state["pile"] for state in shown(Slip.EMPTY)] == [["friendly"]]


def test_the_printed_page_has_every_slip(run, tmp_path):
    for name in "slips.png", "slips.pdf":
        run.done("slips", tmp_path / name, "--lang", "de")
    assert sorted(number for number, _ in find_markers(cv2.imread(str(tmp_path / "slips.png")))) == list(Slip)
    assert (tmp_path / "slips.pdf").read_bytes().startswith(b"%PDF")


TABLE = replace(layout.WHOLE_TABLE, style=1)
POSITION = Position(
    camp=Camp(Counter({Colour.RED: 2, Colour.YELLOW: 1}), Counter({Colour.BLUE: 1})),
    stock=read_dice("blue journal, blue native, yellow footprints"),
    discoveries=read_cards("RRRR 5, RM 3 bird, MM 6"),
    tribes=read_cards("wary t1, wary t3, wary t2"),
)


def whole_table(*lines, known=POSITION.discoveries + POSITION.tribes):
    memory = Memory(replace(profile_of(TABLE), areas=Areas(layout.outlines(TABLE))))
    memory.book = taught_book(set(known))
    seat = CameraSeat(*lines, rig=TABLE, memory=memory, reclaim=True)
    seat.layout, seat.tray = layout.Layout(seat.scene, seat.rng, POSITION), layout.BOXES["roll"]
    seat.look_afresh()
    return seat, seat.see(seat.rest(2))


@pytest.mark.slow
def test_with_the_table_in_view_he_chooses_and_every_instruction_is_exact():
    seat, opening = whole_table()
    assert opening.steps == [
        "I take the discovery with one river and one mountain, 3 points, bird (card 2 in the row)."
    ]
    assert seat.see(seat.throw("red journal, blue journal, grey native")).steps == [
        "Your stock has blue journal: I may reclaim all its blue (2) for my pool.",
        "Return red to my pool, with one more red from the footprints bank.",
        "Return blue to my pool. No bank adds a die.",
        "Put grey on the wary tribe with 3 tepees (card 2 in the row).",
    ]
    at = seat.layout.place_of(Kind.TRIBE, 1)
    assert (
        seat.see(seat.do(partial(seat.layout.visit, 1, Colour.GREY), at), seat.do(lambda: None, at, linger=1)).kinds
        == []
    )
    assert seat.see(seat.do(partial(seat.layout.take, Kind.TRIBE, 1), at)).state["claim"] is None


@pytest.mark.slow
def test_he_does_not_ask_aloud_what_the_rows_answer():
    seat, _ = whole_table()
    session = seat.session
    before = session.speech.said[-1].number
    assert seat.see(seat.throw("red journal, blue journal, grey native")).asks == []
    said = " ".join(each.text for each in session.speech.said if each.number > before)
    assert "Put grey on the wary tribe with 3 tepees (card 2 in the row)." in said
    assert "?" not in said


@pytest.mark.slow
def test_dice_outside_the_rolling_area_start_nothing_and_a_blocked_view_brings_the_condition_back():
    seat, _ = whole_table("RRM")
    assert (
        seat.see(seat.throw(scattered(seat.rng, list(read_dice(NATIVE)), layout.BOXES["stock"], seat.scene.dice))).kinds
        == []
    )
    seat.scene.palm = (29, 8)
    assert (
        "from the fuller bank, if"
        in seat.see(seat.rest(), seat.throw("red journal, blue horseshoe, grey footprints")).steps[1]
    )


@pytest.mark.slow
def test_an_unknown_card_in_the_row_is_pointed_out_and_learned():
    seat, opening = whole_table(known=POSITION.discoveries[1:])
    assert opening.texts("note")[0].startswith("Discovery 1")
    assert seat.say("RRRR 5").steps == [
        "I take the discovery with one river and one mountain, 3 points, bird (card 2 in the row)."
    ]
    assert "RRRR 5" in [page.name for page in seat.memory.book]


@pytest.mark.slow
def test_the_areas_go_along_with_a_moved_camera():
    seat, _ = whole_table("RRM")
    turn = cv2.getRotationMatrix2D((TABLE.width / 2, TABLE.height / 2), 180 + 4, 0.9)

    def moved(*films):
        size = TABLE.width, TABLE.height
        return (
            cv2.warpAffine(picture, turn, size, borderMode=cv2.BORDER_REFLECT) for film in films for picture in film
        )

    assert seat.see(moved(seat.rest(1))).kinds == []
    in_the_stock = scattered(seat.rng, list(read_dice(NATIVE)), layout.BOXES["stock"], seat.scene.dice)
    assert seat.see(moved(seat.throw(in_the_stock))).rolls == []
    assert seat.see(moved(seat.throw(NATIVE))).rolls == [NATIVE]


@pytest.mark.slow
def test_areas_that_cannot_be_found_are_named_and_not_trusted_until_the_camera_is_back():
    seat, _ = whole_table("RRM")
    elsewhere = Hands(TABLE)
    elsewhere.scene.table_top = Hands(replace(TABLE, style=3)).scene.table_top
    assert "camera has moved" in seat.see(elsewhere.rest(1)).texts("note")[0]
    assert seat.see(elsewhere.throw(NATIVE)).asks == ["die"]
    assert "The areas fit again." in seat.see(seat.rest(1)).texts("note")


@pytest.mark.slow
def test_a_short_game_needs_no_key_and_gives_the_exact_pile():
    evening = Scenario(1, Rig(style=5), cards=10)
    host, player = simulated_game(evening, Settings(), player=filmed_games.CountingPlayer(evening))
    host.send(Begin())
    while host.step():
        assert host.snapshot.failure is None
    game = host.snapshot.game
    assert (player.keys, game.turns, game.ended) == (0, player.turns, True)
    assert game.standing.pile == player.position.standing.pile
    assert len(game.standing.pile) > 2


@pytest.mark.slow
def test_in_a_cluttered_tray_on_the_live_path_every_promised_card_is_known_the_next_time():
    counts = filmed_games.play(7, full_book=False, cards=10)
    assert counts["known again"] == counts["promised"] > 2
    assert counts["exact pile"] == 1
