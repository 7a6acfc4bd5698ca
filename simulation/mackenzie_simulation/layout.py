"""Where things lie when the camera sees the whole table."""

from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import Bank, Colour, Die, Face
from mackenzie_engine.position import Position
from mackenzie_simulation.cards import printed
from mackenzie_simulation.scene import LyingDie, Paper, Rig, Scene, scattered
from mackenzie_vision.arrays import Array, Point

WHOLE_TABLE = Rig(1920, 1080, 35)
BOXES = {
    "discoveries": np.array([(2, 1.5), (20, 10)]),
    "tribes": np.array([(2, 11.5), (20, 20)]),
    "travel": np.array([(22.5, 1.5), (36, 10)]),
    "talk": np.array([(22.5, 11.5), (36, 20)]),
    "stock": np.array([(8, 22), (32, 29)]),
    "roll": np.array([(38.5, 3), (53, 18)]),
}
_BANK_FACES = {Bank.TRAVEL: Face.FOOTPRINTS, Bank.TALK: Face.JOURNAL}


def outlines(rig: Rig) -> dict[str, Array]:
    return {
        name: np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]) * rig.die_size
        for name, ((x0, y0), (x1, y1)) in BOXES.items()
    }


class Layout:
    """Keeps a scene like a position, moving only what has to move."""

    def __init__(self, scene: Scene, rng: Generator, position: Position) -> None:
        self._scene, self._rng = scene, rng
        self._rows = {
            kind: [self._paper(kind, card, 5 + 6 * slot) for slot, card in enumerate(position.row(kind))]
            for kind in Kind
        }
        self._dice: dict[str, list[LyingDie]] = {name: [] for name in (*Bank, "stock", "claim")}
        self.move_dice(position)

    def place_of(self, kind: Kind, slot: int) -> Point:
        return self._rows[kind][slot].at

    def take(self, kind: Kind, slot: int) -> Point:
        paper = self._rows[kind].pop(slot)
        self._show({"claim": [each for each in self._dice["claim"] if np.hypot(*np.subtract(each.at, paper.at)) > 2.6]})
        return paper.at

    def deal(self, kind: Kind, slot: int, card: Card, at: Point) -> None:
        self._rows[kind].insert(slot, self._paper(kind, card, 5 + 6 * round((at[0] - 5) / 6)))
        self._show({})

    def visit(self, slot: int, colour: Colour) -> None:
        x, y = self.place_of(Kind.TRIBE, slot)
        self._show({"claim": [LyingDie(Die(colour, Face.NATIVE), (x - 1, y - 1.8), self._rng.uniform(0, 7))]})

    def move_dice(self, position: Position) -> None:
        wanted = {
            str(bank): [Die(colour, face) for colour in position.camp[bank].elements()]
            for bank, face in _BANK_FACES.items()
        }
        moved = {}
        for name, dice in (wanted | {"stock": list(position.stock)}).items():
            missing, kept = Counter(dice), []
            for each in self._dice[name]:
                if missing[each.die]:
                    missing[each.die] -= 1
                    kept.append(each)
            moved[name] = kept + scattered(self._rng, list(missing.elements()), BOXES[name], kept)
        self._show(moved)

    def _show(self, moved: dict[str, list[LyingDie]]) -> None:
        others = [each for each in self._scene.dice if not any(each in dice for dice in self._dice.values())]
        self._dice |= moved
        self._scene.dice = others + [each for dice in self._dice.values() for each in dice]
        self._scene.cards = [paper for row in self._rows.values() for paper in row]

    def _paper(self, kind: Kind, card: Card, x: float) -> Paper:
        y = BOXES["discoveries" if kind is Kind.DISCOVERY else "tribes"][:, 1].mean()
        paper = Paper(printed(card), (x + self._rng.uniform(-0.3, 0.3), y + self._rng.uniform(-0.4, 0.4)))
        return replace(paper, angle=self._rng.uniform(-0.12, 0.12))
