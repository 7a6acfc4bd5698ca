"""Teaching the box, through the port."""

import pytest

from mackenzie_calibration import books
from mackenzie_engine.notation import read_card
from mackenzie_simulation.scene import Rig
from mackenzie_table.conversation.questions.box import LayOutCards, TeachBox, WhichNewCard
from mackenzie_table.conversation.replies import Chosen, No, Phrase, Spoken
from mackenzie_table.game.entries import Answer
from mackenzie_table.running.commands import Begin, CameraMode
from tests import cards
from tests.table.boxes import BoxSeat

SMALL = Rig(720, 260, 40, style=1)


def sides(*names):
    """Each as its name, or with the number of its artwork."""
    named = (each if isinstance(each, tuple) else (each, 1) for each in names)
    return [(read_card(name), cards.printed(read_card(name), artwork)) for name, artwork in named]


def heard(entry, sure=True, continues=False):
    reply = {"no": No(), "teach": Chosen("teach"), "done": Chosen("done")}.get(entry) or Answer((read_card(entry),))
    return Spoken(Phrase(entry, reply), sure, continues)


@pytest.fixture
def seat():
    return BoxSeat(SMALL)


def test_each_new_card_is_asked_once_and_it_goes_on_next_time(seat):
    assert "0 of 110 sides. Lay out" in seat.say(heard("teach")).texts("note")[0]
    seat.lay(sides(("wary t2", 7), ("wary t2", 7), ("wary t2", 8)))
    assert seat.host.snapshot.close_up.shape == (224, 160, 3)
    seat.say("wary t2", "wary t2")
    assert (type(seat.question), seat.names) == (LayOutCards, ["wary t2"] * 2)
    assert seat.say(heard("done")).texts("note") == ["I know 2 of 110 sides."]
    assert (seat.host.snapshot.camera.mode, seat.host.snapshot.begun) == (CameraMode.HOLD, False)

    later = BoxSeat(SMALL)
    later.lay(sides(("wary t2", 8), "RRM 4", ("wary t2", 7)))
    assert later.say(TeachBox()).texts("note") == ["I know 2 of 110 sides. Which card is this?"]
    assert str(later.table.marked(later.host.snapshot)) == "RRM 4"


def test_cards_are_taken_back_and_skipped_also_after_they_have_left_the_table(seat):
    seat.say(TeachBox())
    seat.lay(sides("RRM 4", "RRM 5", "MM 2"))
    seat.say("RRM 9", "skip", "MM 3")
    seat.lay([])
    seat.say(heard("no"), "MM 2", "undo", "undo", "undo")
    assert (seat.names, seat.say("undo").texts("error")) == ([], ["There is nothing to undo."])
    seat.say("RRM 4")
    seat.lay(sides("RRM 4"))
    assert (type(seat.question), seat.names) == (LayOutCards, ["RRM 4"])


def test_a_skipped_card_stays_skipped_and_a_card_that_is_picked_up_stays_asked(seat):
    seat.say(TeachBox())
    seat.lay(sides("R 1", "RRM 4", "MM 2"))
    seat.say("skip")
    asked = seat.question.number
    seat.table.scene.cards.pop(1)
    seat.see(seat.table.rest())
    assert seat.question.number == asked
    seat.say("RRM 4", "MM 2")
    assert (type(seat.question), seat.names) == (LayOutCards, ["RRM 4", "MM 2"])


def test_another_card_in_the_asked_ones_place_is_asked_about_and_a_late_answer_reaches_nothing(seat):
    seat.say(Begin(), TeachBox())
    seat.lay(sides("RRM 4"))
    asked = seat.question.number
    seat.lay(sides("RRM 5"))
    assert "moved on" in seat.say(heard("RRM 4"), question=asked).texts("error")[0]
    assert "lacks its details" in seat.say("RRM").texts("error")[0]
    seat.say("RRM 5")
    assert seat.say("MM 2").texts("error") == ["I see no new card."]
    assert (seat.say("done").asks, seat.names) == (["discovery"], ["RRM 5"])
    assert (seat.host.snapshot.camera.mode, seat.game.standing.expedition) == (CameraMode.PLAY, None)


def test_a_phrase_that_goes_on_after_a_pause_stays_with_its_card_and_an_unsure_one_is_confirmed(seat):
    seat.say(TeachBox())
    seat.lay(sides("RRM 4 t1", "MM 2", "R 1"))
    seat.say(heard("RRM 4"), heard("RRM 4 t1", continues=True), heard("MM"), heard("MM 2", continues=True))
    seat.say(heard("R 7", sure=False), heard("no"))
    assert (type(seat.question), seat.names) == (WhichNewCard, ["RRM 4 t1", "MM 2"])
    seat.say(heard("R 1", sure=False), "yes")
    assert seat.names == ["RRM 4 t1", "MM 2", "R 1"]


def test_a_card_that_a_game_has_taught_by_its_route_alone_is_completed(seat):
    seat.lay(sides("RRM 4"))
    (card,) = books.reader_of([]).read(seat.table.scene.picture())
    seat.memory.change_book(lambda book: [books.Page.of("RRM", card.face)])
    seat.say(TeachBox(), "RRM 4")
    assert seat.names == ["RRM 4"]
    seat.say("undo")
    assert seat.names == ["RRM"]


def test_a_book_that_cannot_be_written_is_told_and_the_card_is_known_for_the_evening(seat, home):
    seat.say(TeachBox())
    seat.lay(sides("RRM 4"))
    home.mkdir(exist_ok=True)
    (home / "books").write_text("in the way")
    assert "cannot write" in seat.say("RRM 4").texts("error")[0]
    assert (type(seat.question), len(seat.memory.book)) == (LayOutCards, 1)
