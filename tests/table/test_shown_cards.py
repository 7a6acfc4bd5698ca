"""Cards that are laid in the tray: what answers, and what is learned."""

import threading
from dataclasses import replace

import cv2
import numpy as np
import pytest

from mackenzie_calibration import books
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.notation import read_card, read_cards
from mackenzie_simulation.cards import printed
from mackenzie_simulation.scene import SLIP_WIDTH, Paper, Rig, slip
from mackenzie_storage.errors import UnwritableError
from mackenzie_table.files.memory import Memory
from mackenzie_table.seeing.card_jobs import CardJob
from mackenzie_table.seeing.sights import Slip
from mackenzie_table.telling.names import card_name
from tests.films import RIG, CameraSeat, profile_of

NATIVES = "red native, blue native, grey native"


def takes(written):
    return f"I take the discovery with {card_name(read_card(written))}."


def knows(written):
    return f"I will know this card from now on: {card_name(read_card(written))}."


def card(name):
    return printed(read_card(name))


def knowing(cards, *lines, rig=RIG):
    memory = Memory(profile_of(rig))
    memory.book = taught_book(set(read_cards(cards)))
    return CameraSeat(*lines, rig=rig, memory=memory)


def learned(seat):
    return [page.name for page in seat.memory.book]


def test_a_card_is_typed_once_and_then_known(tmp_path):
    seat = CameraSeat(memory=Memory(profile_of(RIG), book_path=tmp_path / "own.book"))
    assert "new to me" in seat.see(seat.show(card("RRM 4 bird"))).texts("note")[0]
    seat.say("RRM 4 bird", "set card none")
    assert seat.see(seat.take_away(), seat.show(card("RRM 5 bird"))).steps == []
    assert seat.see(seat.take_away(), seat.show(card("RRM 4 bird"))).steps == [takes("RRM 4 bird")]
    seat.say("undo", "undo", "undo")
    assert books.load(tmp_path / "own.book") == []


def test_a_card_that_was_typed_as_it_lay_does_not_answer_again_and_a_slip_is_no_card():
    seat = CameraSeat("RRM", "red native, blue native, grey native")
    seat.see(seat.do(lambda: None), seat.show(card("friendly t1")))
    assert seat.say("friendly t1").texts("note") == [knows("friendly t1")]
    assert seat.see(seat.do(lambda: None, linger=1)).kinds == []
    assert seat.see(seat.take_away(), seat.show(slip(Slip.FRIENDLY), SLIP_WIDTH)).kinds == ["step", "ask"]


def test_the_scoring_completes_a_card_in_the_book():
    seat = CameraSeat()
    seat.see(seat.show(card("RM 3")))
    seat.say("RM", "red footprints, blue horseshoe", "none", "end 1", "3")
    assert [page.name for page in seat.memory.book] == ["RM 3"]


def test_a_card_that_stays_in_the_tray_answers_once():
    seat = CameraSeat("RRM")
    seat.memory.book = taught_book(set(read_cards("friendly t1")))
    seat.say("red native, blue native")
    told = seat.see(seat.do(lambda: None), seat.show(card("friendly t1")), seat.do(lambda: None, linger=1))
    assert (len(told.steps), seat.game.question) == (1, "tribe")
    assert seat.see(seat.take_away(), seat.show(card("friendly t1"))).state["pile"] == ["friendly t1"] * 2


@pytest.mark.slow
def test_with_his_dice_in_the_tray_the_card_is_learned_and_never_a_die():
    seat = CameraSeat("RRM", rig=Rig(1280, 720, 80, style=2))
    seat.see(seat.throw([replace(each, at=(2, 2 + 2.3 * place)) for place, each in enumerate(seat.land(NATIVES))]))
    assert seat.see(seat.do(lambda: None)).kinds + seat.say("friendly t1").texts("note") == []
    seat.see(seat.show(card("friendly t2"), at=(9, 4.5)))
    assert seat.say("friendly t2").texts("note") == [knows("friendly t2")]
    assert (
        "friendly tribe with 2 tepees"
        in seat.see(seat.take_away(), seat.show(card("friendly t2"), at=(10, 4.4))).steps[0]
    )
    assert learned(seat) == ["friendly t2"]


def test_a_coaster_that_lay_there_from_the_start_is_not_learned():
    seat = CameraSeat()
    seat.scene.cards = [Paper(card("wary t3"), (3.5, 4), 0.2, 3.5)]
    seat.look_afresh()
    assert seat.see(seat.rest(), seat.do(lambda: None, (3.5, 4), linger=1)).kinds == []
    seat.say("RRM 4", "set card none")
    assert learned(seat) == []
    seat.see(seat.show(card("RM 3"), at=(11, 6)))
    seat.say("RM 3", "set card none")
    assert seat.see(seat.take_away()).kinds == []
    assert seat.see(seat.show(card("RM 3"), at=(10, 7))).steps == [takes("RM 3")]


def test_a_known_card_that_lies_alone_when_the_game_begins_is_his_first():
    seat = knowing("RM 3")
    seat.scene.cards = [Paper(card("RM 3"), (8, 6), 0.2)]
    seat.look_afresh()
    assert seat.see(seat.rest()).steps == [takes("RM 3")]


