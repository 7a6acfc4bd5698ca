"""Rendered scenes of one card as a webcam sees it, each with one hindrance, and books of look-alikes."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_calibration import books
from mackenzie_engine.cards import Card, Discovery, Species
from mackenzie_engine.dice import Colour, Die, Face
from mackenzie_simulation.hands import draw_hand, hand
from mackenzie_simulation.scene import CARD_WIDTH, Light, LyingDie, Paper, Rig, Scene
from mackenzie_simulation.surfaces import any_colour
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import turn
from tests import cards

HINDRANCES = "nothing", "sleeve", "mat", "slant", "cut by the frame", "die", "coin", "fingers", "shadow", "glare"


@dataclass(frozen=True, eq=False)
class Printed:
    name: str
    sprite: Array


def look_alikes(rng: Generator, count: int) -> tuple[list[Printed], list[Printed]]:
    """Cards to teach, and for each an untaught twin: the same artwork, and one symbol other, more or less."""
    sides = [side for side, _ in cards.deck(rng, count)]
    artworks = rng.integers(100) + rng.integers(4, size=count)
    taught, twins = [], []
    for side, artwork in zip(sides, artworks.tolist(), strict=True):
        twin = _twin(rng, side)
        while twin in sides:
            twin = _twin(rng, side)
        taught.append(Printed(str(side), cards.printed(side, artwork)))
        twins.append(Printed(str(twin), cards.printed(twin, artwork)))
    return taught, twins


def _twin(rng: Generator, side: Discovery) -> Card:
    first, *others = side.routes
    twins = [
        replace(side, points=int(rng.integers(2, 10))),
        replace(side, species=[None, *Species][rng.integers(5)]),
        replace(side, tepees=1 - side.tepees),
        replace(side, routes=(first[:-1] + "RM"[first[-1] == "R"], *others)),
        replace(side, routes=(first + "R" if len(first) < 4 else first[:-1], *others)),
    ]
    return twins[rng.integers(len(twins))]


def book_of(taught: list[Printed]) -> books.Book:
    scene, book = Scene(Rig(400, 400, 48)), []
    for number, card in enumerate(taught):
        scene.cards = [Paper(card.sprite, (4.2, 4.2), 0.1 + number)]
        book.append(books.Page.of(card.name, books.face_in(scene.picture())))
    return book


def shown(rng: Generator, sprite: Array, hindrance: str) -> tuple[Picture, Array]:
    """A JPEG picture of a card that is 100 to 250 pixels wide, in evening light, and the card's centre."""
    slant = rng.uniform(0.45, 0.65) if hindrance == "slant" else rng.uniform(0, 0.25)
    rig = Rig(800, 600, rng.uniform(100, 250) / CARD_WIDTH, int(rng.integers(12)), slant)
    scene, at, angle = Scene(rig, Light.evening(rng)), rig.extent / 2, rng.uniform(0, 2 * np.pi)
    if hindrance == "cut by the frame":
        at[0] = rng.uniform(1.2, 2.4)
    spot = at + turn(angle) @ rng.uniform((-1.8, -2.6), (1.8, 2.6))
    scene.cards = [Paper(sprite, tuple(at), angle)]
    if hindrance == "sleeve":
        scene.cards = [Paper(cards.sleeved(sprite, any_colour(rng)), tuple(at), angle, 1.05 * CARD_WIDTH)]
    elif hindrance == "mat":
        scene.table_top[:] = cards.printed_mat(rng, rig.width, rig.height)
    elif hindrance == "die":
        die = Die(list(Colour)[rng.integers(5)], list(Face)[rng.integers(4)])
        scene.dice = [LyingDie(die, tuple(spot), rng.uniform(0, 7))]
    elif hindrance == "coin":
        metal = (70, 150, 190) if rng.random() < 0.5 else (170, 170, 168)
        scene.on_top = [Paper(cards.coin(metal), tuple(spot), rng.uniform(0, 7), rng.uniform(1.1, 1.6))]
    picture, centre = scene.picture(), at * rig.die_size
    picture = _lit_and_held(rng, picture, hindrance, centre, spot * rig.die_size, rig.die_size)
    if rng.random() < 0.25:
        picture, centre = cv2.flip(picture, 1), np.array([rig.width - centre[0], centre[1]])
    return np.asarray(
        cv2.imdecode(cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 80))[1], cv2.IMREAD_COLOR)
    ), centre


def _lit_and_held(rng: Generator, picture: Picture, hindrance: str, centre: Array, spot: Array, unit: float) -> Picture:
    bearing = rng.uniform(0, 2 * np.pi)
    away = turn(bearing) @ (0, 1)
    if hindrance == "fingers":
        draw_hand(picture, hand(), centre + away * unit * rng.uniform(7.3, 8.3), unit, bearing)
    elif hindrance == "shadow":
        y, x = np.ogrid[: picture.shape[0], : picture.shape[1]]
        depth = ((x - spot[0]) * away[0] + (y - spot[1]) * away[1]) / (unit * rng.uniform(0.1, 0.6))
        picture = (picture * (0.78 - 0.22 * np.tanh(depth))[..., None]).astype(np.uint8)
    elif hindrance == "glare":
        picture = cards.with_glare(picture, spot, unit * rng.uniform(0.5, 1.5), rng.uniform(60, 220))
    return picture
