"""Typed games: questions, corrections, undo and the end."""

import pytest

from mackenzie_storage.errors import UnwritableError
from tests.support import Seat

NATIVE = "red native, blue journal, grey journal"
JOURNALS = "red journal, blue journal, grey journal"


def test_a_turn_prints_its_roll_steps_and_questions_and_then_the_state():
    seat = Seat("RR 2")
    asked = seat.say("red footprints, blue native, grey footprints")
    assert (asked.kinds, asked.asks) == (["roll", "ask"], ["tribe"])
    assert seat.say("wary t1, friendly t1, friendly t2").asks == ["discovery"]
    done = seat.say("RRRR 9, MM 3 bird, RM 3 fish")
    assert done.steps == ["I take the discovery with one river and one mountain, 3 points, fish (card 3 in the row)."]
    assert done.state == {
        "event": "state",
        "turns": 1,
        "waiting": "roll",
        "expedition": {"card": "RM 3 fish", "dice": [], "other": []},
        "claim": None,
        "pile": ["friendly t2", "RR 2"],
        "points": 2,
        "pool": None,
        "yours": None,
    }


def test_a_bad_entry_gives_an_error_and_repeats_the_question():
    seat = Seat()
    for line in "wary", "RRX", NATIVE, "RRM, RRR", "lost", "undo", "x" * 30000:
        told = seat.say(line)
        assert (told.kinds, told.asks) == (["error", "ask"], ["discovery"]), line


def test_a_roll_may_lack_one_die_but_not_two_nor_repeat_a_colour():
    seat = Seat("RRRR")
    assert seat.say("red footprints, grey journal").state["turns"] == 1
    for line in "red footprints", "red native, red journal, blue native", "yellow native, red native":
        assert seat.say(line).kinds == ["error"]


def test_he_rolls_without_a_colour_that_lies_all_on_his_card():
    seat = Seat("RRRRRRR", "set dice " + "red footprints, " * 5)
    assert "cannot roll red" in seat.say(JOURNALS).texts("error")[0]
    assert [die["colour"] for die in seat.say("roll").of("roll")[0]["dice"]] == ["blue", "grey"]


def test_an_empty_row_is_not_asked_about_again():
    seat = Seat("R", NATIVE, "none", "red footprints, blue journal")
    assert "one more turn" in seat.say("none").steps[0]
    told = seat.say("red native, blue footprints, grey horseshoe")
    assert told.asks == []
    assert told.steps == [
        "No space: put red in the journal bank.",
        "No space: put blue and grey in the footprints bank.",
    ]


def test_undo_takes_back_a_roll_with_its_answers_and_says_what_to_move():
    seat = Seat("RR 2", "red footprints, blue journal")
    before = seat.game
    seat.say("blue footprints, grey native", "wary", "MM")
    told = seat.say("undo")
    assert seat.game == before
    assert told.steps == [
        "Move blue from the footprints bank to my pool.",
        "Move grey from the wary tribe to my pool.",
        "Move the discovery (2 mountains) from my place back to its row. Its replacement goes back on the deck.",
        "Move the discovery (2 rivers, 2 points) from my pile to my place.",
        "Move red from the footprints bank onto a river on my card.",
    ]
    assert "My card is 2 rivers, 2 points, with red footprints." in told.texts("note")[0]


def test_undo_reaches_back_to_the_first_question():
    assert Seat("RR").say("undo").asks == ["discovery"]


def test_a_correction_replays_the_turn_with_its_answers_and_can_be_undone():
    seat = Seat("RRM", "red native, blue footprints, grey footprints", "wary t2")
    before = seat.game
    told = seat.say("correct grey horseshoe")
    assert (told.asks, told.state["turns"], told.state["claim"]) == ([], 1, {"card": "wary t2", "colour": "red"})
    assert told.steps == ["Move grey from a river on my card onto a mountain on my card."]
    assert seat.say("undo").steps == ["Move grey from a mountain on my card onto a river on my card."]
    assert seat.game == before


def test_a_correction_can_raise_a_question():
    seat = Seat("RRM", JOURNALS)
    assert seat.say("correct blue native").asks == ["tribe"]
    assert seat.say("1").state["pile"] == ["friendly"]


def test_lost_frees_his_die():
    told = Seat("RRM", NATIVE, "wary").say("lost")
    assert told.state["claim"] is None
    assert told.steps == ["Move red from the wary tribe to the journal bank."]


def test_lost_still_works_just_after_he_has_completed_the_claim():
    seat = Seat("RRM", NATIVE, "wary t3", "blue native, grey journal")
    assert seat.say("lost").asks == ["tribe"]
    state = seat.say("friendly t1").state
    assert (state["turns"], state["pile"], state["claim"]) == (2, ["friendly t1"], None)


def test_lost_while_the_second_native_waits_for_its_tribe():
    seat = Seat("RRM", NATIVE, "wary t3", "blue native, grey native", "lost")
    assert seat.say("wary t1").state["pile"] == ["wary t1"]


