"""Plays nine throws from an empty data folder, and counts the answers that the dice needed."""

import tempfile
from collections import Counter
from pathlib import Path

import pytest

from tests.calibration.dice_sets import KITS
from tests.table.first_games import foreign, kit_game, simulated_game, swapped

STYLES = range(31, 36)
"""Each gives other symbols, paints and a table. None is used in a test."""


def report(name: str, games: list[Counter[str]]) -> None:
    right, answers = sum(game["right"] for game in games), ", ".join(str(game["answers"]) for game in games)
    print(f"| {name} | {right} of {9 * len(games)} | {answers} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        report("The two kits", [kit_game(kit, Path(tempfile.mkdtemp(dir=home))) for kit in KITS])
        for drawings in swapped, foreign:
            games = [simulated_game(drawings, style, Path(tempfile.mkdtemp(dir=home)), patch) for style in STYLES]
            report(drawings.__name__, games)
