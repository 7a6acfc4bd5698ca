"""Plays the film `board/a` from the file, as filmed and changed, with areas that were found and with no answer.

Speech is timed with espeak-ng.
"""

from concurrent.futures import ProcessPoolExecutor
from statistics import median

from tests.table.board_film import VARIANTS, judged, play, seated
from tests.table.spoken_games import recorded, timed

_COLUMNS = "rolls", "his cards", "pool", "yours", "lacking", "questions", "conditional", "median speech"


def _row(variant: str) -> str:
    seat = seated(variant)
    told = recorded(seat.host)
    counts = {**judged(play(seat)), "median speech": f"{median(timed(told, 'en')[1:]):.1f} s"}
    return " | ".join([variant, *(str(counts.get(column, 0)) for column in _COLUMNS)])


if __name__ == "__main__":
    print("| Film |", " | ".join(map(str.capitalize, _COLUMNS)), "|\n" + "|---" * (1 + len(_COLUMNS)) + "|")
    with ProcessPoolExecutor(2) as pool:
        for row in pool.map(_row, VARIANTS):
            print(f"| {row} |", flush=True)
