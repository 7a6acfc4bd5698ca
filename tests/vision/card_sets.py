"""Counts how well cards are named: in the test pictures, and in rendered scenes with one hindrance each."""

import csv
from collections import Counter
from pathlib import Path

import numpy as np

from mackenzie_calibration import books
from mackenzie_vision import pictures
from mackenzie_vision.cards.outlines import contains
from mackenzie_vision.cards.recognition import SeenCard
from tests.support import SHARED
from tests.vision.card_scenes import HINDRANCES, book_of, look_alikes, shown

RENDERED = SHARED / "data/cards"
PHOTOGRAPHS = SHARED / "data/photos/sleeves", SHARED / "data/photos/playing-cards"


def rows_of(sheet: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(sheet.read_text().splitlines()))


def taught_book(folder: Path = RENDERED) -> books.Book:
    rows = rows_of(folder / "teach.csv")
    return [books.Page.of(row["card"], books.face_in(pictures.load(folder / row["image"]))) for row in rows]


def judged(cards: list[SeenCard], truth: list[tuple[str, np.ndarray]], book: books.Book) -> Counter[str]:
    """Counts of known, unknown, right, wrong, guessed and misguessed cards.

    The `truth` is each card's name and centre.
    """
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
    reader, rows, counts = books.reader_of(book), rows_of(folder / "test.csv"), Counter[str]()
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
