"""Every way of taking back tells only what has to move."""

import random
from collections import Counter
from copy import deepcopy

import pytest

from mackenzie_engine.notation import read_card
from mackenzie_table.conversation.matching import typed_form
from mackenzie_table.files.saves import GameFile
from tests.engine import referee
from tests.support import Seat, says
from tests.table.model_table import ModelTable

NATIVE = "red native, blue journal"
SPACES = {"footprints": "river", "horseshoe": "mountain"}
BACK = "back to its row. Its replacement goes back on the deck."


def test_undoing_a_won_wary_tribe_puts_his_waiting_die_back_on_it():
    seat = Seat("RRM", NATIVE, "wary t2", "blue native, grey footprints")
    assert seat.say("undo").steps == [
        "Move blue from the journal bank to my pool.",
        "Move grey from my card to my pool.",
        f"Move the wary tribe with 2 tepees from my pile {BACK}",
        "Move red from the journal bank onto the wary tribe with 2 tepees.",
    ]


def test_two_tribes_that_read_alike_are_two_cards():
    seat = Seat("RRM", "blue native, grey horseshoe", "wary", "red native, blue native", "wary")
    assert seat.say("undo").steps[-2:] == [
        f"Move the wary tribe from my pile {BACK}",
        "Move blue from the journal bank onto the wary tribe.",
    ]


def test_undoing_i_took_that_tribe_gives_the_card_and_the_die_back():
    assert Seat("RRM", NATIVE, "wary t2", "lost").say("undo").steps == [
        f"Move the wary tribe with 2 tepees from your cards {BACK}",
        "Move red from the journal bank onto the wary tribe with 2 tepees.",
    ]


def test_a_late_i_took_that_tribe_leaves_the_player_their_card():
    seat = Seat("RM 4", "red footprints, grey native", "wary t2", "blue native, grey horseshoe", "RRR/MM 3")
    told = seat.say("lost")
    assert (told.steps, told.asks) == ([], ["tribe"])
    told = seat.say("friendly t1")
    assert told.steps == ["Move the friendly tribe with one tepee from its row to my pile."]
    assert (told.asks, told.state["expedition"]["card"]) == ([], "RRR/MM 3")


def test_a_correction_that_needs_a_tribe_does_not_undo_and_redo_the_rest_of_the_turn():
    seat = Seat("R 2", "red footprints, blue horseshoe, grey footprints", "RRR 3")
    assert seat.say("correct blue native").steps == []
    assert seat.say("wary t1").steps == ["Move blue from the footprints bank onto the wary tribe with one tepee."]


def test_undo_tells_two_wary_tribes_apart_by_their_tepees():
    turns = "red journal, grey native", "wary t1", "red native, blue native, grey native", "friendly t2"
    steps = Seat("RRR 3", *turns, "lost", "wary t3").say("undo").steps
    assert f"Move the wary tribe with 3 tepees from my pile {BACK}" in steps
    assert "Move the wary tribe with one tepee from your cards to my pile." in steps


@pytest.mark.parametrize("first", [("RRR 3",), ("M 1", "red horseshoe, blue journal", "RRR 3")])
def test_a_correction_is_played_on_the_card_that_was_set_and_undoing_the_set_moves_nothing(first):
    seat = Seat(*first, "red journal, blue footprints, grey footprints", "set card RRRR 6")
    assert seat.host.snapshot.news.lines() == []
    pile, told = seat.game.standing.pile, seat.say("correct red footprints")
    assert told.steps[-1] == "Move red from my pool onto a river on my card."
    assert (seat.game.standing.pile, len(told.state["expedition"]["dice"])) == (pile, 3)
    seat.say("undo")
    assert seat.say("undo").steps == []


@pytest.mark.parametrize("by_form", [False, True])
def test_changing_his_card_spends_a_die_without_a_space_and_wins_a_full_card(tmp_path, by_form):
    def change(seat, card):
        form = typed_form(seat.game)
        return seat.say(form.make({**form.values, "card": card}) if by_form else f"set card {card}")

    file = GameFile(tmp_path / "a.game")
    seat = Seat("RMM 4", "red footprints, blue horseshoe", save=file.save)
    told = change(seat, "RM 4")
    assert told.steps == [
        "Move red and blue from my card to the footprints bank.",
        "Move the discovery (one river and one mountain, 4 points) from my place to my pile.",
    ]
    assert (told.state["pile"], told.asks) == (["RM 4"], ["discovery"])
    file.close()
    assert GameFile(tmp_path / "a.game").open().game == seat.game

    told = change(Seat("RMM 4", "red horseshoe, blue horseshoe"), "RM 4")
    assert told.steps == ["Move blue from my card to the footprints bank."]
    assert told.state["expedition"]["dice"] == ["red horseshoe"]


def test_a_correction_moves_only_the_die_that_differs():
    seat = Seat("RRRM", "red footprints, blue footprints, grey native", "friendly t1")
    assert seat.say("correct red horseshoe").steps == ["Move red from a river on my card onto a mountain on my card."]


