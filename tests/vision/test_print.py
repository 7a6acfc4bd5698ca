"""Die symbols that are printed on the camp board, among the dice that lie on it."""

from dataclasses import replace
from itertools import count

import cv2
import numpy as np

from mackenzie_engine.dice import Face
from mackenzie_engine.notation import read_dice
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_simulation.scene import LyingDie, Paper
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.rolls import RollTracker
from tests.films import RIG, Hands, profile_of

PLACES = [(2.5 + 3 * column, 3.0) for column in range(4)]


class Board(Hands):
    """Each symbol is printed in a field as large as a die. Dice are thrown elsewhere."""

    def __init__(self, *lying):
        super().__init__(replace(RIG, style=3))
        for face, at in zip(Face, PLACES, strict=True):
            field = cv2.rectangle(225 - self.scene.symbols[face] // 4 * 3, (0, 0), (95, 95), (40,), 8)
            self.scene.furnish(Paper(cv2.cvtColor(field, cv2.COLOR_GRAY2BGRA), at, width=1.05))
        self.scene.dice = list(lying)
        self._tracker, self._numbers = RollTracker(Reader(profile_of(self.scene.rig).reference)), count()
        self.dice_after(self.rest())
        self._tracker.limit_to(np.mgrid[: RIG.height, : RIG.width][0] > 0.8 * RIG.height)

    def dice_after(self, film, shift=0):
        for picture in film:
            frame = Frame(np.roll(picture, shift, axis=1), next(self._numbers) / FRAME_RATE)
            self._last = self._tracker.see(frame) or self._last
        return sorted(f"{die.colour} {die.face}" for die in self._last.dice.values() if die.solid)


def dice_at(written, places):
    return [LyingDie(die, at, 0.3) for die, at in zip(read_dice(written), places, strict=False)]


def test_print_is_no_die_beside_dice_or_after_the_camera_has_moved():
    board, spent = Board(), ["blue journal", "grey native", "red horseshoe", "yellow footprints"]
    beside = dice_at(", ".join(spent), [(x + 1.1, y + 0.6) for x, y in PLACES])
    assert board.dice_after(board.lay(beside)) == spent
    assert board.dice_after(board.rest(1.5), shift=45) == spent


def test_dice_that_lie_on_the_board_from_the_start_or_on_their_own_symbol_count():
    board = Board(*dice_at("red journal", [(5, 7)]))
    on_print = dice_at("white footprints", PLACES)
    assert board.dice_after(board.lay(board.scene.dice + on_print)) == ["red journal", "white footprints"]
