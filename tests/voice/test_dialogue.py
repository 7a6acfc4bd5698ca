"""What the game does with what was heard. The sound is left out."""

import pytest

from mackenzie_engine.dice import Colour
from mackenzie_engine.notation import read_card, read_dice
from mackenzie_simulation.cards import printed
from mackenzie_table.conversation.questions import card_details, lacking_dice, totals
from mackenzie_table.conversation.replies import Missed, Phrase, Pointed, Silence, Spoken
from mackenzie_table.conversation.topics import NO, POINTING
from mackenzie_table.files.memory import Memory
from mackenzie_table.files.saves import GameFile
from mackenzie_table.game.entries import Roll
from mackenzie_voice.microphones import StreamMicrophone
from tests.films import RIG, CameraSeat, profile_of
from tests.support import Seat, says, spoken

ROLL = "red footprints, blue native, grey journal"


def listening(seat):
    seat.session.listening.use(StreamMicrophone())
    seat.host.publish([])
    return seat


def aloud(seat):
    return seat.host.snapshot.said[-1].text


def sayable(seat):
    return seat.host.snapshot.hearing.sayable


def test_a_sure_answer_is_read_back_and_played():
    seat = listening(Seat())
    told = says(seat, "RRM 4")
    assert (told.events[0], told.state["expedition"]["card"]) == (
        {"event": "heard", "entry": "RRM 4", "sure": True},
        "RRM 4",
    )
    assert any(each.text.startswith("2 rivers and one mountain, 4 points") for each in seat.host.snapshot.said)
    assert sayable(seat).answers == (NO,)


def test_no_takes_back_the_answer_and_not_the_roll_also_on_disk(tmp_path):
    file = GameFile(tmp_path / "a.game")
    seat = listening(Seat("RRM 4", ROLL, save=file.save))
    says(seat, "wary t2")
    assert says(seat, "no").asks == ["tribe"]
    assert (seat.game.standing.claim, seat.game.mid_turn) == (None, True)
    assert says(seat, "friendly t1").state["pile"] == ["friendly t1"]
    file.close()
    assert GameFile(tmp_path / "a.game").open().game == seat.game
    assert seat.say("undo").state["turns"] == 0


@pytest.mark.parametrize("entry", ["undo", "lost", "roll", "correct red journal", "end 12 fish", ROLL])
def test_no_takes_back_any_command(entry):
    seat = listening(Seat("RRM 4", ROLL, "wary t2"))
    before = seat.game
    says(seat, entry)
    assert seat.game != before
    says(seat, "no")
    assert seat.game is before


def test_after_a_while_a_no_needs_his_name_and_after_a_change_it_takes_nothing_back():
    seat = listening(Seat())
    says(seat, "RRM 4")
    seat.say(Silence())
    assert (NO in sayable(seat).answers, NO in sayable(seat).commands) == (False, True)
    seat.say("red journal, blue journal, grey journal")
    assert NO not in sayable(seat).answers + sayable(seat).commands
    assert (seat.say("no").kinds, seat.game.turns) == (["error"], 1)


@pytest.mark.parametrize("confirm", [lambda seat: says(seat, "yes"), lambda seat: seat.say("ja")])
def test_an_unsure_answer_is_asked_about(confirm):
    seat = listening(Seat())
    assert says(seat, "RR 3", sure=False).kinds == ["heard"]
    assert aloud(seat) == seat.question.words() == "Did you say 2 rivers, 3 points?"
    assert says(seat, "no").texts("note") == ["Say it again, please."]
    says(seat, "RRR 3", sure=False)
    assert (says(seat, "yes", sure=False).kinds, seat.game.question) == (["note"], "discovery")
    assert confirm(seat).state["expedition"]["card"] == "RRR 3"


def test_a_roll_that_lacks_a_die_is_never_sure():
    seat = listening(Seat("RRM 4"))
    assert says(seat, "red journal, blue journal").of("heard")[0]["sure"] is False
    assert says(seat, ROLL, continues=True).rolls == [ROLL]


def test_a_late_answer_does_not_land_on_the_next_question():
    seat = listening(Seat("RRM 4", "red native, blue native, grey native"))
    late, number = spoken(seat, "friendly t1"), seat.question.number
    seat.say("friendly t1")
    assert (seat.say(late, question=number).kinds, seat.game.question) == ([], "tribe")


