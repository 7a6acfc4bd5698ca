"""What starts a turn under the camera, and what does not."""

from dataclasses import replace

import cv2
import pytest

from mackenzie_calibration import profiles
from mackenzie_engine.notation import read_card
from mackenzie_simulation.cards import printed
from mackenzie_simulation.scene import Light
from mackenzie_table.files.memory import Memory
from mackenzie_vision.sources import CameraFault
from mackenzie_vision.tracking import tracks
from tests.films import RIG, CameraSeat, profile_of

ROLL = "red footprints, blue journal, grey horseshoe"
OTHER = "red journal, blue footprints, grey journal"
LONG = "RRRRRMMMMM"


@pytest.fixture
def seat():
    return CameraSeat(LONG)


def shifted(dice, x, y, yaw=0.0):
    return [replace(each, at=(each.at[0] + x, each.at[1] + y), yaw=each.yaw + yaw) for each in dice]


def middling(seat, dice):
    return [replace(each, at=(4 + 3 * place, 4 + place)) for place, each in enumerate(seat.land(dice))]


def test_one_throw_is_one_turn_whatever_happens_over_it(seat):
    assert seat.see(seat.throw(middling(seat, ROLL))).rolls == [ROLL]
    later = seat.see(
        seat.rest(2), seat.do(lambda: None, (7, 6), linger=1), seat.show(printed(read_card("RR 2"))), seat.take_away()
    )
    seat.scene.light = Light((0.6, 0.65, 0.7))
    assert later.kinds + seat.see(seat.rest(1)).kinds == []


def test_the_same_faces_in_the_same_places_are_a_new_throw_once_the_tray_was_bare(seat):
    landing = seat.land(ROLL)
    assert seat.see(seat.throw(landing), seat.scoop(), seat.throw(landing)).rolls == [ROLL, ROLL]


@pytest.mark.parametrize("like_the_last", [2, 3])
def test_a_throw_that_lands_like_the_last_one_is_no_camera_move_while_other_dice_lie_still(seat, like_the_last):
    spent = [
        replace(each, at=(14, 2 + 3 * place)) for place, each in enumerate(seat.land("yellow journal, red native"))
    ]
    first = middling(seat, ROLL)
    second = shifted(first[:like_the_last], -1.5, 4) + shifted(first[like_the_last:], 0, -4, 1)
    seat.see(seat.lay(spent))
    assert seat.see(seat.throw(first), seat.lay(spent), seat.throw(second)).rolls == [ROLL, ROLL]


def test_pushing_the_played_dice_aside_starts_nothing(seat):
    seat.see(seat.throw(middling(seat, ROLL)))
    pushed = [
        replace(each, at=(each.at[0] + 1 + place / 2, each.at[1] + 2), yaw=each.yaw + place)
        for place, each in enumerate(seat.scene.dice)
    ]
    assert seat.see(seat.lay(pushed)).rolls == []
    assert seat.see(seat.lay(shifted(pushed[:1], -2, 0, 1) + pushed[1:])).kinds == []


def test_dice_that_lie_there_from_the_start_are_not_played():
    seat = CameraSeat(LONG)
    seat.scene.dice = seat.land(ROLL)
    seat.look_afresh()
    assert seat.see(seat.rest(1)).kinds == []


def test_a_near_miss_is_named_and_the_missing_die_completes_it(seat):
    assert seat.see(seat.throw("red footprints, blue journal")).texts("note") == ["I see red and blue. Where is grey?"]
    assert seat.see(seat.throw("grey horseshoe")).rolls == [ROLL]


def test_the_missing_die_can_be_typed(seat):
    seat.see(seat.throw("red footprints, blue journal"))
    assert seat.say("grey horseshoe").rolls == [ROLL]


@pytest.mark.parametrize(
    "dice", ["yellow native, yellow journal", f"{ROLL}, white native", "red native, red journal, blue native"]
)
def test_other_throws_are_a_note(seat, dice):
    told = seat.see(seat.throw(dice))
    assert told.kinds == ["note"]
    assert told.texts("note")[0].startswith("Not my throw")


def cocked_throw(seat):
    landing = middling(seat, ROLL)
    return [*landing[:2], replace(landing[2], cocked=0.62, yaw=1.4)]


