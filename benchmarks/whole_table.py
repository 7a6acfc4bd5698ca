"""Plays seeded games at a whole table, on printed boards and with no areas given, from the set-up to both scores.

They take the live path: the game's own thread reads a source that does not wait for answers. It counts the answers
that the player had to give, and the turns after which the program differed from the table. Speech is timed
with espeak-ng.
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from mackenzie_cli.line_mode import as_objects
from mackenzie_simulation.program import Asked
from mackenzie_table.conversation.events import Event
from mackenzie_table.running.port import Snapshot
from tests.table.filmed_games import SCORING
from tests.table.spoken_games import recorded, said_in, timed
from tests.table.table_games import FAULTS, play, seated

_COLUMNS = {
    **{name: name for name in ("turns", "exact scores", "throws repeated")},
    **{f"asked: {name}": name for name in (*Asked, SCORING)},
    **{f"wrong: {name}": name for name in FAULTS},
    "CPU seconds": "seconds",
}


def _game(seed: int, full_book: bool, cards: int, shows: bool) -> tuple[Counter[str], list[float]]:
    """The counts, and the seconds of speech in each turn."""

    def tell(line: str) -> None:
        if shows or line.startswith("WRONG"):
            frame = host.session.camera.frame
            print(f"{seed} {frame.time if frame else 0:6.1f} {line}", flush=True)

    def follow(events: list[Event], snapshot: Snapshot) -> None:
        for line in (line for event in events for line in as_objects(event) if line["event"] != "state"):
            tell(str(line.get("text") or line["event"]))

    start = time.process_time()
    host, player = seated(seed, full_book, cards, tell)
    host.subscribe(follow)
    told = recorded(host)
    counts = play(host, player) + Counter(seconds=round(time.process_time() - start))
    speech = timed(told, "en")
    for seconds, part in zip(speech, said_in(told), strict=True):
        tell(f"says in {seconds:.1f} s: {' … '.join(part)}")
    return counts, speech[1:-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="for each book")
    parser.add_argument("--book", choices=["full", "empty"], help="only this one")
    parser.add_argument("--cards", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=201)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--show", action="store_true", help="print all that is said and answered")
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.games)
    print(
        "| Book | Seed |", " | ".join(_COLUMNS), "| median speech |\n" + "|---" * (3 + len(_COLUMNS)) + "|", flush=True
    )
    with ProcessPoolExecutor(given.jobs) as pool:
        for book in [given.book] if given.book else ["full", "empty"]:
            game = partial(_game, full_book=book == "full", cards=given.cards, shows=given.show)
            total, all_speech = Counter[str](), list[float]()
            for seed, (counts, speech) in zip(seeds, pool.map(game, seeds), strict=True):
                _print_row(book, seed, counts, speech)
                total, all_speech = total + counts, all_speech + speech
            _print_row(book, "all", total, all_speech)


def _print_row(book: str, seed: object, counts: Counter[str], speech: list[float]) -> None:
    cells = book, seed, *(counts[key] for key in _COLUMNS.values()), f"{median(speech or [0]):.1f} s"
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
