"""A simulated player, who plays a whole game by the exact rules in front of a camera.

The program gets only pictures. The player sees what a person would: whether it took a roll or an answer, and whether
it asks something. They name a new card, and type anything else only when a second and third try fail. At a whole table
they never put the program right.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

import numpy as np

from mackenzie_engine import position as positions
from mackenzie_engine.cards import Card, Kind, choose
from mackenzie_engine.dice import Colour, Dice
from mackenzie_engine.score import Totals
from mackenzie_engine.steps import Choose, RowEmpty, Step, Visit, Win
from mackenzie_engine.turn import Turn
from mackenzie_simulation import opponent
from mackenzie_simulation.camp import set_table
from mackenzie_simulation.cards import printed, side_of
from mackenzie_simulation.gestures import FRAME_RATE, Film, reach, rest, throw
from mackenzie_simulation.layout import Layout
from mackenzie_simulation.program import Asked, GameInterface
from mackenzie_simulation.scene import CARD_WIDTH, SLIP_WIDTH, Light, LyingDie, Paper, Rig, Scene, scattered, slip
from mackenzie_vision.arrays import Array

_EMPTY_SLIP, _LOST_SLIP = 3, 4
_WAIT_FOR_A_TURN, _WAIT_FOR_A_CARD, _WAIT_FOR_HIS_NEEDS = 2.0, 1.5, 1.3
_WAIT_FOR_THE_TABLE = 8.0
"""Seconds in which a camera that sees the whole table may find it, or his card, by itself."""
_TRIES, _MOST_QUESTIONS = 3, 30


@dataclass(frozen=True)
class Scenario:
    seed: int
    rig: Rig
    whole_table: bool = False
    cards: int = 30
    pause: float = 0.0
    """Seconds taken to read each turn's moves."""