def test_a_cocked_die_is_asked_about_and_a_nudge_answers(seat):
    dice = cocked_throw(seat)
    told = seat.see(seat.throw(dice), seat.rest())
    assert (told.asks, told.rolls, told.texts("note")) == (["die"], [], ["Grey does not lie flat."])
    assert seat.see(seat.lay([*dice[:2], replace(dice[2], cocked=0)])).rolls == [ROLL]


@pytest.mark.parametrize("answer", ["grey journal", "journal", "red footprints, blue journal, grey journal"])
def test_a_die_question_can_be_typed(seat, answer):
    seat.see(seat.throw(cocked_throw(seat)), seat.rest())
    assert seat.say(answer).rolls == ["red footprints, blue journal, grey journal"]
    assert seat.say("undo").state["waiting"] == "roll"


def test_during_a_die_question_no_other_roll_is_taken_and_a_correction_is_of_this_throw(seat):
    seat.say(OTHER)
    seat.see(seat.scoop(), seat.throw(cocked_throw(seat)), seat.rest())
    assert seat.say("roll").kinds == ["error", "ask"]
    assert seat.say("correct grey journal").rolls == ["red footprints, blue journal, grey journal"]
    assert (seat.game.turns, len(seat.memory.profile.samples)) == (2, 20)


def test_a_throw_during_a_card_question_is_held():
    seat = CameraSeat()
    assert seat.see(seat.throw(ROLL)).rolls == []
    assert seat.say(LONG).rolls == [ROLL]


def test_a_roll_typed_while_the_camera_was_away_is_not_played_again(seat):
    seat.source.fault = CameraFault.LOST
    seat.host.step()
    assert seat.say(ROLL).rolls == [ROLL]
    seat.scene.dice, seat.source.fault = seat.land(ROLL), None
    assert seat.see(seat.rest(1)).texts("note") == ["The camera works again."]
    assert seat.see(seat.scoop(), seat.throw(OTHER)).rolls == [OTHER]
    assert seat.game.turns == 2


def test_a_correction_becomes_an_example_and_undo_takes_it_out(tmp_path):
    path = tmp_path / "own.profile"
    taught = profiles.replace_dice(path, profile_of(RIG).samples)
    seat = CameraSeat(LONG, memory=Memory(taught, path))
    seat.see(seat.throw(ROLL))
    seat.say("correct red horseshoe")
    assert [sample.face for sample in profiles.load(path).samples[20:]] == ["horseshoe"]
    # The die plainly showed footprints, so that example must not spoil later ones.
    assert seat.see(seat.scoop(), seat.throw(ROLL)).rolls == [ROLL]
    seat.say("undo", "undo")
    assert len(profiles.load(path).samples) == 20


@pytest.mark.parametrize(("style", "level"), [(1, 1.0), (3, 0.4)], ids=["bare wood", "dim light"])
def test_dice_that_are_thrown_while_a_card_is_asked_for_are_no_card(style, level):
    seat = CameraSeat(rig=replace(RIG, style=style))
    seat.scene.light = Light((0.8 * level, level, 1.1 * level), 3, bearing=0, ambient=0.3)
    notes = seat.see(seat.rest(1), seat.throw(ROLL), seat.rest(1), seat.scoop(), seat.throw(OTHER)).texts("note")
    assert notes
    assert [note for note in notes if "new to me" in note] == []


@pytest.mark.parametrize("gap", [1.02, 4], ids=["touching", "alone"])
def test_a_die_that_the_finder_passes_over_is_looked_for_where_something_has_landed(seat, monkeypatch, gap):
    red, blue, grey = middling(seat, ROLL)
    red, blue = replace(red, yaw=0), replace(blue, at=(red.at[0] + gap, red.at[1]), yaw=0)
    propose = tracks.propose

    def blind_to_blue(picture, size):
        def is_blue(at):
            colour = cv2.getRectSubPix(picture, (round(size),) * 2, tuple(at)).mean(axis=(0, 1))
            return colour[0] > colour[2] + 35

        return [(at, edge) for at, edge in propose(picture, size) if not is_blue(at)]

    monkeypatch.setattr(tracks, "propose", blind_to_blue)
    assert seat.see(seat.throw([red, blue, grey]), seat.rest(1)).rolls == [ROLL]
