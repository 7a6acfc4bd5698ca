"""Accuracy on a few path-traced pictures of our own, which no network was trained on. They need no other folder."""

from pathlib import Path

import pytest

from mackenzie_calibration.evaluation import evaluate
from mackenzie_calibration.sheets import read_sheet
from mackenzie_calibration.teaching import teach
from mackenzie_vision import pictures
from mackenzie_vision.dice.reader import Reader

FOLDER = Path(__file__).parents[1] / "samples" / "dice"


@pytest.fixture(scope="module")
def reader():
    return Reader(teach(read_sheet(FOLDER / "teach.csv").items()))


def test_dice_are_read_in_three_lights_and_on_another_table_without_relighting(reader):
    evaluation = evaluate(reader, read_sheet(FOLDER / "test.csv").items())
    counts = evaluation.counts()
    assert (counts["dice"], counts["right"], counts["misread"], len(evaluation.outcomes)) == (104, 104, 0, 104)
    assert counts["sure"] >= 101


@pytest.mark.parametrize("name", ["board.jpg", "cards.jpg"])
def test_print_is_no_die(reader, name):
    assert reader.read(pictures.load(FOLDER / name)).dice == []
