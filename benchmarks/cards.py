"""Prints how well the test cards are named: with the whole book, and with half of it, which leaves more look-alikes."""

import csv
from collections import Counter

import numpy as np

from benchmarks import DATA
from mackenzie_calibration import books
from mackenzie_vision import pictures


def _rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((DATA / "cards" / name).read_text().splitlines()))


def taught_book() -> books.Book:
    return [
        books.Page.of(row["card"], books.face_in(pictures.load(DATA / "cards" / row["image"])))
        for row in _rows("teach.csv")
    ]


def named(book: books.Book) -> Counter[str]:
    """Counts of the `known` and `unknown` test cards, and of the names that were `right` and `wrong`."""
    reader, shown, names = books.reader_of(book), _rows("test.csv"), {page.name for page in book}
    counts = Counter("known" if row["card"] in names else "unknown" for row in shown)
    for image in sorted({row["image"] for row in shown}):
        for card in reader.read(pictures.load(DATA / "cards" / image)):
            there = [
                row["card"]
                for row in shown
                if row["image"] == image and np.hypot(*(card.centre - (int(row["x"]), int(row["y"])))) < 60
            ]
            if card.name:
                counts["right" if there == [card.name] else "wrong"] += 1
    return counts


if __name__ == "__main__":
    whole = taught_book()
    print("| Book | Known cards | Named rightly | Unknown cards | Wrong names |\n|---|---|---|---|---|")
    for title, counts in ("Whole", named(whole)), ("Each half in turn", named(whole[::2]) + named(whole[1::2])):
        print(f"| {title} |", " | ".join(str(counts[key]) for key in ("known", "right", "unknown", "wrong")), "|")
