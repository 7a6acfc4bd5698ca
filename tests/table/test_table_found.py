"""The table is found, asked about, followed, and marked by hand."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from mackenzie_calibration.areas import BANKS, ROWS, Areas
from mackenzie_calibration.finding import cut_off
from mackenzie_calibration.profiles import Profile
from mackenzie_engine.dice import Bank, Camp, Colour
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_table.conversation.questions.other_bank import OtherBank
from mackenzie_table.conversation.questions.table_found import LayoutChoice, OnLayout, TableFound
from mackenzie_table.conversation.questions.which_area import MarkingStep, WhichArea
from mackenzie_table.conversation.topics import Sayable
from mackenzie_table.files.memory import Memory
from mackenzie_table.running import table_search
from mackenzie_table.running.bank_watch import BankWatch
from mackenzie_table.running.commands import CameraMode, DragArea, MarkArea, UseMode
from mackenzie_vision.sources.video import VideoFile
from mackenzie_vision.tracking.registration import Keyframe
from tests.calibration.tables import FILMED, book_for, drawn, filmed, needs_film
from tests.films import RIG, CameraSeat, FedSource, profile_of
from tests.support import Seat, told
from tests.table import board_film
from tests.voice.test_phrases import meanings


@cache
def table(**changes):
    return drawn(201, missing=9, **changes).seen(zoom=0.72, size=(1280, 720))


class TableSeat(Seat):
    """A game whose camera is shown whole pictures. Its memory stores nothing, as in the demo."""

    see = CameraSeat.see

    def __init__(self, areas=None, **options):
        memory = Memory(Profile(profile_of(RIG).samples, areas or Areas()))
        memory.book, self.source = book_for(table()), FedSource()
        super().__init__(memory=memory, source=self.source, **options)

    @property
    def areas(self):
        return self.memory.profile.areas

    @property
    def outlines(self):
        overlay = self.host.snapshot.camera.overlay
        return {each.label: np.array(each.corners) for each in overlay.outlines if not each.is_card}

    def look(self, shot, seconds=0.0):
        return self.see([shot.picture] * (1 + round(seconds * FRAME_RATE)))


@cache
def found_areas():
    return table_search.search(table().picture, TableSeat().memory, Areas())


@pytest.mark.slow
def test_the_table_is_outlined_and_asked_about_and_after_a_yes_he_chooses_by_himself():
    seat = TableSeat()
    assert seat.look(table()).texts("note")[-1].startswith("I see the table.")
    assert (table().faults(seat.outlines), seat.areas.outlines, seat.session.camera.mode.holds_video) == ([], {}, True)
    assert "beside the tribes" in seat.say("swap the banks").texts("note")[-1]
    seat.say("swap rows", "banks")
    assert sorted(table().faults(seat.outlines)) == ["discoveries", "talk", "travel", "tribes"]
    said = seat.say("swap rows", "yes")
    assert said.texts("note")[1] == "Good. I watch the whole table."
    assert not any("I see the table" in text for text in said.texts("note")[1:])
    assert table().faults(seat.areas.outlines) == []
    assert str(seat.game.standing.expedition.card) in table().names


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "remembered"), [("no", True), ("RRM 4", False), (OnLayout(LayoutChoice.UNATTENDED), False)]
)
def test_whoever_says_no_or_plays_on_is_not_asked_again(reply, remembered):
    seat = TableSeat()
    seat.look(table())
    seat.say(reply)
    seat.look(table().seen(turn=180), 1.5)
    assert not isinstance(seat.question, TableFound)
    assert (seat.areas.outlines, Areas.from_record(seat.areas.as_record()).declined) == ({}, remembered)


@pytest.mark.slow
def test_what_is_missing_is_said_once_and_the_table_is_found_when_the_phone_is_raised():
    seat = TableSeat()
    low = table().seen(shift=(0, 0.09))
    (said,) = [text for text in seat.look(low, 1.5).texts("note") if "raise the phone" in text]
    assert said == seat.host.snapshot.camera.overlay.missing
    assert said in ("The tribes are cut off: raise the phone.", "The discoveries are cut off: raise the phone.")
    seat.look(table(), 2)
    assert (type(seat.question), seat.host.snapshot.camera.overlay.missing) == (TableFound, "")


@pytest.mark.slow
def test_play_with_a_tray_is_searched_once_and_not_at_each_throw(monkeypatch):
    searches, search = [], table_search.search
    monkeypatch.setattr(table_search, "search", lambda *given: searches.append(1) or search(*given))
    seat = CameraSeat("RRRRR 4")
    assert len(seat.see(seat.turns(*["red journal, blue journal, grey journal"] * 2)).rolls) == 2
    assert len(searches) == 1
    seat.say(UseMode(CameraMode.HOLD))
    at_set_up = len(searches)
    seat.say(UseMode(CameraMode.PLAY))
    assert len(searches) == at_set_up


@pytest.mark.parametrize(
    "view",
    [{"shift": (0.05, 0.02)}, {"turn": 90}, {"turn": 180, "zoom": 0.8}, {"zoom": 1.5, "size": (1920, 1080)}],
    ids=str,
)
def test_areas_follow_the_board_with_other_cards_and_in_other_light(view):
    later = table(cards_seed=5).seen(**view).lit(0.5, 0.65, 0.8)
    banks = replace(later, inside={name: later.inside[name] for name in ("roll", *BANKS)})
    assert banks.faults(Areas.from_record(found_areas().as_record()).placed_in(later.picture).outlines) == []


def test_a_row_at_the_pictures_edge_is_usable_until_a_card_could_be_out_of_view():
    faults = []
    for shift in 0.06, 0.13:
        picture = table().seen(shift=(0, shift)).picture
        guard = found_areas().guard(picture)
        guard.follow(Keyframe(picture))
        faults.append(cut_off(guard.outlines, picture))
        assert cut_off(guard.whole, picture)
    assert faults[0] is None
    assert "are cut off" in str(faults[1])


@pytest.mark.slow
def test_a_table_that_lies_differently_next_week_is_found_again_with_the_players_swap_and_no_question():
    lid_side = np.sign(table().inside["roll"][:, 0].mean() - table().inside["talk"][:, 0].mean())
    later = table(lid=(lid_side * 340, 120)).seen(turn=180)
    seat = TableSeat(found_areas().swapped(*BANKS))
    assert "The table lies differently now, and I have found it again." in seat.look(later).texts("note")
    assert later.faults(seat.areas.swapped(*BANKS).outlines) == []
    assert seat.game.standing.expedition


@pytest.mark.slow
def test_an_evening_with_only_a_tray_asks_about_no_die_and_keeps_the_areas():
    memory = Memory(Profile(profile_of(RIG).samples, found_areas()))
    seat = CameraSeat("RRRRR 4", memory=memory)
    assert "I do not see the board, so all that I see is my tray." in told(seat.events).texts("note")
    played = seat.see(seat.throw("red journal, blue journal, grey journal"))
    assert (len(played.rolls), played.asks, memory.profile.areas.has_table) == (1, [], True)


@pytest.mark.slow
def test_a_found_area_is_dragged_and_an_overlap_is_named_until_that_is_taken_back():
    seat = TableSeat()
    seat.look(table())
    seat.say("adjust")
    lid, bank = (tuple(seat.outlines[name].mean(axis=0)) for name in ("roll", "talk"))
    before = seat.outlines["roll"]
    assert "The tray and the journal bank overlap" in seat.say(DragArea(lid, bank)).texts("note")[0]
    seat.say("undo", DragArea(lid, tuple(np.add(lid, (0, 30)))))
    assert seat.say("save").texts("note")[0] == "The areas are saved."
    assert np.allclose(seat.areas.outlines["roll"].mean(axis=0), before.mean(axis=0) + np.array((0, 30)), atol=1)
    assert (seat.areas.found, seat.host.snapshot.camera.mode) == (False, CameraMode.PLAY)


@pytest.mark.slow
def test_marking_steps_back_removes_and_cancels():
    seat = TableSeat(found_areas())
    seat.look(table())
    seat.say(UseMode(CameraMode.MARKING), "remove", "cancel")
    assert seat.areas is found_areas()
    seat.say(UseMode(CameraMode.MARKING), MarkArea("roll", ((10, 10), (300, 300))), "back", "skip", "remove", "remove")
    assert (seat.question.area, MarkingStep.REMOVE in seat.question.steps) == ("stock", False)
    seat.say("save")
    assert list(seat.areas.outlines) == ["roll", "discoveries", "tribes"]
    assert np.allclose(seat.areas.outlines["roll"], found_areas().outlines["roll"], atol=1)
    seat.say(UseMode(CameraMode.MARKING), "find", "save")
    assert table().faults(seat.areas.outlines) == []


@needs_film
@pytest.mark.slow
def test_the_swap_is_offered_when_his_dice_keep_landing_in_the_other_bank_and_a_book_puts_the_rows_right():
    samples, book = board_film.taught()
    guessed = table_search.search(filmed().picture, Memory(Profile(samples)), Areas()).swapped(*ROWS)
    memory = Memory(Profile(samples, guessed))
    memory.book = book
    seat = Seat(memory=memory, source=VideoFile(FILMED / "game.mp4"))
    while seat.host.step():
        assert seat.game.turns < 6
    assert isinstance(seat.question, OtherBank)
    assert seat.say("yes").texts("note") == ["The banks are swapped."]
    assert filmed().faults(memory.profile.areas.outlines) == []
    turns = seat.game.turns
    while seat.game.turns == turns:
        assert seat.host.step()
    assert seat.game.turns == turns + 1


def watched(*turns):
    """Each turn is a list of dice: the colour, the bank that it was sent to, and the one where it landed."""
    watch, banked, camp = BankWatch(), Counter(), Camp(Counter(), Counter())
    watch.see(camp, banked)
    for turn in turns:
        banked = banked + Counter((colour, sent) for colour, sent, _ in turn)
        watch.see(None, banked)
        for colour, _, landed in turn:
            camp = camp.changed(landed, colour, 1)
            watch.see(camp, banked)
    return watch.are_swapped


def test_the_banks_count_as_swapped_after_three_stray_dice_in_a_row_in_more_than_one_turn():
    red, blue, grey = ((colour, Bank.TRAVEL, Bank.TALK) for colour in (Colour.RED, Colour.BLUE, Colour.GREY))
    right = Colour.GREY, Bank.TALK, Bank.TALK
    assert watched([red, blue], [grey])
    assert not watched([red, blue, grey])
    assert not watched([red], [blue])
    assert not watched([red, blue], [right], [grey])


@pytest.mark.parametrize(
    ("tongue", "text", "entry"),
    [
        ("en", "no, swap the rows", "rows"),
        ("en", "swap banks", "banks"),
        ("en", "just the tray", "no"),
        ("en", "step back", "back"),
        ("en", "find them for me", "find"),
        ("de", "Reihen tauschen", "rows"),
        ("de", "diesen Bereich entfernen", "remove"),
    ],
)
def test_the_answers_can_be_said(tongue, text, entry):
    game = Seat().game
    questions = TableFound(game, False, False), OtherBank(game), WhichArea(game, "roll", (), tuple(MarkingStep))
    heard = [meanings(text, Sayable(question.topics()), tongue) for question in questions]
    assert {meaning.value.entry for each in heard for meaning in each} == {entry}
