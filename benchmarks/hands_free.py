"""Plays seeded whole games through pictures alone, and counts the keys that the simulated player needed."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from mackenzie_cli.simulated import simulated_game
from mackenzie_simulation.layout import WHOLE_TABLE
from mackenzie_simulation.player import Evening
from mackenzie_simulation.scene import Rig
from mackenzie_table.game.entries import Roll
from mackenzie_table.game.records import Settings


def play(seed: int, whole_table: bool, full_book: bool) -> tuple[int, int, int, bool]:
    """Turns, typed entries, dice that were asked about, and whether his pile is the exact engine's."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    rig = WHOLE_TABLE if whole_table else Rig(die_size=rng.uniform(34, 48))
    rig = replace(rig, style=seed, slant=rng.uniform(0, 0.3))
    session, player = simulated_game(Evening(seed, rig, whole_table), Settings(), full_book)
    while not session.runner.waits:
        session.runner.pump()
    asked = sum(isinstance(entry, Roll) and bool(entry.unsure) for entry in session.runner.table.log.entries)
    exact = session.game.standing.pile == player.position.standing.pile and session.game.turns == player.turns
    return player.turns, player.keys, asked, exact


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="for each view, with a full book")
    parser.add_argument("--empty", type=int, default=3, help="for each view, with an empty book")
    given = parser.parse_args()
    print("| AreaGuard | Book | Games | Turns | With no key | Exact pile | Typed entries a game | Nudges a game |")
    print("|---|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(2) as pool:
        for full_book, count in (True, given.games), (False, given.empty):
            for whole_table in (False, True) if count else ():
                seeds = range(101 + 100 * whole_table, 101 + 100 * whole_table + count)
                games = np.array(list(pool.map(partial(play, whole_table=whole_table, full_book=full_book), seeds)))
                turns, keys, asked, exact = games.T
                cells = "table" if whole_table else "tray", "full" if full_book else "empty", count, turns.sum()
                cells += (keys == 0).sum(), exact.sum(), f"{keys.mean():.1f}", f"{asked.mean():.1f}"
                print("|", " | ".join(map(str, cells)), "|", flush=True)
