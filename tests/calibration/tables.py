"""Pictures of the whole table with their true areas, and the ways in which a camera can see them."""

import csv
import json
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
import pytest

from mackenzie_calibration import books
from mackenzie_calibration.areas import ROWS
from mackenzie_calibration.board import box, mapped
from mackenzie_engine.cards import Kind
from mackenzie_engine.notation import read_card
from mackenzie_simulation import surfaces
from mackenzie_simulation.camp import OVER_THE_CAMP
from mackenzie_simulation.cards import deck, printed
from mackenzie_simulation.player import Player, Scenario
from mackenzie_vision import pictures
from mackenzie_vision.cards.outlines import contains
from tests.support import SHARED

FILMED = SHARED / "data/board/a"
needs_film = pytest.mark.skipif(not FILMED.exists(), reason="the films in ../shared/data are not here")


@dataclass(frozen=True)
class Shot:
    picture: np.ndarray
    inside: dict[str, np.ndarray]
    """For each area, points that it must hold."""
    outside: np.ndarray
    """Points that no row may hold: the deck and the piles."""
    names: tuple[str, ...] = ()

    def through(self, matrix, size):
        picture = cv2.warpPerspective(self.picture, matrix, size, borderValue=cv2.mean(self.picture[:8])[:3])
        inside = {name: mapped(points, matrix) for name, points in self.inside.items()}
        return Shot(picture, inside, mapped(self.outside, matrix), self.names)

    def seen(self, turn=0.0, zoom=1.0, shift=(0, 0), slant=(0, 0), mirrored=False, size=None):
        """`turn` is in degrees. `shift` and `slant` are shares of the picture's longer side."""
        own = np.array(self.picture.shape[1::-1])
        size = np.array(size or (own[::-1] if round(turn / 90) % 2 else own))
        cos, sin = zoom * np.cos(np.radians(turn)), zoom * np.sin(np.radians(turn))
        x, y = size / 2 + np.multiply(shift, size.max())
        centred = np.array([(1, 0, -own[0] / 2), (0, 1, -own[1] / 2), (0, 0, 1)])
        tilted = np.array([(-1 if mirrored else 1, 0, 0), (0, 1, 0), (*np.divide(slant, own.max()), 1)])
        return self.through(np.array([(cos, -sin, x), (sin, cos, y), (0, 0, 1)]) @ tilted @ centred, size.tolist())

    def lit(self, *gains):
        return Shot(cv2.multiply(self.picture, (*gains, 0)), self.inside, self.outside, self.names)

    def faults(self, outlines):
        """The areas that lack one of their points, or that hold a point of another."""
        wrong = []
        for name, points in self.inside.items():
            others = [each for other, each in self.inside.items() if other != name]
            foreign = np.concatenate([*others, *([self.outside] if name in ("discoveries", "tribes") else [])])
            held = [contains(outlines[name], point) for point in np.concatenate([points, foreign])]
            wrong += [name] * (held != [True] * len(points) + [False] * len(foreign))
        return wrong


@cache
def filmed():
    truth = {
        name: np.array(corners, float) for name, corners in json.loads((FILMED / "areas.json").read_text()).items()
    }
    margins = {"discoveries": 60, "tribes": 60}
    inside = {name: each - margins.get(name, 22) * np.sign(each - each.mean(axis=0)) for name, each in truth.items()}
    return Shot(pictures.load(FILMED / "set-up.jpg"), inside, np.array([(1300.0, 130)]))


@cache
def filmed_book():
    rows = csv.DictReader((FILMED / "cards.csv").read_text().splitlines())
    return [books.Page.of(row["card"], books.face_in(pictures.load(FILMED / row["image"]))) for row in rows]


def book_for(shot):
    return [books.Page.of(name, cv2.resize(printed(read_card(name))[..., :3], (160, 224))) for name in shot.names]


def simulated(seed):
    """The set-up of a simulated game, and a book of its cards."""
    player = Player(Scenario(seed=seed, rig=replace(OVER_THE_CAMP, style=seed), whole_table=True))
    plan, size = player.plan, OVER_THE_CAMP.die_size
    inside = {
        name: box(*(corners + np.array([(0.7,), (-0.7,)])).ravel()) * size for name, corners in plan.boxes.items()
    }
    inside |= {name: np.array(plan.slots[kind]) * size for kind, name in zip(Kind, ROWS, strict=True)}
    book = [books.Page.of(str(card), cv2.resize(sprite[..., :3], (160, 224))) for card, sprite in player.all_sides]
    return Shot(player.scene.picture(), inside, np.array([plan.deck]) * size), book


