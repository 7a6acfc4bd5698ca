"""Plays a seeded game at a whole table through pictures alone, and checks the program after each of his turns."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from mackenzie_calibration.books import Book
from mackenzie_cli.simulated import book_of, simulated_game
from mackenzie_engine.score import Totals, score
from mackenzie_engine.steps import Fetch, Journal
from mackenzie_simulation.camp import OVER_THE_CAMP
from mackenzie_simulation.cards import deck, side_of
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_simulation.player import Scenario
from mackenzie_simulation.program import Asked
from mackenzie_table.conversation.questions.needs_dice import NeedsDice
from mackenzie_table.game.records import Settings
from mackenzie_table.running.host import Host
from tests.table.filmed_games import CountingPlayer, play_out

FAULTS = "his cards", "pool", "yours", "fetch", "conditional"
"""What can be wrong in a turn. The last two are the word on a missing die, and a journal that names no bank."""
_IN_THE_BOX = 55


class CheckingPlayer(CountingPlayer):
    """Notes where the program differs from the table, and plays on by the table."""

    def __init__(self, scenario: Scenario, tell: Callable[[str], object]) -> None:
        super().__init__(scenario)
        self.host: Host
        self.faults: Counter[str] = Counter()
        self._tell = tell

    def _enter(self, line):
        self._tell(f"> {line}")
        yield from super()._enter(line)

    def _take_own(self, kind, slot):
        self._tell(f"(the player takes {self.position.row(kind)[slot]})")
        yield from super()._take_own(kind, slot)

    def _hear_his_needs(self, fetched):
        yield from super()._hear_his_needs(fetched)
        question = self.host.snapshot.question
        needs = question.needs if isinstance(question, NeedsDice) else ()
        told = [Fetch(need.colour, need.places[0]) if need.sure and need.places else need for need in needs]
        self._check("fetch", told, list(fetched))

    def _his_turn(self):
        yield from super()._his_turn()
        game, steps = self.host.snapshot.game, self.host.snapshot.game.turn.steps
        self._check("his cards", _cards_of(game.standing), _cards_of(self.position.standing))
        self._check("pool", game.pool.exact, self.position.pool)
        true = self.own_cards
        if len(game.yours or ()) == len(true):  # One that is not in the book has only its kind, until it is named.
            true = [card.kind if seen is card.kind else card for seen, card in zip(game.yours, true, strict=True)]
        self._check("yours", ", ".join(map(str, game.yours or ())), ", ".join(map(str, true)))
        self._check("conditional", [step for step in steps if isinstance(step, Journal) and not step.known], [])

    def _check(self, what: str, known: object, true: object) -> None:
        if known != true:
            self.faults[what] += 1
            if self.faults[what] == 1:
                self._tell(f"WRONG {what} after {self.turns} turns: {known}, for {true}")


def _cards_of(standing):
    exploring, claim = standing.expedition, standing.claim
    dice = exploring.dice + exploring.other if exploring else ()
    return ", ".join(map(str, (*standing.pile, exploring and exploring.card, *dice, claim and claim.card)))


def _whole_box(player: CheckingPlayer, rng: np.random.Generator) -> Book:
    """The cards of the game, and those that stay in the box."""
    in_play = player.scenario.cards
    others = enumerate(deck(rng, _IN_THE_BOX - in_play), in_play)
    return book_of(player.all_sides + [(side, side_of(side, number)) for number, sides in others for side in sides])


def seated(
    seed: int, full_book: bool, cards: int = 30, tell: Callable[[str], object] = lambda line: None
) -> tuple[Host, CheckingPlayer]:
    """With no areas, and before the start. The seed picks the dice, the light, the board and the game."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    rig = replace(OVER_THE_CAMP, die_size=rng.uniform(40, 43), style=seed, slant=rng.uniform(0, 0.3))
    player = CheckingPlayer(Scenario(seed, rig, whole_table=True, cards=cards), tell)
    book = _whole_box(player, rng) if full_book else []
    player.host, _ = simulated_game(player.scenario, Settings(), book, patience=1 / FRAME_RATE, player=player)
    return player.host, player


def play(host: Host, player: CheckingPlayer) -> Counter[str]:
    """Counts the turns, the answers by what was asked, the `FAULTS`, and whether both scores are exact."""
    play_out(host, begins=False)
    game, his, points = host.snapshot.game, Totals.of(player.position.standing.pile), player.position.rules.tepee_points
    is_scored = game.ended and player.answers[Asked.YOUR_CARDS] > 0  # And not from totals that the player added up.
    exact = is_scored and game.scores() == (score(his, player.totals, points), score(player.totals, his, points))
    counts = Counter({"turns": player.turns, "exact scores": int(exact), "throws repeated": player.throws_repeated})
    return counts + player.answers + player.faults
