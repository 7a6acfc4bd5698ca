"""Things on a table that are not dice: printed icons, cards, tokens, rims, cables, markers and hands."""

import cv2
import numpy as np
from numpy.random import Generator

from mackenzie_simulation.hands import draw_hand, hand, lay
from mackenzie_simulation.surfaces import any_colour, clouds, shaded
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import turn

from . import artwork, glyphs

_BADGE = 72


def _outline(rng: Generator, square: bool) -> Array:
    mask = np.zeros((_BADGE, _BADGE), np.uint8)
    if square:
        radius = int(rng.integers(1, 12))
        corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * (63 - 2 * radius) + 4 + radius
        cv2.polylines(cv2.fillConvexPoly(mask, corners, (255,)), [corners], True, (255,), 2 * radius, cv2.LINE_AA)
    elif rng.random() < 0.75:
        cv2.circle(mask, (36, 36), 33, (255,), -1, cv2.LINE_AA)
    else:
        angles = np.linspace(0, 2 * np.pi, rng.choice([3, 5, 8]), endpoint=False)
        cv2.fillConvexPoly(mask, (36 + 34 * np.column_stack([np.sin(angles), np.cos(angles)])).astype(int), (255,))
    return mask


def _badge(rng: Generator, square: bool) -> Array:
    """A flat shape, often with a rim and a symbol."""
    mask = _outline(rng, square)
    pale = rng.random() < 0.55
    body = np.full((_BADGE, _BADGE, 3), any_colour(rng, 0.2, 200) if pale else any_colour(rng), np.float32)
    ink = np.array(any_colour(rng)) * (0.6 if pale else 1)
    if rng.random() < 0.8:
        family = rng.choice(["icons", "drawings", "numerals", "letters", "pips"], p=[0.45, 0.15, 0.25, 0.1, 0.05])
        symbol = glyphs.pick(rng, family)
        body += np.pad(glyphs.face(rng, symbol), 4)[..., None] / 255 * (ink - body)
    if rng.random() < 0.7:
        inner = cv2.erode(mask, np.ones((3, 3), np.uint8), iterations=int(rng.integers(1, 6)), borderValue=(0,))
        body[inner < 128] = np.array(any_colour(rng)) * 0.6
    return np.dstack([body.astype(np.uint8), mask])


def _card(rng: Generator, art: artwork.Artwork) -> Array:
    width, height = 130, 200
    if rng.random() < 0.75:
        return artwork.framed(rng, art, width, height)
    wash = np.sum(
        [clouds(rng, width, height, grain, channels=3) * rng.uniform(0, 0.16) for grain in (40, 12, 3)], axis=0
    )
    card = shaded(any_colour(rng, 0.6, 110), wash)
    for _ in range(rng.integers(30)):
        corners = rng.integers(0, (width, height)) + rng.integers(-7, 8, (3, 2))
        cv2.fillConvexPoly(card, corners, any_colour(rng), cv2.LINE_AA)
    cv2.rectangle(card, (0, 0), (width - 1, height - 1), any_colour(rng, 0.25, 170), int(rng.integers(1, 14)))
    return np.dstack([card, np.full((height, width), 255, np.uint8)])


def _marker(rng: Generator) -> Array:
    cells = np.pad(np.pad(rng.integers(2, size=(4, 4)), 1), 1, constant_values=1).astype(np.uint8) * 215 + 20
    grey = cv2.resize(cells, (_BADGE, _BADGE), interpolation=cv2.INTER_NEAREST)
    return np.dstack([grey, grey, grey, np.full_like(grey, 255)])


def _blob(rng: Generator) -> Array:
    """A lump with no flat top: a meeple, a sweet, a bead."""
    mask = glyphs.face(rng, glyphs.pick(rng, "icons"))
    mask = np.pad(cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))), 4)
    if rng.random() < 0.4:
        mask = cv2.ellipse(mask * 0, (36, 36), (30, int(rng.integers(14, 31))), 0, 0, 360, (255,), -1)
    bulge = cv2.GaussianBlur(np.roll(mask, (-4, -4), (0, 1)), (0, 0), 5)[..., None] / 255
    return np.dstack([shaded(any_colour(rng), 0.5 * bulge - 0.5), mask])


