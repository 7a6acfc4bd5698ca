"""The real table: the camp board, a row of cards along each long side, and a box lid and the deck beside it."""

from dataclasses import dataclass

import numpy as np

from mackenzie_engine.cards import Kind
from mackenzie_engine.dice import Bank
from mackenzie_simulation.boards import BOARD, board, lid
from mackenzie_simulation.scene import Paper, Rig, Scene
from mackenzie_vision.arrays import Array, Point

OVER_THE_CAMP = Rig(1920, 1080, 43)
"""A phone 54 cm above the table."""
_CARD_LENGTH, _GAP = 5.6, 0.15


@dataclass(frozen=True)
class Plan:
    """Where things lie, in die edges from the picture's top left corner."""

    boxes: dict[str, Array]
    """Two opposite corners of each area."""
    slots: dict[Kind, list[Point]]
    """The middles of each row's cards, from the picture's left."""
    upright: float = 0.0
    """The angle of a card that lies straight."""
    deck: Point | None = None

    @property
    def discoveries_are_left(self) -> bool:
        """As seen from the lid."""
        lid, discoveries, tribes = (self.boxes[name].mean(axis=0) for name in ("roll", "discoveries", "tribes"))
        return bool((tribes[0] < lid[0]) == (discoveries[1] > tribes[1]))

    def outlines(self, rig: Rig) -> dict[str, Array]:
        """The areas as a player would mark them, in pixels."""
        return {
            name: np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]) * rig.die_size
            for name, ((x0, y0), (x1, y1)) in self.boxes.items()
        }


def set_table(scene: Scene, seed: int) -> Plan:
    """Puts a board and a lid into the scene. With an odd `seed`, all lies the other way round.

    Seeds 2 and 3 of every four have the lid at the board's other end.
    """
    rng, middle = np.random.default_rng([12, seed]), scene.rig.extent / 2
    down, right = (-1) ** (seed % 2), (-1) ** (seed % 2 + seed // 2 % 2)

    def at(x: float, y: float) -> Point:
        return float(middle[0] + right * x), float(middle[1] + down * y)

    def box(x: float, y: float, size: Array) -> Array:
        return np.array([at(x, y) - size / 2, at(x, y) + size / 2])

    board_x, row_y = rng.uniform(-8.8, -7.8), (BOARD[1] + _CARD_LENGTH) / 2 + _GAP
    lid_size, deck_side = rng.uniform(12, 15, 2), rng.choice([-1, 1])
    lid_x, lid_y = board_x + (BOARD[0] + lid_size[0]) / 2 + rng.uniform(0.6, 1.8), -deck_side * rng.uniform(2.5, 4.2)
    boxes, slots = {"roll": box(lid_x, lid_y, lid_size - 1)}, {}
    for side, kind, row, bank in (-1, Kind.DISCOVERY, "discoveries", Bank.TRAVEL), (1, Kind.TRIBE, "tribes", Bank.TALK):
        apart, row_x = rng.uniform(5, 8), board_x + rng.uniform(-1.5, 1.5)
        slots[kind] = sorted(at(row_x + apart * place, side * row_y) for place in (-1, 0, 1))
        boxes[row] = box(board_x, side * (row_y + _GAP), np.array([BOARD[0], _CARD_LENGTH + 4 * _GAP]))
        boxes[str(bank)] = box(board_x, side * BOARD[1] / 4, BOARD / (1, 2))
    upright = np.pi * (down < 0)
    scene.furnish(
        Paper(board(rng, scene.symbols, Bank.TRAVEL), at(board_x, 0), upright + rng.normal(0, 0.004), BOARD[0]),
        Paper(lid(rng, lid_size), at(lid_x, lid_y), rng.normal(0, 0.015), lid_size[0]),
    )
    return Plan(boxes, slots, upright, at(lid_x + rng.uniform(-2, 4), deck_side * rng.uniform(8.5, 9)))
