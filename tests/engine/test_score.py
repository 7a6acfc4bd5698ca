import pytest

from mackenzie_engine.notation import read_totals
from mackenzie_engine.score import score


@pytest.mark.parametrize(
    ("species", "points"),
    [
        ("", 0),
        ("fish", 3),
        ("fish fish", 6),
        ("fish bird", 8),
        ("fish bird plant fish", 18),
        ("fish bird mammal plant bird fish", 32),
    ],
)
def test_species_sets(species, points):
    assert read_totals(f"0 {species}").set_points == points


@pytest.mark.parametrize(
    ("own", "rival", "points"), [(3, 1, 12), (1, 3, 6), (2, 2, 9), (0, 2, 0), (0, 0, 0), (1, 0, 12)]
)
def test_tepees(own, rival, points):
    assert score(read_totals(f"0 t{own}"), read_totals(f"0 t{rival}"), (12, 6)).total == points
