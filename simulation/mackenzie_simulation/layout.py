"""Lays the cards and dice of a position out on a table that the camera sees whole."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import SIDES, Bank, Colour, Die, Face
from mackenzie_engine.position import Position
from mackenzie_simulation.camp import Plan
from mackenzie_simulation.cards import printed, side_of
from mackenzie_simulation.scene import LyingDie, Paper, Rig, Scene, scattered
from mackenzie_vision.arrays import Point

WHOLE_TABLE = Rig(1920, 1080, 35)
BOXES = {
    "discoveries": np.array([(2, 1.5), (20, 10)]),
    "tribes": np.array([(2, 11.5), (20, 20)]),
    "travel": np.array([(22.5, 1.5), (36, 10)]),
    "talk": np.array([(22.5, 11.5), (36, 20)]),
    "stock": np.array([(8, 22), (32, 29)]),
    "roll": np.array([(38.5, 3), (53, 18)]),
}
WITHOUT_A_BOARD = Plan(
    BOXES, {kind: [(x, y) for x in (5, 11, 17)] for kind, y in zip(Kind, (5.75, 15.75), strict=True)}
)
"""A table whose areas have to be marked by hand. The player's stock is in view."""
outlines = WITHOUT_A_BOARD.outlines


@dataclass(frozen=True)
class _LyingCard:
    card: Card
    paper: Paper


class Layout:
    """Keeps a scene like a position, moving only what has to move."""

    def __init__(
        self, scene: Scene, rng: Generator, position: Position, plan: Plan = WITHOUT_A_BOARD, own_art: bool = False
    ) -> None:
        """With `own_art`, the cards are those of `cards.side_of`, numbered in the order in which they are dealt."""
        self._scene, self._rng, self._plan, self._own_art = scene, rng, plan, own_art
        self._dealt = 0
        self._deck = [discovery for discovery, _ in position.deck]
        self._rows = {
            kind: [self._laid(card, at) for card, at in zip(position.row(kind), plan.slots[kind], strict=False)]
            for kind in Kind
        }
        self._top = self._top_of_the_deck()
        self._dice: dict[str, list[LyingDie]] = {name: [] for name in (*Bank, "stock", "claim")}
        self.move_dice(position)

    def row(self, kind: Kind) -> list[Card]:
        """The cards that lie there now, from the picture's left."""
        return [each.card for each in self._rows[kind]]

    def place_of(self, kind: Kind, slot: int) -> Point:
        return self._rows[kind][slot].paper.at

    def take(self, kind: Kind, slot: int) -> Point:
        at = self._rows[kind].pop(slot).paper.at
        self._show({"claim": [each for each in self._dice["claim"] if np.hypot(*np.subtract(each.at, at)) > 2.6]})
        return at

    def deal(self, kind: Kind, slot: int, card: Card, at: Point) -> None:
        """Lays the card in the row's place that is nearest to `at`."""
        place = min(self._plan.slots[kind], key=lambda each: abs(each[0] - at[0]))
        self._rows[kind].insert(slot, self._laid(card, place))
        self._deck = self._deck[1:]
        self._top = self._top_of_the_deck()
        self._show({})

    def visit(self, slot: int, colour: Colour) -> None:
        x, y = self.place_of(Kind.TRIBE, slot) - np.cos(self._plan.upright) * np.array([1, 1.8])
        self._show({"claim": [LyingDie(Die(colour, Face.NATIVE), (x, y), self._rng.uniform(0, 7))]})

    def move_dice(self, position: Position) -> None:
        moved = {}
        for bank in Bank:
            missing, kept = Counter(position.camp[bank]), []
            for each in self._dice[bank]:
                if missing[each.die.colour]:
                    missing[each.die.colour] -= 1
                    kept.append(each)
            spent = [self._spent(colour, bank) for colour in missing.elements()]
            moved[str(bank)] = kept + scattered(self._rng, spent, self._plan.boxes[bank], kept)
        if "stock" in self._plan.boxes and [each.die for each in self._dice["stock"]] != list(position.stock):
            moved["stock"] = scattered(self._rng, list(position.stock), self._plan.boxes["stock"])
        self._show(moved)

    def _spent(self, colour: Colour, bank: Bank) -> Die:
        fitting = [die for face in SIDES if (die := Die(colour, face)).bank is bank]
        return fitting[self._rng.integers(len(fitting))]

    def _show(self, moved: dict[str, list[LyingDie]]) -> None:
        others = [each for each in self._scene.dice if not any(each in dice for dice in self._dice.values())]
        self._dice |= moved
        self._scene.dice = others + [each for dice in self._dice.values() for each in dice]
        self._scene.cards = [each.paper for row in self._rows.values() for each in row] + self._top

    def _top_of_the_deck(self) -> list[Paper]:
        """Cards have no backs, so the deck looks like one more discovery."""
        at = self._plan.deck
        return [Paper(printed(card), at, self._plan.upright + 0.2) for card in self._deck[:1]] if at else []

    def _laid(self, card: Card, at: Point) -> _LyingCard:
        sprite = side_of(card, self._dealt) if self._own_art else printed(card)
        self._dealt += 1
        x, y, angle = self._rng.uniform(-1, 1, 3) * (0.3, 0.1, 0.06) + (*at, self._plan.upright)
        return _LyingCard(card, Paper(sprite, (x, y), angle))
