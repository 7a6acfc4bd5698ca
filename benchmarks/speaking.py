"""Seconds of speech in whole games, timed with espeak-ng at its usual speed. `--show` prints what he says."""

import argparse
import statistics
from collections.abc import Callable
from functools import partial

import numpy as np

from mackenzie_table.game.records import LANGUAGES
from tests.table.spoken_games import MOST_SECONDS, Game, filmed_game, given_game, said_in, timed


def report(way: str, games: list[Game], tongue: str) -> None:
    times = [timed(game, tongue) for game in games]
    turns = [seconds for game in times for seconds in game[1:-1]]
    in_full = [seconds for game in games for seconds in timed(game, tongue, in_full=True)[1:-1]]
    median, medians = statistics.median(turns), [statistics.median(game[1:-1]) for game in times]
    cells = (
        f"{way} | {tongue} | {len(games)} | {len(turns)} | {median:.1f} s | {min(medians):.1f} to {max(medians):.1f} s",
        f"{np.percentile(turns, 90):.1f} s | {statistics.mean(map(sum, times)):.0f} s",
        f"{statistics.median(in_full):.1f} s | {'yes' if median < MOST_SECONDS else 'no'}",
    )
    print("|", " | ".join(cells), "|", flush=True)


def show(game: Game, tongue: str) -> None:
    for seconds, part in zip(timed(game, tongue), said_in(game), strict=True):
        print(f"{seconds:5.1f}  {' … '.join(part)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--films", type=int, default=2, help="Games on a whole simulated table, which are slow.")
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--show", action="store_true")
    given = parser.parse_args()
    ways: list[tuple[str, Callable[[int], Game], int]] = [
        ("Cards typed or shown", given_game, given.games),
        ("Cards said", partial(given_game, aloud=True), given.games),
        ("Dice only", partial(given_game, dice_only=True), given.games),
        ("Whole table", filmed_game, given.films),
    ]
    print("| Way | Language | Games | Turns | Median turn | By game | 9 in 10 under | Whole game | In full | Met |")
    print("|---" * 10 + "|")
    for way, play, count in ways:
        games = [play(given.first_seed + number) for number in range(count)]
        for tongue in LANGUAGES if games else ():
            report(way, games, tongue)
            for game in games if given.show else ():
                show(game, tongue)


if __name__ == "__main__":
    main()
