"""What a hand does at the table, a picture for each frame."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from mackenzie_engine.dice import SIDES
from mackenzie_simulation.scene import LyingDie, Scene
from mackenzie_vision.arrays import Picture, Point

FRAME_RATE = 12
Film = Iterator[Picture]


def rest(scene: Scene, seconds: float) -> Film:
    for _ in range(round(seconds * FRAME_RATE)):
        yield scene.picture()


def reach(scene: Scene, at: Point, action: Callable[[], object] = lambda: None, linger: float = 0) -> Film:
    """The hand comes from below, does something under its palm, and leaves."""
    way = np.linspace(scene.rig.extent[1] + 6, at[1], 4)[1:].tolist()
    for y in way:
        scene.palm = at[0], y
        yield scene.picture()
    action()
    yield from rest(scene, linger)
    for y in reversed(way):
        scene.palm = at[0] + 0.3, y
        yield scene.picture()
    scene.palm = None


def throw(scene: Scene, rng: Generator, landing: list[LyingDie]) -> Film:
    lying, start = list(scene.dice), np.mean([each.at for each in landing], axis=0) + rng.normal(0, 2, 2)
    for share in 0.8, 0.5, 0.25, 0.08:
        scene.dice = lying + [
            LyingDie(
                replace(each.die, face=SIDES[rng.integers(6)]),
                tuple(np.clip(each.at + share * (start - each.at), 0, scene.rig.extent)),
                each.yaw + 9 * share,
                rng.uniform(-0.7, 0.7),
            )
            for each in landing
        ]
        yield scene.picture()
    scene.dice = lying + landing