def _draw_gear(rng: Generator, picture: Picture, size: float) -> None:
    """Something dark with facets and a glint: a tripod's foot, a clamp, a phone."""
    centre, tone = rng.uniform(0, len(picture), 2), np.array(any_colour(rng, 0.5)) * rng.uniform(0.1, 0.5)
    for _ in range(rng.integers(2, 7)):
        hull = cv2.convexHull((centre + rng.normal(0, size * rng.uniform(0.2, 0.6), (9, 2))).astype(np.int32))
        cv2.fillConvexPoly(picture, hull, tuple(tone * rng.uniform(0.5, 1.5)), cv2.LINE_AA)
        cv2.polylines(picture, [hull[:3]], False, tuple(tone * rng.uniform(0.2, 2.5)), 1, cv2.LINE_AA)
        centre += rng.normal(0, size * 0.4, 2)


def scatter(rng: Generator, art: artwork.Artwork, picture: Picture, size: float, ground: Array) -> None:
    """Strews the table, for dice of `size` pixels."""
    side = len(picture)
    for _ in range(rng.poisson(0.7)):
        points = rng.integers(-side // 3, side * 4 // 3, (rng.integers(2, 4), 2))
        colour = tuple(picture[0, 0] * rng.uniform(0.3, 1.3)) if rng.random() < 0.6 else any_colour(rng, 0.5)
        cv2.polylines(picture, [points], False, colour, int(rng.integers(1, int(size * 1.5))), cv2.LINE_AA)
    for _ in range(rng.poisson(0.5)):
        axes = ground @ turn(rng.uniform(0, 7)) * size / rng.uniform(18, 45)
        lay(picture, _card(rng, art), rng.uniform(0, side, 2), axes, rng.uniform(0, 1.2))
    for _ in range(rng.poisson(0.7)):
        _draw_gear(rng, picture, size)
    for _ in range(rng.poisson(3)):
        kind = rng.choice(["square", "round", "token", "marker", "blob", "ink"], p=[0.3, 0.25, 0.2, 0.05, 0.1, 0.1])
        sprite = _marker(rng) if kind == "marker" else _blob(rng) if kind == "blob" else _badge(rng, kind == "square")
        if kind in ("square", "round", "token") and rng.random() < 0.4:
            sprite[..., :3] = artwork.framed(rng, art, _BADGE, _BADGE)[..., :3]
        if kind == "ink":
            sprite[..., 3] = np.pad(glyphs.face(rng, glyphs.pick(rng, "icons")), 4)
        axes = ground @ turn(rng.uniform(0, 7)) * size / 64 * rng.uniform(0.7, 1.4)
        centre = rng.uniform(0, side, 2)
        for _ in range(rng.choice([1, 1, 2, 3])):
            lay(picture, sprite, centre, axes, size * rng.uniform(0.03, 0.14) * (kind in ("token", "blob")))
            centre = centre + axes @ (rng.uniform(-15, 15), rng.uniform(66, 85))


def reach_in(rng: Generator, art: artwork.Artwork, picture: Picture, size: float) -> Array:
    """Lays a hand or a card over the picture. Returns where it hides the table."""
    centre, angle = rng.uniform(0, len(picture), 2), rng.uniform(0, 7)
    marked = np.zeros_like(picture)
    if rng.random() < 0.7:
        skin = np.array([rng.uniform(0.5, 0.75), rng.uniform(0.68, 0.8), 1]) * rng.uniform(90, 245)
        sprite = hand(tuple(skin), rng.uniform(0, 0.25), rng.uniform(0, 0.6))
        size *= rng.uniform(0.6, 1.2)
        centre = centre + turn(angle) @ (0, 3 * size)
        for target in picture, marked:
            draw_hand(target, sprite, centre, size, angle)
    else:
        sprite = _card(rng, art)
        for target in picture, marked:
            lay(target, sprite, centre, turn(angle) * size / 45, 2)
    return np.asarray(marked.max(axis=2) > 10)
