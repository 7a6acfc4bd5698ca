"""Invented cards: a deck, and the print of each side. Many share their artwork and differ in one symbol."""

import zlib
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_engine.cards import RIVER, Card, Discovery, Species, Tribe
from mackenzie_simulation.surfaces import any_colour, clouds, shaded
from mackenzie_vision.arrays import Array

WIDTH, HEIGHT = 240, 336
_USUAL_ARTWORKS = 5
_PAPER, _INK = (215, 232, 240), (35, 40, 50)
_SPECIES = {
    Species.FISH: ((190, 120, 30), [(-24, 0), (-6, -13), (12, -3), (24, -13), (24, 13), (12, 3), (-6, 13)]),
    Species.BIRD: ((40, 50, 190), [(-24, -14), (0, -2), (24, -14), (8, 8), (0, 20), (-8, 8)]),
    Species.MAMMAL: (
        (30, 70, 110),
        [(-22, -12), (22, -12), (22, 18), (11, 18), (11, 5), (-11, 5), (-11, 18), (-22, 18)],
    ),
    Species.PLANT: ((50, 130, 40), [(0, -22), (18, 8), (4, 8), (4, 22), (-4, 22), (-4, 8), (-18, 8)]),
}


def deck(rng: Generator, size: int) -> tuple[tuple[Discovery, Tribe], ...]:
    def route(least: int) -> str:
        return "".join(rng.choice(list("RRM"), rng.integers(least, 6)))

    cards = []
    for _ in range(size):
        routes = (route(2), route(3)) if rng.random() < 0.3 else (route(2),)
        species = list(Species)[rng.integers(4)] if rng.random() < 0.4 else None
        discovery = Discovery(routes, int(rng.integers(2, 10)), species, int(rng.random() < 0.3))
        cards.append((discovery, Tribe(bool(rng.random() < 0.5), int(rng.integers(1, 4)))))
    return tuple(cards)


@lru_cache(16)
def _artwork(number: int) -> Array:
    rng = np.random.default_rng([5, number])
    art = shaded(
        any_colour(rng, 0.5, 130),
        0.07 * np.sum([clouds(rng, WIDTH, HEIGHT, grain, channels=3) for grain in (70, 25, 8)], axis=0) - 0.15,
    )
    for _ in range(14):
        trail = rng.uniform(0, (WIDTH, HEIGHT)) + rng.normal(0, 9, (4, 2)).cumsum(axis=0)
        cv2.polylines(art, [trail.astype(np.int32)], False, any_colour(rng, 0.7, 70), 3, cv2.LINE_AA)
    return cv2.rectangle(art, (0, 0), (WIDTH - 1, HEIGHT - 1), _PAPER, 16)


def _shape(face: Array, points: object, at: tuple[int, int], colour: tuple[int, ...]) -> None:
    cv2.fillPoly(face, [np.array(points) + at], colour, cv2.LINE_AA)


def _badge(face: Array, at: tuple[int, int], radius: int) -> None:
    cv2.circle(face, at, radius, _PAPER, -1, cv2.LINE_AA)
    cv2.circle(face, at, radius, _INK, 2, cv2.LINE_AA)


def side_of(card: Card, number: int) -> Array:
    """That side of the box's card of this `number`. Each tribe has art of its own, and discoveries share theirs."""
    return printed(card, _USUAL_ARTWORKS + number) if isinstance(card, Tribe) else printed(card)


@lru_cache(200)
def printed(card: Card, artwork: int | None = None) -> Array:
    """A sprite with an alpha channel. Without a number for its `artwork`, the card has its usual one."""
    if artwork is None:
        artwork = zlib.crc32(str(card).encode()) % 3 if isinstance(card, Discovery) else 3 + card.wary
    face = _artwork(artwork).copy()
    if isinstance(card, Tribe):
        for box in range(1 + card.wary):
            cv2.rectangle(face, (26 + 72 * box, 26), (86 + 72 * box, 86), _PAPER, -1)
            cv2.rectangle(face, (26 + 72 * box, 26), (86 + 72 * box, 86), _INK, 3)
    else:
        _badge(face, (44, 44), 26)
        cv2.putText(face, str(card.points), (31, 58), cv2.FONT_HERSHEY_SIMPLEX, 1.3, _INK, 4, cv2.LINE_AA)
        if card.species:
            _badge(face, (194, 46), 29)
            _shape(face, _SPECIES[card.species][1], (194, 46), _SPECIES[card.species][0])
        for column, route in enumerate(card.routes):
            for row, space in enumerate(route):
                at = 120 + (2 * column + 1 - len(card.routes)) * 30, 262 - 41 * row
                _badge(face, at, 19)
                if space == RIVER:
                    waves = [
                        np.array([(-12, 0), (-6, -4), (0, 0), (6, -4), (12, 0)]) + np.add(at, (0, down))
                        for down in (-3, 7)
                    ]
                    cv2.polylines(face, waves, False, (190, 110, 30), 3, cv2.LINE_AA)
                else:
                    _shape(face, [(-13, 9), (-2, -13), (13, 9)], at, _INK)
    for tepee in range(card.tepees or 0):
        _shape(face, [(-18, 17), (0, -22), (18, 17)], (36 + 40 * tepee, 302), _INK)
        _shape(face, [(-12, 14), (0, -14), (12, 14), (4, 14), (0, 2), (-4, 14)], (36 + 40 * tepee, 302), _PAPER)
    return cv2.cvtColor(face, cv2.COLOR_BGR2BGRA)
