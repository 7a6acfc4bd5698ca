"""The labelled photographs of pip dice, the only real pictures that training sees."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from mackenzie_vision import pictures
from mackenzie_vision.arrays import Array, Picture


@dataclass(frozen=True)
class Top:
    """A die's top face in a picture."""

    centre: Array
    axes: Array
    symbol: int


@dataclass(frozen=True)
class Photo:
    picture: Picture
    dice: Array
    """A row a die: x, y, size, and pips (0 where they have no label)."""
    tops: tuple[Top, ...] = ()


@cache
def load(folder: Path) -> list[Photo]:
    rows: dict[str, list[list[float]]] = {}
    with (folder / "train.csv").open(newline="") as sheet:
        for row in csv.DictReader(sheet):
            rows.setdefault(row["image"], []).append([float(row[key] or 0) for key in ("x", "y", "size", "face")])
    return [Photo(pictures.load(folder / name), np.array(dice)) for name, dice in rows.items()]


def bare_table(rng: Generator, photos: list[Photo]) -> Picture:
    """A square of a photograph with no die on it. It keeps off the borders, where cut dice have no label."""
    while True:
        photo = photos[rng.integers(len(photos))]
        reach = int(rng.integers(35, 110))
        centre = rng.integers(reach + 25, np.array(photo.picture.shape[1::-1]) - reach - 25)
        if (np.abs(photo.dice[:, :2] - centre).max(axis=1) > reach + photo.dice[:, 2]).all():
            return photo.picture[centre[1] - reach : centre[1] + reach, centre[0] - reach : centre[0] + reach]