def test_set_makes_each_part_match():
    seat = Seat("RRM", "red footprints, blue horseshoe")
    state = seat.say("set card RRR/MMM 5", "set claim blue wary t2", "set pile RR 2 fish, friendly t1").state
    assert state["expedition"] == {"card": "RRR/MMM 5", "dice": ["red footprints"], "other": ["blue horseshoe"]}
    assert (state["claim"], state["points"]) == ({"card": "wary t2", "colour": "blue"}, 5)
    assert seat.say("set dice none").state["expedition"]["dice"] == []
    assert seat.say("set dice red native").kinds == ["error"]
    assert seat.say("set card none").asks == ["discovery"]


def test_the_end_asks_for_each_incomplete_card_and_scores():
    seat = Seat("RRM", "set pile RM, RR 2 bird, wary", handicap=-3)
    assert seat.say("end 10 fish t1").asks == ["card"]
    assert seat.say("RM").kinds == ["error", "ask"]
    assert seat.say("4 fish").asks == ["card"]
    told = seat.say("2")
    assert told.of("score") == [{"event": "score", "mackenzie": 6 + 8 + 12 - 3, "player": 10 + 3 + 6}]
    assert (told.state["waiting"], told.state["pile"]) == ("nothing", ["RM 4 fish", "RR 2 bird", "wary t2"])
    assert seat.say(JOURNALS).kinds == ["error"]
    assert seat.say("undo").state["waiting"] == "roll"


def test_his_totals_stand_in_for_the_details():
    told = Seat("RRM", "set pile RM, wary", "end 5").say("his 20 fish t2")
    assert told.of("score")[0]["mackenzie"] == 35


def test_dice_only_asks_nothing_until_the_totals():
    seat = Seat(dice_only=True)
    told = seat.say("red footprints, blue native, grey footprints")
    assert (told.asks, told.state["turns"]) == ([], 1)
    assert "red and grey on rivers" in told.steps[1]
    assert seat.say("end 3").asks == ["totals"]
    assert seat.say("his 7").of("score")[0]["mackenzie"] == 7


def test_dice_only_can_be_switched_both_ways_even_during_a_question():
    seat = Seat("RRM", "red native, blue footprints")
    assert seat.say("dice-only on").state["turns"] == 1
    assert seat.say("dice-only off").asks == ["discovery"]
    assert seat.say("MM", "end").asks == ["totals"]


def test_reclaim_is_an_offer_and_never_for_grey():
    steps = Seat("RRM", reclaim=True).say("red footprints, grey footprints").steps
    assert steps[0] == "If your stock has red footprints, I may reclaim all of that colour from it."


def test_a_full_disk_is_reported_once_and_play_goes_on():
    failures = [False, False, True, True, False]

    def save(log):
        if failures.pop(0):
            raise UnwritableError("No space left on device")

    told = Seat("RRM", save=save).say(JOURNALS, JOURNALS, JOURNALS)
    assert told.state["turns"] == 3
    assert told.texts("note") == [
        "The game is not being saved: No space left on device. Play goes on.",
        "The game is being saved again.",
    ]


def test_a_card_set_after_an_empty_row_brings_the_question_back():
    seat = Seat("none", "set card R 3")
    assert seat.say("red footprints, blue journal").asks == ["discovery"]


def test_what_the_incomplete_cards_lack_is_given_once_as_sums():
    seat = Seat("RRM", "set pile RM, MM, RR 2 bird t1, wary, friendly", "end 10")
    assert seat.say("missing t4").kinds == ["error", "ask"]
    assert seat.say("missing 9 fish t4").of("score")[0]["mackenzie"] == 11 + 8 + 12
    assert seat.say("undo").state["waiting"] == "roll"


def test_an_answer_to_an_earlier_question_is_refused():
    seat = Seat("RRM", "red native, blue native")
    first = seat.host.snapshot.question.number
    assert seat.say("friendly", "friendly", question=first).kinds == ["step", "ask", "error", "ask"]


def test_an_ambiguous_card_names_both_meanings():
    assert Seat().say("4 RM").texts("error") == ['"4 RM" could mean "RM 4" or "RRRRM". Type the one that you mean.']


@pytest.mark.parametrize(
    ("lines", "question", "kinds"),
    [
        ([], "WhichCard", ""),
        (["RRM"], "NextThrow", "Roll Undo WrongCard"),
        (["RRM", NATIVE], "WhichCard", "Correct Undo"),
        (["RRM", NATIVE, "wary"], "NextThrow", "Roll Correct Lost Undo WrongCard"),
        (["RRM", NATIVE, "friendly", "end 3"], "CardDetails", "Undo"),
        (["RRM", "end 3"], "FinalScore", "Undo"),
    ],
)
def test_each_question_allows_its_own_commands(lines, question, kinds):
    now = Seat(*lines).host.snapshot.conversation
    always = {"End", "Match", "Yours"} | ({"Configure", "Count", "SoFar"} if now.game.player is None else set())
    assert type(now.question).__name__ == question
    assert {kind.__name__ for kind in now.allowed} == always | set(kinds.split())


def test_a_wrong_card_is_taken_back_without_the_roll():
    seat = Seat("RRM 4", "red native, blue footprints, grey journal", "friendly t1")
    told = seat.say("wrong")
    assert (told.asks, seat.game.standing.pile, seat.game.standing.expedition.dice) == (["tribe"], (), ())
    assert seat.say("wrong").texts("error") == ["There is nothing to undo."]
    seat.say("wary t2")
    assert seat.game == Seat("RRM 4", "red native, blue footprints, grey journal", "wary t2").game
