"""The first game is the calibration."""

from collections import Counter

import pytest

from mackenzie_calibration import profiles
from mackenzie_engine.dice import Colour
from mackenzie_engine.notation import read_dice
from mackenzie_table.conversation.replies import Seen
from mackenzie_table.game.entries import Roll
from mackenzie_table.game.events import Remark
from tests.films import CameraSeat
from tests.support import Seat
from tests.table.first_games import foreign, kit_game, simulated_game, swapped, untaught

ALL_RIGHT = Counter(right=9, rolls=9, answers=4, knows=1)


def test_a_symbol_is_confirmed_once_by_its_picture_though_it_is_just_like_the_drawing(tmp_path):
    seat = CameraSeat(dice_only=True, memory=untaught(tmp_path))
    assert [note.remark for note in seat.host.snapshot.advice] == [Remark.UNCALIBRATED]
    told = seat.see(seat.throw("red journal, blue journal, grey native"), seat.rest(1.6))
    assert (told.rolls, told.asks, seat.host.snapshot.close_up is None) == ([], ["die"], False)
    assert seat.say("journal", "native").rolls == ["red journal, blue journal, grey native"]
    again = seat.see(seat.scoop(), seat.throw("red native, blue native, grey journal"), seat.rest(1.6))
    assert (again.asks, again.rolls) == ([], ["red native, blue native, grey journal"])

    seat.see(seat.scoop(), seat.throw("red footprints, blue horseshoe, grey journal"), seat.rest(1.6))
    assert "Now I know your dice." in seat.say("footprints", "horseshoe").texts("note")
    assert seat.host.snapshot.advice == ()
    seat.see(seat.scoop(), seat.throw("white native"), seat.rest(1.6))
    stored = profiles.load(tmp_path / "new.profile").samples
    assert "white" in {each.colour for each in stored if each.origin != "built-in"}


@pytest.mark.slow
@pytest.mark.usefixtures("data")
@pytest.mark.parametrize("kit", ["rendered/a", "rendered/b"])
def test_a_kits_nine_throws_take_four_answers(kit, tmp_path):
    assert kit_game(kit, tmp_path) == ALL_RIGHT


@pytest.mark.slow
@pytest.mark.parametrize("drawings", [swapped, foreign])
def test_so_do_dice_with_symbols_like_the_wrong_drawing_or_like_none(drawings, tmp_path, monkeypatch):
    assert simulated_game(drawings, 11, tmp_path, monkeypatch) == ALL_RIGHT


def test_the_wizard_is_offered_once_when_he_keeps_having_to_ask():
    seat, offers = Seat(dice_only=True), []
    for _ in range(12):
        doubtful = Seen(Roll(read_dice("red journal, blue journal, grey journal"), unsure=(Colour.RED,)))
        offers.append(any("Calibrating" in note for note in seat.say(doubtful, "yes").texts("note")))
    assert offers == [False] * 4 + [True] + [False] * 7