class Player:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self._rng = scenario, np.random.default_rng([9, scenario.seed])
        self.position = opponent.set_up(self._rng, scenario.cards)
        self.scene = Scene(scenario.rig, Light.evening(self._rng))
        self.plan = set_table(self.scene, scenario.seed) if scenario.whole_table else None
        self.turns = 0
        self.own_cards: list[Card] = []
        """In the order in which they were taken."""
        self.unfinished: Card | None = None
        """The discovery that they are exploring."""
        self._layout = self.plan and Layout(self.scene, self._rng, self.position, self.plan, own_art=True)
        self._tray = self.plan.boxes["roll"] if self.plan else np.array([(1, 0.5), scenario.rig.extent - (1, 0.5)])
        self._thrown: list[LyingDie] = []

    @property
    def all_sides(self) -> list[tuple[Card, Array]]:
        """Each side that can turn up, with its print. Ask before the game begins."""
        dealt = [(card,) for card in self.position.discoveries + self.position.tribes]
        return [
            (side, side_of(side, number) if self.plan else printed(side))
            for number, sides in enumerate([*dealt, *self.position.deck])
            for side in sides
        ]

    @property
    def totals(self) -> Totals:
        return Totals.of([card for card in self.own_cards if card is not self.unfinished])

    def play(self, program: GameInterface) -> Film:
        """When one side cannot start a new discovery, the other has one more turn."""
        self._program, self._expected_progress = program, program.progress()
        yield from self._set_up()
        after, turn = positions.take_cards(self.position, Turn(self.position.standing))
        yield from self._carry_out(turn.steps, after)
        while self.unfinished and self.position.standing.expedition:
            yield from self._own_turn()
            yield from self._his_turn()
        if self.unfinished:
            yield from self._own_turn()
        yield from self._end()

    def _set_up(self) -> Film:
        yield from rest(self.scene, 0.4)
        slots = list(range(len(self.position.discoveries)))
        if self.plan:
            yield from self._wait_while(lambda: not self._asks(Asked.LAYOUT), _WAIT_FOR_THE_TABLE)
            if self._program.prompt().discoveries_are_left == (not self.plan.discoveries_are_left):
                yield from self._reply("swap rows")
            if self._asks(Asked.LAYOUT):
                yield from self._reply("yes")
            yield from rest(self.scene, 0.7)
            if (
                self._is_ahead()
            ):  # He has named his card too early. They leave it to him, and he chooses anew after them.
                self._expected_progress = self._program.progress()
                slots.remove(choose(self.position.discoveries, self.position.rules.rarity))
        yield from self._take_own(Kind.DISCOVERY, slots[self._rng.integers(len(slots))])
        if self._asks(Asked.START):
            yield from rest(self.scene, 0.5)
            yield from self._reply("start")

    def _end(self) -> Film:
        if self._layout:
            yield from rest(self.scene, 1)
            if not self._asks(Asked.YOUR_CARDS, Asked.CARD_OF_YOURS):
                yield from self._reply("score the game")
            yield from self._name_cards_until(lambda: self._asks(Asked.YOUR_CARDS), 0)
        if self._asks(Asked.YOUR_CARDS):
            yield from self._reply(f"unfinished {self.unfinished}") if self.unfinished else ()
            yield from self._reply("yes") if self._asks(Asked.YOUR_CARDS) else ()
        else:
            yield from self._give_totals()

    def _give_totals(self) -> Film:
        self._program.type(f"end {self.totals}")
        yield from ()

    def _asks(self, *about: Asked) -> bool:
        return self._program.prompt().asked in about

    def _is_ahead(self) -> bool:
        return self._program.progress() > self._expected_progress

    def _reply(self, line: str) -> Film:
        """Reads the question, and answers it."""
        yield from rest(self.scene, self.scenario.pause)
        yield from self._enter(line)
        yield from rest(self.scene, 1 / FRAME_RATE)

    def _name_cards_until(self, done: Callable[[], bool], seconds: float) -> Film:
        """Waits that long after each card that the program asks about."""
        for _ in range(_MOST_QUESTIONS):
            yield from self._wait_while(lambda: not (done() or self._program.prompt().kind), seconds)
            prompt = self._program.prompt()
            if done() or not (prompt.kind and self._layout):
                return
            cards = self.own_cards if prompt.asked is Asked.CARD_OF_YOURS else self._layout.row(prompt.kind)
            card = next((card for card in cards[prompt.place :][:1] if card.kind is prompt.kind), None)
            yield from self._reply("none" if card is None else "yes" if card == prompt.guess else str(card))

    def _enter(self, line: str) -> Film:
        """Gives the program what the camera cannot."""
        self._program.type(line)
        yield from ()

    def _own_turn(self) -> Film:
        self.position = opponent.move_own_dice(self._rng, self.position)
        yield from self._move_dice()
        if self._rng.random() < 0.15:  # Their own dice stray into his tray.
            yield from self._throw(tuple(opponent.rolled(self._rng, Colour.YELLOW) for _ in range(3)))
            yield from rest(self.scene, 0.5)
            yield from self._scoop()
        kind = opponent.wanted_card(self._rng)
        if kind is Kind.DISCOVERY:
            self.unfinished = None
        if kind and self.position.row(kind):
            yield from self._take_own(kind, int(self._rng.integers(len(self.position.row(kind)))))

    def _take_own(self, kind: Kind, slot: int) -> Film:
        before = self.position
        self.position = opponent.take_card(before, kind, slot)
        self.own_cards.append(before.row(kind)[slot])
        if kind is Kind.DISCOVERY:
            self.unfinished = self.own_cards[-1]
        else:
            self.position = opponent.gain_grey_die(self._rng, self.position)
        yield from self._replace_card(before, kind, slot)
        if before.standing.claim and not self.position.standing.claim:
            yield from self._move_dice()
            if not self._layout:
                show_slip = partial(self._show, slip(_LOST_SLIP), SLIP_WIDTH)
                yield from self._retry_until(lambda: not self._program.has_claim(), show_slip, "lost")

    def _his_turn(self) -> Film:
        roll = tuple(opponent.rolled(self._rng, colour) for colour in self.position.standing.rollable)
        after, steps = positions.play(self.position, roll)
        yield from self._fetch_dice()
        self._expected_progress = self._program.progress()
        yield from self._throw(roll)
        yield from self._until_accepted(partial(self._throw_again, roll), ", ".join(map(str, roll)), _WAIT_FOR_A_TURN)
        self.turns += 1
        yield from self._carry_out(steps, after)
        yield from rest(self.scene, self.scenario.pause)
        yield from self._scoop()
        if self._layout:
            yield from self._move_dice()

    def _fetch_dice(self) -> Film:
        after, fetched = positions.fetch_dice(self.position)
        yield from self._hear_his_needs(fetched)
        self.position = after
        yield from self._move_dice() if fetched else ()

    def _hear_his_needs(self, fetched: tuple[Step, ...]) -> Film:
        """He says what he lacks once the table has been still for a moment."""
        yield from rest(self.scene, _WAIT_FOR_HIS_NEEDS + self.scenario.pause / 2) if fetched and self._layout else ()

    def _carry_out(self, steps: tuple[Step, ...], after: positions.Position) -> Film:
        claim_slot = self.position.claim_slot
        for step in steps:
            if isinstance(step, RowEmpty):
                yield from self._answer("none", slip(_EMPTY_SLIP), SLIP_WIDTH)
            elif isinstance(step, Choose | Visit | Win) and step.slot is not None:
                yield from self._answer(str(step.card), printed(step.card), CARD_WIDTH)
                if isinstance(step, Visit):
                    claim_slot = step.slot
                    if layout := self._layout:
                        visit = partial(layout.visit, step.slot, step.die.colour)
                        yield from reach(self.scene, layout.place_of(Kind.TRIBE, step.slot), visit)
                else:
                    yield from self._take(step.card.kind, step.slot)
            elif isinstance(step, Win) and step.card.kind is Kind.TRIBE and claim_slot is not None:
                yield from self._take(Kind.TRIBE, claim_slot)
        self.position = after

    def _answer(self, line: str, sprite: Array, width: float) -> Film:
        if not self._layout:
            yield from self._until_accepted(partial(self._show, sprite, width), line, 0)
            return
        yield from self._name_cards_until(self._is_ahead, _WAIT_FOR_THE_TABLE)
        if not self._is_ahead():
            yield from self._reply(line)
        self._expected_progress += 1
        yield from rest(self.scene, self.scenario.pause / 3)

    def _take(self, kind: Kind, slot: int) -> Film:
        before, self.position = self.position, self.position.without_card(kind, slot)
        yield from self._replace_card(before, kind, slot)

    def _replace_card(self, before: positions.Position, kind: Kind, slot: int) -> Film:
        if layout := self._layout:
            at = layout.place_of(kind, slot)
            yield from reach(self.scene, at, partial(layout.take, kind, slot))
            yield from rest(self.scene, 0.4)
            if before.deck:
                yield from reach(self.scene, at, partial(layout.deal, kind, slot, self.position.row(kind)[slot], at))
                yield from rest(self.scene, 0.35)

    def _move_dice(self) -> Film:
        """Moves dice to match the position. A camera over the tray alone sees only an arm reaching across."""
        action = partial(self._layout.move_dice, self.position) if self._layout else lambda: None
        at = tuple(self._rng.uniform(0.2, 0.7, 2) * self.scene.rig.extent)
        yield from reach(self.scene, at, action, self._rng.choice([0, 0, 0.5]))
        yield from rest(self.scene, 0.35)

    def _throw(self, dice: Dice) -> Film:
        self._thrown = scattered(self._rng, list(dice), self._tray)
        yield from throw(self.scene, self._rng, self._thrown)

    def _throw_again(self, roll: Dice) -> Film:
        """Nudges the dice if the program is unsure of one, and throws again if it missed the throw."""
        if not self._asks(Asked.DIE):
            yield from self._scoop()
            yield from self._throw(roll)
            return
        nudged = [replace(each, at=(each.at[0] + 0.5, each.at[1]), yaw=each.yaw + 0.6) for each in self._thrown]
        yield from self._swap_thrown(nudged)

    def _scoop(self) -> Film:
        yield from self._swap_thrown([])
        yield from rest(self.scene, 0.35)

    def _swap_thrown(self, dice: list[LyingDie]) -> Film:
        def swap() -> None:
            self.scene.dice, self._thrown = [each for each in self.scene.dice if each not in self._thrown] + dice, dice

        yield from reach(self.scene, tuple(self._tray.mean(axis=0)), swap)

    def _show(self, sprite: Array, width: float) -> Film:
        """Lays a card or slip in the tray, over any dice there, and takes it away again."""
        at = tuple(self._rng.uniform(self._tray[0] + 4, self._tray[1] - 4))
        paper = Paper(sprite, at, self._rng.uniform(0, 7), width)
        yield from reach(self.scene, paper.at, partial(self.scene.on_top.append, paper))
        yield from rest(self.scene, 0.5 + self.scenario.pause / 3)
        yield from reach(self.scene, paper.at, self.scene.on_top.clear)
        yield from rest(self.scene, 0.35)

    def _until_accepted(self, attempt: Callable[[], Film], line: str, first_wait: float) -> Film:
        self._expected_progress += 1
        yield from self._retry_until(
            lambda: self._program.progress() >= self._expected_progress, attempt, line, first_wait
        )

    def _retry_until(
        self, done: Callable[[], bool], attempt: Callable[[], Film], line: str, first_wait: float = 0
    ) -> Film:
        """Makes the attempt until the program has taken it, and types `line` if it never does."""
        for tries in range(_TRIES + 1):
            yield from self._wait_while(lambda: not done(), _WAIT_FOR_A_CARD if tries else first_wait)
            if done() or tries == _TRIES or self._program.wants_it_typed():
                break
            yield from attempt()
        if not done():
            yield from self._enter(line)
            yield from rest(self.scene, 1 / FRAME_RATE)

    def _wait_while(self, condition: Callable[[], bool], seconds: float) -> Film:
        return takewhile(lambda _: condition(), rest(self.scene, seconds))
