"""The rows as a part of the known table. Each look is one rendered still, so that no film has to be tracked."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from mackenzie_calibration.profiles import Profile
from mackenzie_cli import simulated
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.cards import Kind
from mackenzie_engine.dice import Camp, Colour
from mackenzie_engine.notation import read_card, read_cards
from mackenzie_engine.position import Position
from mackenzie_engine.turn import Supply
from mackenzie_simulation import layout
from mackenzie_simulation.cards import printed, side_of
from mackenzie_simulation.scene import Paper, Scene
from mackenzie_table.conversation.questions.new_in_row import NewInRow
from mackenzie_table.conversation.replies import NewGame, Phrase, Pointed, Spoken, Typed
from mackenzie_table.files.memory import Memory
from mackenzie_table.seeing.sights import DiceSight, Pause, Still
from mackenzie_table.seeing.table_camera import ROW_AREAS
from mackenzie_vision.cards import recognition
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.rolls import DiceAtRest
from tests.support import Seat, says, told

pytestmark = pytest.mark.slow
RIG = replace(layout.WHOLE_TABLE, width=800, height=760, style=1)
DISCOVERIES, TRIBES, DECK = "RRRR 5, RM 3 bird, MMM 6", "wary t1, wary t3, wary t2", "RRM 4, RRRM 7 fish, friendly t2"
ONE_NATIVE, TWO_NATIVES = "red native, blue journal, grey journal", "red native, blue native, grey journal"
JOURNALS = "red journal, blue journal, grey journal"


@cache
def book_of(cards):
    return taught_book(set(read_cards(cards)))


class Rows(Seat):
    nudge = 0
    """Pixels by which the camera has moved, and the areas have not."""

    def __init__(self, tribes=TRIBES, known=f"{DISCOVERIES}, {TRIBES}, {DECK}, friendly t1"):
        memory = Memory(Profile([]))
        memory.book = list(book_of(known)) if known else []
        super().__init__(memory=memory)
        self.scene, self.times = Scene(RIG), count()
        position = Position(discoveries=read_cards(DISCOVERIES), tribes=read_cards(tribes))
        self.layout = layout.Layout(self.scene, np.random.default_rng(1), position)

    def still(self, hidden=()):
        picture = np.roll(self.scene.picture(), self.nudge, axis=1)
        frame, outlines = Frame(picture, next(self.times)), layout.outlines(RIG)
        dice = [SeenDie("red", "native", *self.scene.stance(each).top, RIG.die_size) for each in self.scene.dice]
        rows = {kind: None if kind in hidden else outlines[name] for kind, name in ROW_AREAS.items()}
        return Still(
            SimpleNamespace(frame=frame, moves_at=lambda *place: False), dice, [], rows, np.zeros((1, 1), bool), True
        )

    def sees(self, sight):
        self.events.clear()
        self.host.publish(self.session._settled(self.session.table.see(sight)))
        return told(self.events)

    def look(self, hidden=()):
        return self.sees(self.still(hidden))

    def wait(self, seconds):
        return self.sees(Pause([next(self.times) for _ in range(seconds)][-1]))

    def swap(self, kind, slot, card):
        at = self.layout.take(kind, slot)
        if card:
            self.layout.deal(kind, slot, read_card(card), at)

    def opened(self):
        """He has taken RM 3 bird, and RRM 4 lies in its place."""
        self.look()
        self.swap(Kind.DISCOVERY, 1, "RRM 4")
        self.look()
        return self

    @property
    def yours(self):
        return [str(card) for card in self.game.yours]

    @property
    def pile(self):
        return [str(card) for card in self.game.standing.pile]


def test_a_card_that_leaves_in_the_players_turn_is_theirs_and_a_tribe_takes_a_grey_die():
    seat = Rows().opened()
    assert (seat.yours, seat.game.deck) == ([], 22)
    seat.swap(Kind.TRIBE, 0, "friendly t2")
    assert seat.look().texts("note") == ["You took: wary, one tepee."]
    turn = seat.say("red native, blue footprints, grey footprints")
    assert (turn.asks, turn.state["pile"], turn.state["yours"]) == ([], ["friendly t2"], ["wary t1"])
    assert turn.state["pool"] == {"red": 4, "blue": 4, "grey": 4}
    assert (seat.say("undo").state["yours"], seat.game.pool.exact[Colour.GREY]) == (["wary t1"], 5)


def test_he_takes_a_card_only_once_and_says_what_he_waits_for():
    seat = Rows("wary t1, friendly t1, wary t2").opened()
    assert seat.say(TWO_NATIVES).texts("note") == ["Take out what is mine, and refill the row. Then I choose."]
    assert (seat.wait(80).kinds, seat.look().kinds, seat.pile) == ([], [], ["friendly t1"])
    seat.swap(Kind.TRIBE, 1, None)
    assert seat.look().kinds == []
    seat.layout.deal(Kind.TRIBE, 1, read_card("friendly t2"), (11, 15.75))
    assert seat.look().state["pile"] == ["friendly t1", "friendly t2"]
    assert seat.yours == []


@pytest.mark.parametrize(("in_deck", "waits"), [(1, True), (0, False)])
def test_he_waits_for_the_decks_last_card_and_for_none_after_it(in_deck, waits):
    seat = Rows("wary t1, friendly t1, wary t2").opened()
    seat.say("set yours " + ", ".join(["RR 2"] * (23 - in_deck)))
    assert seat.game.deck == in_deck
    seat.say(TWO_NATIVES)
    seat.swap(Kind.TRIBE, 1, None)
    seat.look()
    assert (seat.game.needs is Kind.TRIBE) == waits


def test_two_cards_that_are_moved_for_him_at_once_are_both_his():
    seat = Rows("friendly t2, friendly t1, wary t2").opened()
    seat.say(TWO_NATIVES)
    seat.swap(Kind.TRIBE, 0, "wary t1")
    seat.swap(Kind.TRIBE, 1, "wary t3")
    assert (seat.look().state["pile"], seat.yours) == (["friendly t2", "friendly t1"], [])


def test_a_nudged_or_lifted_card_is_not_taken_until_the_deck_has_shown_twins():
    seat = Rows().opened()
    seat.swap(Kind.TRIBE, 0, None)
    seat.look()
    seat.layout.deal(Kind.TRIBE, 0, read_card("wary t1"), (5, 15.75))
    seat.look()
    seat.say(JOURNALS)
    assert seat.yours == []
    seat.swap(Kind.TRIBE, 1, "wary t2")
    seat.look()
    seat.swap(Kind.TRIBE, 0, "wary t1")
    seat.look()
    assert seat.yours == ["wary t3", "wary t1"]


@pytest.mark.parametrize("slot", [0, 1])
def test_a_slight_nudge_of_the_camera_takes_no_card_even_among_twins(slot):
    seat = Rows("wary t3, wary t3, wary t2").opened()
    seat.nudge = 4
    seat.swap(Kind.TRIBE, 2, "wary t3")
    seat.look()
    seat.nudge = 0
    seat.swap(Kind.TRIBE, slot, "wary t1")
    seat.look()
    seat.nudge = 4
    seat.look()
    assert seat.yours == ["wary t2", "wary t3"]


def test_an_unknown_card_has_not_moved_just_because_its_outline_is_found_a_little_off(monkeypatch):
    seat, exact = Rows("wary t1, wary t1, friendly t3", known=f"{DISCOVERIES}, wary t1"), recognition.card_outlines
    seat.look()
    seat.layout.visit(2, Colour.RED)
    seat.look()
    monkeypatch.setattr(recognition, "card_outlines", lambda *picture: [each + 3 for each in exact(*picture)])
    seat.scene.dice = []
    seat.look()
    assert seat.yours == []


def test_a_tribe_that_gives_way_to_one_of_its_name_with_other_art_is_taken():
    seat, wary = Rows(), read_card("wary t2")
    seat.memory.book += simulated.book_of((wary, side_of(wary, number)) for number in range(6, 14))
    seat.opened().layout._own_art = True
    for _ in range(6):
        seat.swap(Kind.TRIBE, 2, "wary t2")
        seat.look()
    assert seat.yours == ["wary t2"] * 6


@pytest.mark.parametrize(
    ("taken", "refill"), [("MMR/RRR 4", "MRM 3 plant"), ("RRRM 5", "RRRM 6"), ("RRMRM 4", "MMRRR/RRR 4")]
)
def test_a_look_alike_that_is_laid_just_where_the_taken_card_lay_is_another_card(taken, refill):
    seat = Rows().opened()
    _, *others = seat.scene.cards
    for lying in taken, None, refill:
        laid = [Paper(printed(read_card(lying), artwork=0), (5, 5.75))] if lying else []
        seat.scene.cards = laid + others
        seat.look()
    assert seat.yours == ["RRRR 5", "discovery"]


@pytest.mark.parametrize(("known", "across"), [(None, 7.6), (None, 8.3), (TRIBES, 5.5)])
def test_an_unnoticed_arm_over_a_card_makes_no_new_card_of_what_still_shows(known, across):
    seat = Rows(known=known)
    for palm in None, (across, 9), None:
        seat.scene.palm = palm
        seat.look()
    assert seat.yours == []


@pytest.mark.parametrize("refill", ["friendly t1", "wary t3"])
def test_the_tribe_with_his_die_is_lost_only_if_that_very_card_leaves(refill):
    seat = Rows("wary t3, wary t1, wary t2").opened()
    seat.say(ONE_NATIVE)
    seat.layout.visit(0, Colour.RED)
    seat.look()
    seat.swap(Kind.TRIBE, 2, "friendly t2")
    seat.look()
    assert seat.game.standing.claim
    seat.swap(Kind.TRIBE, 0, refill)
    assert (seat.look().state["claim"], seat.yours) == (None, ["wary t2", "wary t3"])


def test_after_an_undo_his_card_goes_back_and_its_refill_is_nobodys():
    seat = Rows("wary t1, friendly t1, wary t2").opened()
    seat.say(ONE_NATIVE)
    seat.swap(Kind.TRIBE, 1, "friendly t2")
    seat.look()
    seat.say("undo")
    seat.swap(Kind.TRIBE, 1, "friendly t1")
    seat.look()
    assert (seat.say(ONE_NATIVE).state["pile"], seat.yours) == (["friendly t1"], [])


def test_a_hidden_row_is_explained_within_two_seconds_and_read_when_it_is_clear():
    seat = Rows().opened()
    seat.look(hidden=[Kind.TRIBE])
    assert seat.say(ONE_NATIVE).asks == ["tribe"]
    assert seat.wait(2).texts("note")[0].startswith("I cannot see the row")
    assert seat.look().state["claim"]["card"] == "wary t3"


def test_a_short_row_counts_once_it_has_not_been_refilled():
    seat = Rows().opened()
    seat.say(JOURNALS)
    seat.swap(Kind.TRIBE, 1, None)
    seat.look()
    assert seat.say(ONE_NATIVE).steps[-1].startswith("Return")
    assert (seat.wait(7).state["claim"]["card"], seat.yours) == ("wary t2", ["wary t3"])


def test_the_first_discovery_counts_whether_it_is_taken_before_the_start_or_after():
    seat = Rows()
    seat.look()
    seat.swap(Kind.DISCOVERY, 0, "RRM 4")
    assert seat.look().state["yours"] == ["RRRR 5"]
    assert (str(seat.game.standing.expedition.card), seat.game.deck) == ("RM 3 bird", 22)
    seat.session.table.see_set_up(seat.still())
    seat.swap(Kind.DISCOVERY, 1, "RRRM 7 fish")
    seat.session.table.see_set_up(seat.still())
    seat.say(NewGame({}))
    seat.look()
    assert (seat.yours, str(seat.game.standing.expedition.card)) == (["RM 3 bird"], "MMM 6")


def test_unknown_cards_are_named_one_by_one_by_their_pictures_and_a_no_takes_the_name_back():
    seat = Rows(known=None)
    seat.look()
    assert seat.host.snapshot.close_up.shape == (224, 160, 3)
    seat.say("RRRR 5", question=seat.question.number)
    says(seat, "RM 3 bird")
    says(seat, "MM 6")
    assert (str(seat.game.standing.expedition.card), len(seat.memory.book)) == ("RM 3 bird", 3)
    says(seat, "no")
    assert (type(seat.question), seat.question.slot, len(seat.memory.book)) == (NewInRow, 2, 2)
    assert seat.say("#3 MMM 6").state["expedition"]["card"] == "RM 3 bird"


def test_a_second_card_for_a_question_that_is_answered_is_not_taken_for_his_choice():
    seat = Rows(known=None)
    seat.look()
    asked = seat.question.number
    seat.say("RM 8", question=asked)
    assert seat.say("MMRR 5", question=asked).of("error")
    assert (seat.game.standing.expedition, seat.question.slot) == (None, 1)


def test_in_line_mode_a_bare_card_is_still_the_one_that_he_takes():
    seat = Rows(known=None)
    seat.look()
    assert (seat.say("RM 3 bird").state["expedition"]["card"], seat.memory.book) == ("RM 3 bird", [])
    seat.swap(Kind.DISCOVERY, 1, "RRM 4")
    seat.look()
    assert seat.yours == []


def test_a_card_of_his_that_was_never_seen_does_not_stand_for_the_players_next_one():
    seat = Rows("wary t1, wary t3", known=f"{DISCOVERIES}, {DECK}").opened()
    seat.say(ONE_NATIVE)
    seat.say("friendly t1")
    seat.say(JOURNALS)
    seat.swap(Kind.TRIBE, 0, "friendly t2")
    seat.look()
    assert (seat.pile, seat.yours) == (["friendly t1"], ["tribe"])


def test_wrong_card_asks_what_the_card_is_that_he_chose():
    seat = Rows()
    seat.look()
    seat.say("wrong")
    assert (type(seat.question), seat.question.slot) == (NewInRow, 1)
    assert seat.say("#2 RRRRM 3").state["expedition"]["card"] == "MMM 6"


def test_a_card_that_is_pointed_at_is_his_and_does_not_name_the_unknown_one():
    seat = Rows()
    seat.look()
    seat.say("wrong")
    told = seat.say(Spoken(Phrase("point last", Pointed(("last",))), sure=True))
    assert told.state["expedition"]["card"] == "MMM 6"
    assert [page.name for page in seat.memory.book].count("MMM 6") == 1
    assert "card 2" not in told.steps[0]


def test_cards_can_be_named_ahead_and_the_players_unknown_ones_at_the_end():
    seat = Rows(known=f"{DISCOVERIES}, {DECK}").opened()
    seat.swap(Kind.TRIBE, 0, "friendly t2")
    seat.look()
    assert seat.say(JOURNALS).state["yours"] == ["?"]
    seat.say("name")
    seat.say("wary t3", question=seat.question.number)
    assert (seat.question.slot, seat.say("later").of("error"), seat.question.waits) == (2, [], False)
    seat.say("set pool 0 red")
    seat.sees(DiceSight(DiceAtRest(0, {}), Supply(Camp(Counter(), Counter()))))
    assert seat.sees(Pause(99, seat.still())).texts("note")[0].startswith("I need a red")
    seat.say("scoring")
    assert seat.host.snapshot.close_up is not None
    assert seat.say("wary t1").texts("note")[-1].startswith("You have 0 discoveries and one tribe")
    assert {"wary t1", "wary t3"} <= {page.name for page in seat.memory.book}
    assert seat.say("yes").of("score") == [{"event": "score", "mackenzie": 0, "player": 12}]


@pytest.mark.parametrize("line", ["yours give wary t1", "yours take friendly", "yours add RR 2", "yours remove wary"])
def test_one_undo_takes_back_a_change_to_the_players_cards_and_leaves_the_rows_alone(line):
    seat = Rows().opened()
    seat.say("set pile friendly t3", "set yours wary t1")
    before = seat.pile, seat.yours, seat.game.deck
    assert (seat.say(line).of("error"), seat.say("undo").steps) == ([], [])
    assert (seat.pile, seat.yours, seat.game.deck) == before
    assert seat.say(ONE_NATIVE).state["claim"]["card"] == "wary t3"


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        (["yes"], (0, 26)),
        (["unfinished RRRR"], (0, 21)),
        (["yours give wary t1", "yes"], (12, 14)),
        (["yours remove MMM 6", "yours add RR 2 fish", "yes"], (0, 27)),
        (["card 0", "card 1", "card 1", "yes"], (0, 21)),
    ],
)
def test_the_last_question_needs_no_adding_up(lines, scores):
    seat = Rows().opened()
    seat.say("set yours RRRR 5, MMM 6, wary t1, R 0 bird", "scoring")
    assert "You have 3 discoveries and one tribe" in seat.question.words()
    (score,) = seat.say(*map(Typed, lines)).of("score")
    assert (score["mackenzie"], score["player"]) == scores
