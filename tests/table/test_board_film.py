"""The film of a whole table, with areas that were found. `benchmarks/board.py` plays it in more ways."""

import pytest

from tests.table import board_film


@pytest.mark.slow
def test_upside_down_and_with_no_answer_every_turn_is_right(data):
    said = board_film.play(board_film.seated("turned by 180°"))
    right = dict.fromkeys(("rolls", "his cards", "pool", "yours", "lacking"), 14)
    assert board_film.judged(said) == right | {"questions": 0, "conditional": 0}
