"""Whole games with an empty book and no keyboard, through pictures and sound alone.

The microphone gets an echoing room with kitchen noise, the rattle of dice, people's talk and his own speech.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.voice import voices
from tests.voice.talked_games import COLUMNS, play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--tuning", action="store_true", help="the voices and games to tune with")
    given = parser.parse_args()
    names, first = (voices.TUNING, 1) if given.tuning else (voices.REPORTING, 301)
    speakers = [names[number % len(names)] for number in range(given.games)]
    print("| Voice |", " | ".join(column.capitalize() for column in COLUMNS), "|")
    print("|---" * (1 + len(COLUMNS)) + "|")
    total = Counter[str]()
    with ProcessPoolExecutor(given.jobs) as pool:
        for voice, counts in zip(speakers, pool.map(play, range(first, first + given.games), speakers), strict=True):
            print(f"| {voice} |", " | ".join(str(counts[key]) for key in COLUMNS), "|", flush=True)
            total += counts
    print("| all |", " | ".join(str(total[key]) for key in COLUMNS), "|")


if __name__ == "__main__":
    main()
