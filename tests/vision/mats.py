"""Photographed sleeved cards, cut out and laid on printed mats, as a phone over the table would see them."""

from collections import Counter

import cv2
import numpy as np

from mackenzie_calibration import books
from mackenzie_simulation.scene import Light, Paper, Rig, Scene
from mackenzie_vision import pictures
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards.outlines import contains
from tests import cards
from tests.support import SHARED
from tests.vision.card_sets import PHOTOGRAPHS, judged, rows_of

_SLEEVES, _AT_ONCE = PHOTOGRAPHS[0], 6
_SPRITE = np.array([(0, 0), (480, 0), (480, 672), (0, 672)], np.float32)


def _cut_out() -> list[tuple[str, Array]]:
    rows, found = rows_of(_SLEEVES / "test.csv"), []
    for image in sorted({row["image"] for row in rows}):
        picture = pictures.load(_SLEEVES / image)
        centres = {(float(row["x"]), float(row["y"])): row["card"] for row in rows if row["image"] == image}
        for card in books.reader_of([]).read(picture):
            names = [name for centre, name in centres.items() if contains(card.corners, np.array(centre))]
            if card.learnable and len(names) == 1:
                matrix = cv2.getPerspectiveTransform(card.corners.astype(np.float32), _SPRITE)
                found.append(
                    (names[0], cv2.cvtColor(cv2.warpPerspective(picture, matrix, (480, 672)), cv2.COLOR_BGR2BGRA))
                )
    return found


def _on(mat: Picture, sprites: list[Array], rng: np.random.Generator) -> tuple[Picture, Array]:
    """Two rows with some glare and blur, and the cards' centres."""
    size = rng.uniform(30, 46)
    scene = Scene(Rig(1920, 1080, size, style=1, slant=rng.uniform(0, 0.35)), Light.evening(rng))
    scene.table_top[:] = cv2.resize(mat, (1920, 1080), interpolation=cv2.INTER_CUBIC)
    pitch = rng.uniform(4.3, 5.5)
    places = [(12 + pitch * (number % 3), 7 + 6.6 * (number // 3)) for number in range(len(sprites))]
    scene.cards = [Paper(sprite, at, rng.normal(0, 0.04)) for sprite, at in zip(sprites, places, strict=True)]
    spot = (places[0] + rng.uniform(0, 8, 2)) * size
    picture = cards.with_glare(scene.picture(), spot, size * rng.uniform(2, 5), rng.uniform(10, 70))
    picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.2))
    return pictures.decode(pictures.jpeg(picture, 75)), np.array(places) * size


def named_on_mats(book: books.Book, seed: int = 2) -> Counter[str]:
    """The mats are photographs of a board game, and the cards' own artwork, enlarged."""
    rng, sleeved, reader, counts = np.random.default_rng(seed), _cut_out(), books.reader_of(book), Counter[str]()
    boards = sorted((SHARED / "data/photos/printed-board").glob("*.jpg"))[:2]
    mats = [*map(pictures.load, boards), *(sleeved[number][1][90:370, 50:430, :3] for number in (0, 9))]
    sleeved = [sleeved[number] for number in rng.permutation(len(sleeved))]
    for number, start in enumerate(range(0, len(sleeved), _AT_ONCE)):
        names, sprites = zip(*sleeved[start : start + _AT_ONCE], strict=True)
        picture, centres = _on(mats[number % len(mats)], list(sprites), rng)
        counts += judged(reader.read(picture), list(zip(names, centres, strict=True)), book)
    return counts
