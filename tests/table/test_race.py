"""The standing during a game, and his remarks on it."""

import pytest

from mackenzie_engine.notation import read_card
from mackenzie_table.conversation.replies import ChangeSettings, NewGame, Seen
from mackenzie_table.game.entries import RowsSeen, Took
from mackenzie_table.game.events import Moved, Note, Remark
from mackenzie_table.telling import sentences
from tests.support import Seat

WINS_A_CARD, NOTHING = "red footprints, blue journal, grey journal", "red journal, blue journal, grey journal"


def said(seat, *lines):
    seat.say(*lines)
    return " ".join(sentences.of_note(event) for event in seat.events if isinstance(event, Note))


def remarks(seat, *lines):
    seat.say(*lines)
    return [each.facts["text"] for each in seat.events if isinstance(each, Note) and each.remark is Remark.ASIDE]


def test_score_tells_the_parts_and_changes_nothing():
    seat = Seat("R 4 bird t2", WINS_A_CARD)
    log = seat.host.snapshot.conversation.log
    his = {"points": 4, "species": 3, "tepees": 2}
    assert seat.say("score").events == [{"event": "standing", "mackenzie": his, "player": None}]
    assert (
        said(seat, "score")
        == "I have 19 or 13: 4 points, 3 for species, 12 or 6 for 2 tepees. I do not know your cards."
    )
    assert seat.host.snapshot.conversation.log is log
    assert seat.say("RR 3").state["expedition"]["card"] == "RR 3"


def test_the_player_enters_theirs_as_they_go():
    seat = Seat("R 4 t2", WINS_A_CARD, "RR 3")
    assert said(seat, "yours 9 fish bird t3").startswith("You lead by 19. I have 10: 4 points, 6 for 2 tepees.")
    assert seat.say("score").of("standing")[0]["player"] == {"points": 9, "species": 8, "tepees": 3}
    assert seat.say("undo", "score").of("standing")[0]["player"] is None
    assert seat.say("yours add RR 5", "score").of("standing")[0]["player"]["points"] == 5


def test_seen_cards_count_but_for_the_discovery_that_the_player_is_working_on():
    seat = Seat(Seen(RowsSeen(True)), Seen(Took(read_card("RR 5 fish"))), "RRR 3")
    assert seat.say("score").of("standing")[0]["player"] == {"points": 0, "species": 0, "tepees": 0}
    seat.say(Seen(Took(read_card("MM 7"))), Seen(Took(read_card("wary t3"))))
    assert seat.say("score").of("standing")[0]["player"] == {"points": 5, "species": 3, "tepees": 3}
    assert seat.say("yours 40").texts("error") == ["I count your cards myself. To correct them, match the table."]


@pytest.mark.parametrize(
    ("seat", "caution"),
    [
        (lambda: Seat(WINS_A_CARD, dice_only=True), "I do not know my score"),
        (lambda: Seat("R", WINS_A_CARD), "Cards that I do not know in full are not counted"),
    ],
)
def test_what_he_cannot_count_is_said(seat, caution):
    assert caution in seat().say("score").texts("note")[0]


def test_a_change_of_lead_gets_a_remark_after_the_moves_and_at_most_one_in_five_turns():
    seat, turns = Seat("R 10", "yours 5", NOTHING), []
    for turn in range(2, 40):
        lines = [WINS_A_CARD, "R 10"] if turn % 2 == 0 else [f"yours {5 * turn}", NOTHING]
        if said := remarks(seat, *lines):
            turns.append((turn, *said))
            kinds = [isinstance(each, Moved) for each in seat.events if isinstance(each, Moved | Note)]
            assert not kinds[-1]
    assert [turn for turn, _text in turns] == [2, 7, 12, 17, 22, 27, 32, 37]
    assert len({text for _turn, text in turns}) == 8


def test_a_full_set_gets_a_remark_and_taking_it_back_none():
    seat = Seat("R 0 fish")
    for card in "R 0 bird", "R 0 mammal", "R 0 plant":
        assert remarks(seat, WINS_A_CARD, card) == []
    assert len(remarks(seat, WINS_A_CARD, "RR 2")) == 1
    assert remarks(seat, "undo") == []


def test_no_remark_comes_twice_in_an_evening_and_a_switch_stops_them():
    seat = Seat()
    heard = [text for _game in range(5) for text in remarks(seat, NewGame({}), "RR 2", "end 9")]
    assert len(heard) == len(set(heard)) == 3
    assert remarks(Seat(ChangeSettings({"remarks": False})), "RR 2", "end 9") == []
