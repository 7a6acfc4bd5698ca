"""Plays seeded whole games under a camera that sees only his tray, on the live path, with cards read beside the game.

It counts what the simulated player had to type or repeat, and whether each card that was promised is known again.
`benchmarks.whole_table` has the games at a whole table.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.table.filmed_games import COLUMNS, play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="for each book")
    parser.add_argument("--book", choices=["full", "empty"], help="only this one")
    given = parser.parse_args()
    print("| Book | Games |", " | ".join(column.capitalize() for column in COLUMNS), "|")
    print("|---" * (2 + len(COLUMNS)) + "|")
    with ProcessPoolExecutor(2) as pool:
        for book in [given.book] if given.book else ["full", "empty"]:
            game = partial(play, full_book=book == "full")
            counts = sum(pool.map(game, range(101, 101 + given.games)), Counter[str]())
            cells = book, given.games, *(counts[key] for key in COLUMNS)
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
