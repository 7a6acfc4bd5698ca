"""Prints how well cards are named: in the test pictures, and in rendered scenes with one hindrance each.

Half a book leaves more look-alikes untaught, which must stay unknown.
"""

import csv
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks import DATA
from benchmarks.card_scenes import HINDRANCES, book_of, look_alikes, shown
from mackenzie_calibration import books
from mackenzie_vision import pictures
from mackenzie_vision.cards.outlines import contains
from mackenzie_vision.cards.recognition import SeenCard

RENDERED = DATA / "cards"
PHOTOGRAPHS = DATA / "photos/sleeves", DATA / "photos/playing-cards"
COLUMNS = {
    "known": "Taught cards",
    "right": "Named",
    "guessed": "Guessed rightly",
    "unknown": "Untaught cards",
    "misguessed": "Guessed wrongly",
    "wrong": "Wrong names",
}


def _rows(sheet: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(sheet.read_text().splitlines()))


def taught_book(folder: Path = RENDERED) -> books.Book:
    rows = _rows(folder / "teach.csv")
    return [books.Page.of(row["card"], books.face_in(pictures.load(folder / row["image"]))) for row in rows]


def judged(cards: list[SeenCard], truth: list[tuple[str, np.ndarray]], book: books.Book) -> Counter[str]:
    """Counts for the `COLUMNS`. The `truth` is each card's name and centre."""
    taught = {page.name for page in book}
    counts = Counter("known" if name in taught else "unknown" for name, _ in truth)
    for card in cards:
        there = [name for name, centre in truth if contains((card.corners + card.centre) / 2, centre)]
        if card.name:
            counts["right" if there == [card.name] else "wrong"] += 1
        elif card.guess:
            counts["guessed" if there == [card.guess] else "misguessed"] += 1
    return counts


def named(book: books.Book, folder: Path = RENDERED) -> Counter[str]:
    reader, rows, counts = books.reader_of(book), _rows(folder / "test.csv"), Counter[str]()
    for image in sorted({row["image"] for row in rows}):
        truth = [(row["card"], np.array([float(row["x"]), float(row["y"])])) for row in rows if row["image"] == image]
        counts += judged(reader.read(pictures.load(folder / image)), truth, book)
    return counts


def named_despite(hindrance: str, scenes: int = 40) -> Counter[str]:
    """Every other scene shows an untaught card that is one symbol away from a taught one."""
    rng = np.random.default_rng([1, HINDRANCES.index(hindrance)])
    taught, untaught = look_alikes(rng, min(20, scenes))
    book, counts = book_of(taught), Counter[str]()
    reader = books.reader_of(book)
    for number in range(scenes):
        card = (taught, untaught)[number % 2][number // 2 % len(taught)]
        picture, centre = shown(rng, card.sprite, hindrance)
        counts += judged(reader.read(picture), [(card.name, centre)], book)
    return counts


def _print_table(heading: str, rows: dict[str, Counter[str]]) -> None:
    print(f"\n| {heading} |", " | ".join(COLUMNS.values()), "|\n" + "|---" * (len(COLUMNS) + 1) + "|")
    for title, counts in rows.items():
        print(f"| {title} |", " | ".join(str(counts[key]) for key in COLUMNS), "|")


def _whole_and_halves(*folders: Path) -> dict[str, Counter[str]]:
    rows = {}
    for folder in folders:
        book = taught_book(folder)
        rows[f"`{folder.name}`, whole book"] = named(book, folder)
        rows[f"`{folder.name}`, each half in turn"] = named(book[::2], folder) + named(book[1::2], folder)
    return rows


if __name__ == "__main__":
    _print_table("Photographs", _whole_and_halves(*PHOTOGRAPHS))
    _print_table("Rendered", _whole_and_halves(RENDERED))
    _print_table("Rendered, with", {hindrance: named_despite(hindrance) for hindrance in HINDRANCES})