def test_a_correction_to_the_same_face_leaves_the_list():
    seat = Seat("RRRM", "red footprints, blue journal")
    listed = seat.host.snapshot.news.lines()
    told = seat.say("correct red footprints")
    assert (told.steps, told.texts("note")) == (
        [],
        ["My roll is red footprints, blue journal. The moves stay as they are."],
    )
    assert seat.host.snapshot.news.lines() == listed != []


def test_details_and_the_end_move_nothing_when_they_are_undone():
    seat = Seat("R", "red footprints, blue native", "wary", "MM", "end 5", "4 fish")
    assert seat.say("undo", "set card MM 7", "undo").steps == []


def test_with_dice_only_a_correction_takes_back_only_that_die():
    steps = Seat("red footprints, blue footprints, grey native", dice_only=True).say("correct blue journal").steps
    assert steps == [
        "Take back what you did with blue footprints.",
        "Give me one more blue from the fuller bank, if that had one before this turn.",
    ]


def standing_of(game):
    his, claim = game.standing.expedition, game.standing.claim
    routes = enumerate((his.dice, his.other) if his else ())
    return {
        "card": his and his.card,
        "dice": Counter((die.colour, SPACES[die.face], rank) for rank, dice in routes for die in dice),
        "claim": claim and (claim.card, claim.colour),
        "pile": Counter(game.standing.pile),
    }


class Evening:
    """A player who makes mistakes, mends them in every way there is, and does just what the lists say."""

    def __init__(self, seed):
        self.rng, self.banks_before = random.Random(seed), {}
        self.seat, self.table, self.mended = Seat(), ModelTable(self.rng), Counter()

    def give(self, line, aloud=False):
        told = says(self.seat, line) if aloud else self.seat.say(line)
        if told.rolls:
            self.banks_before[self.seat.game.turn_number] = deepcopy(self.table.banks)
        self.table.banks_before_turn = self.banks_before.get(self.seat.game.turn_number)
        for sentence in told.steps:
            self.table.follow(sentence)
        self.mended[line.split()[0]] += bool(told.steps)
        return not told.of("error")

    def go_on(self):
        game, rng, table = self.seat.game, self.rng, self.table
        aloud = rng.random() < 0.3
        if kind := game.needs:
            card = rng.choice(table.rows[kind])
            table.given = [*(each for each in table.given if each is not card), card]
            self.give(str(card.sides[kind]), aloud)
        else:
            self.give(", ".join(f"{colour} {rng.choice(referee.FACES)}" for colour in game.standing.rollable), aloud)

    def take_his_tribe(self):
        """At times the player owns up only after his next native has won the card."""
        card = self.table.take("tribe", self.table.claimed)
        self.table.yours.append(card)
        if self.rng.random() < 0.5 and "blue" in self.seat.game.standing.rollable and not self.seat.game.needs:
            self.give("blue native, grey journal" if "grey" in self.seat.game.standing.rollable else "blue native")
        self.give("lost")

    def mend_his_card(self):
        """It was given wrongly, and the one on the table is another."""
        his = self.table.his
        card = read_card(self.rng.choice(["RM 3", "RR 2", "MMR 4", "RRRM 5"]))
        if len(his.sides["discovery"].routes) == 1:
            his.sides = {**his.sides, "discovery": card}
            self.give(f"set card {card}")
            self.can_take_back = False

    def play(self, steps):
        self.can_take_back = True
        for _ in range(steps):
            game, choice = self.seat.game, self.rng.random()
            waits = self.seat.host.snapshot.conversation.lying
            if choice < 0.55:
                self.go_on()
            elif choice < 0.62 and game.standing.claim and not waits:
                self.take_his_tribe()
            elif choice < 0.66 and self.table.his and not waits:
                self.mend_his_card()
            elif self.can_take_back:
                die = f"{self.rng.choice(list(referee.COUNTS))} {self.rng.choice(referee.FACES)}"
                self.give(self.rng.choice(["undo", "wrong", "no", f"correct {die}", f"correct {die}"]))
            yield
            if (
                not self.can_take_back and not self.seat.game.needs
            ):  # Cardboard cannot turn back into the card it was not.
                self.start_afresh()

    def start_afresh(self):
        self.seat, self.table, self.can_take_back = Seat(), ModelTable(self.rng), True


MORE_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in (*range(3, 10), 23, 107, 203, 224, 254)]


@pytest.mark.parametrize("seed", [0, 1, 2, *MORE_SEEDS])
def test_a_table_that_follows_every_list_equals_the_programs(seed):
    evening = Evening(seed)
    for _ in evening.play(250):
        table, game = evening.table, evening.seat.host.snapshot.conversation.lying or evening.seat.game
        if game is not evening.seat.game:  # The list comes once the tribe has been named.
            continue
        assert table.standing() == standing_of(game)
        assert Counter(card.sides["tribe"] for card in table.yours) == Counter(game.taken_by_player)
        brought = Counter((colour, bank) for colour, bank in table.extras if bank)
        for (colour, bank), count in game.tally.banked.items():
            name = "footprints bank" if bank == "travel" else "journal bank"
            assert table.banks[name][colour] + brought[colour, name] == count
    assert all(evening.mended[way] for way in ("undo", "correct"))
