"""Plays seeded whole games through pictures alone, on the live path: the game's thread, with cards read beside it.

It counts what the simulated player had to type or repeat, and whether each card that was promised is known again.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

from tests.table.filmed_games import COLUMNS, play

_SHORT_DECK = 12
"""Every look at a whole table of unknown cards is read in real time, which makes such a game slow."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="for each view and book")
    parser.add_argument("--book", choices=["full", "empty"], help="only this one")
    given = parser.parse_args()
    print("| View | Book | Games |", " | ".join(column.capitalize() for column in COLUMNS), "|")
    print("|---" * (3 + len(COLUMNS)) + "|")
    with ProcessPoolExecutor(2) as pool:
        for book, view in product([given.book] if given.book else ["full", "empty"], ["tray", "table"]):
            cards = _SHORT_DECK if (book, view) == ("empty", "table") else 30
            game = partial(play, whole_table=view == "table", full_book=book == "full", cards=cards)
            first = 201 if view == "table" else 101
            counts = sum(pool.map(game, range(first, first + given.games)), Counter[str]())
            cells = view, book, given.games, *(counts[key] for key in COLUMNS)
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
