"""Prints how often the table is found in a picture of the set-up, and how much CPU time a search takes.

The tables are seen turned, slanted and from several heights. Half of them lie the other way round.
"""

import time
from collections import Counter
from collections.abc import Iterable
from statistics import median

import cv2
import numpy as np

from mackenzie_calibration import books
from mackenzie_calibration.areas import BANKS, ROWS
from mackenzie_calibration.errors import TableError
from mackenzie_calibration.finding import find_areas
from mackenzie_table.running.table_search import row_of
from tests.calibration.tables import FILMED, Shot, book_for, drawn, filmed, filmed_book, simulated

SEEDS = range(1000, 1020)
COLUMNS = "Right", "Right after “swap rows”", "Not found", "Wrong"


def _from_anywhere(shot: Shot, seed: int) -> Shot:
    rng = np.random.default_rng(seed)
    turn, slant = 90 * rng.integers(4) + rng.normal(0, 3), rng.normal(0, 0.12, 2)
    return shot.seen(turn=turn, zoom=rng.uniform(0.65, 0.85), slant=slant)  # type: ignore[no-any-return]


def _outcome(shot: Shot, book: books.Book) -> str:
    try:
        found = find_areas(shot.picture, books.reader_of(book), row_of)
    except TableError:
        return COLUMNS[2]
    if not shot.faults(found.outlines):
        return COLUMNS[0]
    return COLUMNS[3] if shot.faults(found.swapped(*ROWS).swapped(*BANKS).outlines) else COLUMNS[1]


def _print_rows(title: str, tables: Iterable[tuple[Shot, books.Book]]) -> None:
    counts, seconds = (Counter[str](), Counter[str]()), (list[float](), list[float]())
    for seed, (table, book) in enumerate(tables):
        shot = _from_anywhere(table, seed)
        for has_book in True, False:
            start = time.process_time()
            counts[has_book][_outcome(shot, book if has_book else [])] += 1
            seconds[has_book].append(time.process_time() - start)
    for has_book in True, False:
        cells = [*(counts[has_book][column] for column in COLUMNS), f"{median(seconds[has_book]):.1f} s"]
        print(f"| {title}, {'with' if has_book else 'no'} book |", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    print("| Tables |", " | ".join(COLUMNS), "| Median time |\n" + "|---" * (len(COLUMNS) + 2) + "|")
    if FILMED.exists():
        _print_rows("`board/a`", ((filmed().seen(mirrored=bool(seed % 2)), filmed_book()) for seed in SEEDS))
    _print_rows("Simulated games", map(simulated, SEEDS))
    _print_rows("With a deck, a pile and often a gap", ((shot, book_for(shot)) for shot in map(drawn, SEEDS)))