def drawn(seed, cards_seed=None, lid=None, missing=None):
    """A table as a player might lay it out, at 2 pixels a millimetre. The seed picks all that is not given."""
    rng, width, height = np.random.default_rng([18, seed]), 1760, 990
    top = (surfaces.wood if rng.random() < 0.6 else surfaces.cloth)(
        rng, width, height, surfaces.any_colour(rng, 0.6, 60)
    )
    end, side = rng.choice([-1, 1], 2)
    origin = np.array([width / 2 - end * 240, height / 2])

    def lay(sprite, at, size, turn=0.0):
        cos, sin = np.cos(turn), np.sin(turn)
        corners = origin + 2 * (at + box(*-np.divide(size, 2), *np.divide(size, 2)) @ [(cos, sin), (-sin, cos)])
        matrix = cv2.getPerspectiveTransform(np.float32(box(0, 0, *sprite.shape[1::-1])), np.float32(corners))
        cv2.warpPerspective(sprite[..., :3].copy(), matrix, (width, height), top, borderMode=cv2.BORDER_TRANSPARENT)

    lay(_board_print(rng), (0, 0), (400, 200))
    has_lid, lid_at = rng.random() < 0.8, (end * rng.uniform(335, 380), rng.uniform(-60, 60))
    floor = surfaces.cloth(rng, 200, 200, (110, 145, 175) if rng.random() < 0.6 else surfaces.any_colour(rng))
    lid_at = lid or lid_at
    if has_lid or lid:
        lay(cv2.rectangle(floor, (0, 0), (199, 199), (50, 70, 90), 8), lid_at, (220, 220), rng.normal(0, 0.03))
    inside = {"roll": np.add(lid_at, box(-80, -80, 80, 80)), "travel": box(-185, side * 9, 185, side * 90)}
    inside["talk"] = -inside["travel"]

    rng = np.random.default_rng([19, seed if cards_seed is None else cards_seed])
    pitch, gap, offset = rng.uniform(70, 120), rng.uniform(1, 25), rng.uniform(-12, 12)
    missing = int(rng.integers(12)) if missing is None else missing
    cards, names = iter(deck(rng, 9)), []
    for kind, (name, its_side) in enumerate({"discoveries": side, "tribes": -side}.items()):
        inside[name] = np.array([(offset + pitch * slot, its_side * (147 + gap)) for slot in (-1, 0, 1)])
        for slot, place in enumerate(inside[name]):
            if 3 * kind + slot != missing:
                card = next(cards)[kind]
                lay(printed(card), place + rng.uniform(-2.5, 2.5, 2), (63, 88), rng.normal(0, 0.03))
                names.append(str(card))
    outside = np.array([(-end * rng.uniform(225, 250), side * (147 + gap)), (-end * 260, rng.uniform(-150, 0) * side)])
    for place in outside:
        for _ in range(3):
            lay(printed(card), place + rng.normal(0, 1, 2), (63, 88), rng.normal(0, 0.02))
    top = surfaces.SensorNoise(rng, top.shape, 2).added_to(cv2.GaussianBlur(top, (0, 0), 0.7))
    return Shot(top, {name: origin + 2 * each for name, each in inside.items()}, origin + 2 * outside, tuple(names))


def _board_print(rng):
    land = sum(surfaces.clouds(rng, 800, 400, grain, channels=3) for grain in (120, 30, 6))
    board = surfaces.shaded(surfaces.any_colour(rng, 0.6, 90), rng.uniform(0.04, 0.12) * land)
    x = np.arange(0, 810, 10)
    river = np.column_stack([x, 200 + rng.uniform(10, 60) * np.sin(x / rng.uniform(60, 150))]).astype(np.int32)
    cv2.polylines(board, [river], False, (180, 130, 70), 50, cv2.LINE_AA)
    for _ in range(25):
        shape = rng.uniform(0, (800, 400)) + rng.normal(0, 14, (4, 2))
        cv2.fillPoly(board, [shape.astype(np.int32)], surfaces.any_colour(rng), cv2.LINE_AA)
    return board
