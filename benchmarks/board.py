"""Plays the film `board/a` from the file, as filmed and changed, with areas that were found and with no answer."""

from concurrent.futures import ProcessPoolExecutor

from tests.table.board_film import VARIANTS, judged, play

_COLUMNS = "rolls", "his cards", "pool", "yours", "lacking", "questions", "conditional"


def _row(variant: str) -> str:
    counts = judged(play(variant))
    return " | ".join([variant, *(str(counts[column]) for column in _COLUMNS)])


if __name__ == "__main__":
    print("| Film |", " | ".join(map(str.capitalize, _COLUMNS)), "|\n" + "|---" * (1 + len(_COLUMNS)) + "|")
    with ProcessPoolExecutor(2) as pool:
        for row in pool.map(_row, VARIANTS):
            print(f"| {row} |", flush=True)
