"""Prints how well cards are named: in the test pictures, and in rendered scenes with one hindrance each.

Half a book leaves more look-alikes untaught, which must stay unknown.
"""

from collections import Counter
from pathlib import Path

from tests.vision.card_scenes import HINDRANCES
from tests.vision.card_sets import PHOTOGRAPHS, RENDERED, named, named_despite, taught_book
from tests.vision.mats import named_on_mats

COLUMNS = {
    "known": "Taught cards",
    "right": "Named",
    "guessed": "Guessed rightly",
    "unknown": "Untaught cards",
    "misguessed": "Guessed wrongly",
    "wrong": "Wrong names",
}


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
    _print_table("Laid on printed mats", {"`sleeves`": named_on_mats(taught_book(PHOTOGRAPHS[0]))})
    _print_table("Rendered", _whole_and_halves(RENDERED))
    _print_table("Rendered, with", {hindrance: named_despite(hindrance) for hindrance in HINDRANCES})
