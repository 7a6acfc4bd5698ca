"""His final score at each level, in simulated games with several invented decks and kinds of player."""

import argparse
from itertools import product

import numpy as np

from mackenzie_engine.rules import LEVELS, Rules
from mackenzie_simulation.rivals import DECKS, RIVALS, his_score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="At each level.")
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()
    pairs = list(product(DECKS.values(), RIVALS.values()))
    seeds = np.arange(given.games // len(pairs) * len(pairs)).reshape(len(pairs), -1) + given.first_seed
    print("| Level | Mean | Standard deviation | Above the level before | By deck | By kind of player |")
    print("|---" * 6 + "|")
    before = None
    for level in LEVELS:
        rules = Rules().changed({"level": level})
        games = [[his_score(rules, *pair, int(seed)) for seed in own] for pair, own in zip(pairs, seeds, strict=True)]
        scores, steps = np.reshape(games, (len(DECKS), len(RIVALS), -1)), ["", "", ""]
        if before is not None:
            whole, *parts = (scores.mean(axis) / before.mean(axis) - 1 for axis in (None, (1, 2), (0, 2)))
            steps = [f"{whole:.0%}", *(f"{100 * part.min():.0f} to {part.max():.0%}" for part in parts)]
        print(f"| {level} | {scores.mean():.1f} | {scores.std():.1f} |", " | ".join(steps), "|", flush=True)
        before = scores


if __name__ == "__main__":
    main()