def test_a_card_that_goes_on_after_a_pause_replaces_its_beginning():
    seat = listening(Seat())
    says(seat, "RR")
    assert says(seat, "RRM 4", continues=True).state["expedition"]["card"] == "RRM 4"
    assert len(seat.session.table.log.entries) == 2


def test_an_unsure_rest_replaces_nothing_until_it_is_confirmed():
    seat = listening(Seat())
    says(seat, "RR")
    assert says(seat, "RRM 4", sure=False, continues=True).kinds == ["heard"]
    assert (aloud(seat), str(seat.game.standing.expedition.card)) == (
        "Did you say 2 rivers and one mountain, 4 points?",
        "RR",
    )
    assert says(seat, "yes").state["expedition"]["card"] == "RRM 4"


def test_an_unsure_die_is_answered_or_denied():
    seat = listening(Seat("RRM 4", Roll(read_dice("red journal, blue journal, grey journal"), unsure=(Colour.RED,))))
    assert says(seat, "no").texts("note") == ["What is it, then?"]
    assert says(seat, "footprints").rolls == ["red footprints, blue journal, grey journal"]
    assert says(seat, "no").asks == ["die"]
    assert says(seat, "yes").rolls == ["red journal, blue journal, grey journal"]


def test_the_end_asks_for_the_result_and_then_for_what_his_pile_lacks():
    seat = listening(Seat("R", "red footprints, blue journal, grey journal", "MM 3"))
    assert says(seat, "end").texts("note") == ["What are your points, species and tepees?"]
    assert (seat.game.player, totals.MY_TOTALS in sayable(seat).answers) == (None, True)
    says(seat, "end 30")
    assert "What are your points" in says(seat, "no").texts("note")[-1]
    assert says(seat, "end 13 fish t2").asks == ["card"]
    assert card_details.DETAILS["discovery"] in sayable(seat).answers
    assert says(seat, "4 bird t3").of("score") == [{"event": "score", "mackenzie": 19, "player": 22}]


def test_a_card_that_was_said_is_learned_and_a_no_puts_that_right(tmp_path):
    seat = listening(CameraSeat(memory=Memory(profile_of(RIG), book_path=tmp_path / "own.book")))
    seat.see(seat.show(printed(read_card("RRM 4"))), seat.take_away())
    for entry, book in ("RRM 5", ["RRM 5"]), ("no", []), ("RRM 4", ["RRM 4"]):
        says(seat, entry)
        assert [page.name for page in seat.memory.book] == book


def test_the_die_that_a_throw_lacks_needs_no_name():
    seat = listening(CameraSeat("RRRRR"))
    seat.see(seat.throw(seat.land("red footprints, grey journal")), seat.rest(2))
    assert lacking_dice.LACKING_DICE in sayable(seat).answers
    assert says(seat, "blue journal").rolls == ["red footprints, blue journal, grey journal"]


def test_a_miss_gets_sorry_then_a_hint_and_the_count_begins_anew_with_any_phrase():
    seat = listening(Seat())
    assert seat.say(Missed(by_name=False)).texts("note") == [aloud(seat)] == ["Sorry?"]
    (hint,) = seat.say(Missed(by_name=False)).texts("note")
    assert "“two rivers, one mountain, four points”" in hint
    assert aloud(seat) == hint
    assert not seat.host.snapshot.says_own_name
    says(seat, "score")
    assert seat.say(Missed(by_name=True)).texts("note") == ["Sorry?"]


@pytest.mark.parametrize("then", [lambda seat: says(seat, "score"), lambda seat: seat.say(Silence())])
def test_after_sorry_his_name_need_not_be_said_again_for_one_phrase(then):
    seat = listening(Seat("RRM 4"))
    seat.say(Missed(by_name=True))
    assert sayable(seat).is_addressed
    then(seat)
    assert not sayable(seat).is_addressed


@pytest.mark.parametrize(("clues", "card"), [("bird", "MMM 0 bird"), ("last", "RMM 6 t1"), ("fish", None)])
def test_a_card_of_a_row_that_was_given_can_be_pointed_at(clues, card):
    seat = listening(Seat())
    assert POINTING not in sayable(seat).answers
    says(seat, "RR 3, MMM bird, RMM 6 t1")
    says(seat, "no")
    assert POINTING in sayable(seat).answers
    told = seat.say(Spoken(Phrase(f"point {clues}", Pointed((clues,))), sure=True))
    assert [each["entry"] for each in told.of("heard")] == [card] * bool(card)
    assert bool(seat.game.standing.expedition) == bool(card)