def test_three_new_cards_in_a_row_are_learned_from_one_line():
    seat, row = CameraSeat(), ["RRR 5", "RM 3 bird", "MM 6"]
    papers = [Paper(card(name), (3.3 + 4.7 * place, 6), 0.05) for place, name in enumerate(row)]
    assert "Give all 3" in seat.see(seat.do(lambda: seat.scene.on_top.extend(papers))).texts("note")[0]
    assert len(seat.say(", ".join(row), "set card none").texts("note")) == 3 + 1
    assert seat.see(seat.take_away(), seat.show(card("RRR 5"))).steps == [takes("RRR 5")]


def test_nothing_is_promised_for_a_card_under_a_die_or_when_the_book_cannot_be_written(tmp_path, monkeypatch):
    seat = CameraSeat(memory=Memory(profile_of(RIG), book_path=tmp_path / "own.book"))
    seat.scene.cards = [Paper(card("RM 3"), (8, 6), 0.2)]
    seat.see(seat.lay([replace(seat.land("red native")[0], at=(8.3, 6.5))]))
    assert (seat.say("RM 3").texts("note")[0][:27], learned(seat)) == ("I could not learn that card", [])

    def full_disk(path, edit):
        raise UnwritableError("No space left on device")

    monkeypatch.setattr(books, "change", full_disk)
    seat.scene.cards = []
    seat.say("set card none")
    seat.see(seat.scoop(), seat.show(card("RR 2")))
    assert seat.say("RR 2").texts("note") == ["That could not be stored: No space left on device. Play goes on."]


def test_a_card_whose_deciding_symbol_is_hidden_is_offered_for_a_yes():
    seat, covered = knowing("RRM 4"), card("RRM 4").copy()
    assert seat.say("yes").kinds == ["error", "ask"]
    width = covered.shape[1]
    cv2.circle(covered, (round(width * 0.19), round(width * 0.19)), round(width * 0.17), (60, 150, 190, 255), -1)
    told = seat.see(seat.show(covered))
    assert (told.steps, "Is it this one: 2 rivers and one mountain, 4 points?" in told.texts("note")[0]) == ([], True)
    assert seat.say("yes").steps == [takes("RRM 4")]


@pytest.fixture
def slow_reading(monkeypatch):
    """Cards are read beside the game only once this is set. Its `stills` are those that were read."""
    go, run = threading.Event(), CardJob.run
    go.stills = []

    def held_up(job, reader):
        if threading.current_thread() is not threading.main_thread():
            go.wait(60)
            go.stills.append(job.still)
        return run(job, reader)

    go.set()
    monkeypatch.setattr(CardJob, "run", held_up)
    return go


def test_a_tribe_that_is_typed_before_it_is_read_answers_once(slow_reading, monkeypatch):
    seat = knowing("friendly t1", "RRM", NATIVES)
    slow_reading.clear()
    seat.see(seat.show(card("friendly t1")), patient=False)
    thread = seat.host.cards

    def collect_once_awaited(waits, collect=thread.collect):
        if waits:
            slow_reading.set()
        return collect(waits)

    monkeypatch.setattr(thread, "collect", collect_once_awaited)
    seat.say("friendly t1")
    assert slow_reading.is_set()
    assert seat.see(seat.rest(1)).kinds == []
    assert len(seat.game.standing.pile) == 1


def test_of_several_cards_shown_quickly_the_newest_is_read(slow_reading):
    seat = knowing("RM 3")
    slow_reading.clear()
    slow_reading.stills.clear()
    for name in "RR 2", "RRR 5", "MM 4", "RRM 6", "MMM 7", "RM 3":
        seat.see(seat.take_away(), seat.show(card(name)), patient=False)
    slow_reading.set()
    assert seat.see(seat.rest()).steps == [takes("RM 3")]
    assert len(slow_reading.stills) <= 2


def test_a_known_card_of_the_other_kind_is_not_learned_under_the_answer():
    seat = knowing("RM 3", "RRM 4", NATIVES)
    assert "other kind" in seat.see(seat.show(card("RM 3"))).texts("note")[0]
    seat.say("friendly t2")
    assert (learned(seat), len(seat.game.standing.pile)) == (["RM 3"], 1)


@pytest.mark.parametrize("mend", ["undo", "wrong"])
def test_a_new_card_that_was_given_wrongly_is_learned_at_the_second_try(mend):
    seat = CameraSeat()
    seat.see(seat.show(card("RM 3")))
    seat.say("RM 5", mend)
    seat.see(seat.rest())
    seat.say("RM 3")
    assert learned(seat) == ["RM 3"]


def test_a_card_is_outlined_for_as_long_as_it_lies_there():
    seat = CameraSeat()
    seat.see(seat.show(card("RM 3"), at=(8, 6)))
    (outline,) = seat.host.snapshot.camera.overlay.outlines
    assert (outline.is_card, outline.label) == (True, None)
    assert np.mean(outline.corners, axis=0) == pytest.approx(np.array([8, 6]) * RIG.die_size, abs=8)
    seat.see(seat.take_away())
    assert seat.host.snapshot.camera.overlay.outlines == ()
