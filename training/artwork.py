"""Printed boards, cards and tokens, laid out at random from real artwork. None of it is a die."""

import re
import string
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageFont

from mackenzie_simulation.dice import Paint
from mackenzie_simulation.surfaces import any_colour, clouds
from mackenzie_vision.arrays import Array, Picture

from . import glyphs

CLIP_ART = "/usr/share/openclipart/png"
"""Where Debian's openclipart-png puts its pictures, which are in the public domain."""
_CLIP_ART_COUNT, _CLIP_ART_SIDE = 3000, 128
_MOST_PIXELS = 1_200_000
"""Larger clip art takes too long to decode."""
_SHOWS_DICE = re.compile("dice|die_|_die|dado|cube|domino")
_PHOTOGRAPHS = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png", "grass.png"),
    *("gravel.png", "hubble_deep_field.jpg", "page.png", "rocket.jpg", "text.png"),
)
"""Sample pictures of scikit-image. NOTICE has their licences."""


@dataclass(frozen=True)
class Artwork:
    """The material that prints are made from."""

    clip_art: list[Array]
    """Drawings, each with an alpha channel."""
    photographs: list[Picture]
    words: list[Array]
    """Masks of lines of text."""


@cache
def load(clip_art_folder: Path) -> Artwork:
    rng = np.random.default_rng(0)
    paths = [path for path in sorted(clip_art_folder.rglob("*.png")) if not path.is_symlink()]
    clip_art: list[Array] = []
    for index in rng.permutation(len(paths)):
        if len(clip_art) < _CLIP_ART_COUNT and (image := _clip_art(paths[index])) is not None:
            clip_art.append(image)
    folder = glyphs.package_folder("skimage") / "data"
    photographs = [np.asarray(Image.open(folder / name).convert("RGB"))[..., ::-1].copy() for name in _PHOTOGRAPHS]
    return Artwork(clip_art, photographs, [_line(rng, font) for font in glyphs.text_fonts() for _ in range(30)])


def _clip_art(path: Path) -> Array | None:
    if _SHOWS_DICE.search(path.name.lower()) or not 5_000 < path.stat().st_size < 200_000:
        return None
    with path.open("rb") as file:
        width, height = np.frombuffer(file.read(24)[16:], ">u4").tolist()  # From the PNG header.
    if width * height > _MOST_PIXELS:
        return None
    small = Image.open(path).convert("RGBA").resize((_CLIP_ART_SIDE, _CLIP_ART_SIDE), Image.Resampling.BOX)
    return cv2.cvtColor(np.asarray(small), cv2.COLOR_RGBA2BGRA)


def _line(rng: Generator, font: ImageFont.FreeTypeFont) -> Array:
    letters = [string.ascii_uppercase, string.ascii_lowercase, string.digits][rng.choice(3, p=[0.4, 0.4, 0.2])]
    words = ("".join(rng.choice(list(letters), rng.integers(1, 7))) for _ in range(rng.choice([1, 1, 2, 4])))
    mask = font.font_variant(size=24).getmask(" ".join(words))
    return np.array(mask, np.uint8).reshape(mask.size[::-1])


def _paper(rng: Generator) -> Paint:
    return any_colour(rng, rng.choice([0.08, 0.3]), 170) if rng.random() < 0.6 else any_colour(rng)


def _ink(rng: Generator) -> Paint:
    return any_colour(rng) if rng.random() < 0.4 else (rng.choice([20.0, 20.0, 60.0, 235.0]),) * 3


def _stamp(page: Picture, paint: Array | Paint, alpha: Array, left: float, top: float) -> None:
    """Prints `paint` through the mask `alpha`, cut off at the page's edges."""
    patch = page[max(int(top), 0) :, max(int(left), 0) :][: len(alpha), : alpha.shape[1]]
    height, width = patch.shape[:2]
    colours = paint[:height, :width] if isinstance(paint, np.ndarray) else np.array(paint)
    patch[:] = patch + alpha[:height, :width, None] / np.float32(255) * (colours.astype(np.float32) - patch)


def _resized(image: Array, width: float, height: float) -> Array:
    return cv2.resize(image, (max(int(width), 1), max(int(height), 1)), interpolation=cv2.INTER_AREA)


def _detail(rng: Generator, image: Array) -> Array:
    """A random part of the image."""
    size = np.array(image.shape[:2])
    height, width = (size * rng.uniform(0.15, 1)).astype(int)
    top, left = rng.integers(size - (height, width) + 1)
    return image[top : top + height, left : left + width]


def _write(rng: Generator, art: Artwork, page: Picture) -> None:
    height, width = page.shape[:2]
    ink, top, line_height = _ink(rng), rng.uniform(0, 0.8) * height, rng.choice([3, 4, 6, 9, 14, 22])
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        line = art.words[rng.integers(len(art.words))]
        length = min(line.shape[1] * line_height / len(line), width * 0.9)
        _stamp(page, ink, _resized(line, length, line_height), (width - length) / 2, top)
        top += line_height * 1.4


def panel(rng: Generator, art: Artwork, width: int, height: int, paper: Paint | None = None) -> Picture:
    """A rectangle of print, with some of: a background picture, figures, a coloured band, and text."""
    page = np.full((height, width, 3), paper or _paper(rng), np.uint8)
    background = rng.random()
    if background < 0.2:
        photograph = _resized(_detail(rng, art.photographs[rng.integers(len(art.photographs))]), width, height)
        page[:] = np.clip(photograph[..., rng.permutation(3)] * rng.uniform(0.6, 1.2, 3), 0, 255)
    elif background < 0.4:
        drawing = _resized(_detail(rng, art.clip_art[rng.integers(len(art.clip_art))]), width, height)
        _stamp(page, drawing[..., :3], drawing[..., 3], 0, 0)
    for _ in range(rng.choice([0, 1, 1, 1, 3]) + rng.poisson(width * height / 3500)):
        side = min(width, height, rng.choice([40, 70, 130])) * rng.uniform(0.4, 1)
        figure = _resized(art.clip_art[rng.integers(len(art.clip_art))], side, side)
        paint = _ink(rng) if rng.random() < 0.15 else figure[..., :3]
        _stamp(page, paint, figure[..., 3], rng.uniform(0, width - side), rng.uniform(0, height - side))
    if rng.random() < 0.25:
        page[: int(height * rng.uniform(0.1, 0.3))] = any_colour(rng)
    for _ in range(rng.poisson(0.5 + width * height / 15000)):
        _write(rng, art, page)
    return page


def _rounded(width: int, height: int, radius: int) -> Array:
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)
    return cv2.morphologyEx(np.full((height, width), 255, np.uint8), cv2.MORPH_OPEN, kernel, borderValue=(0,))


def framed(rng: Generator, art: Artwork, width: int, height: int) -> Array:
    """A card or a tile, with an alpha channel for its corners."""
    page = panel(rng, art, width, height)
    if rng.random() < 0.5 and min(width, height) > 60:  # A picture in a window, as on most cards.
        left, top = (rng.uniform(0.06, 0.2, 2) * (width, height)).astype(int)
        window = page[top : int(height * rng.uniform(0.5, 0.8)), left:-left]
        window[:] = panel(rng, art, window.shape[1], len(window))
    if rng.random() < 0.7:
        cv2.rectangle(page, (0, 0), (width - 1, height - 1), _ink(rng), int(rng.integers(1, 2 + width // 8)))
    return np.dstack([page, _rounded(width, height, int(rng.integers(1 + width // 8)))])


def pip_card(rng: Generator, art: Artwork, width: int, height: int) -> Array:
    """A card with one sign in rows and columns, which from afar looks much like a die."""
    page = np.full((height, width, 3), any_colour(rng, 0.12, 170), np.uint8)
    side, ink = width * rng.uniform(0.13, 0.3), _ink(rng)
    sign = _resized(art.clip_art[rng.integers(len(art.clip_art))], side, side)[..., 3]
    for left in np.linspace(0.15, 0.85, rng.integers(1, 4) + 2)[1:-1] * 1.4 - 0.2:
        for top in np.linspace(0, 1, rng.integers(1, 5) + 2)[1:-1]:
            _stamp(page, ink, sign, left * width - side / 2, top * height - side / 2)
    return np.dstack([page, _rounded(width, height, width // 14)])


def _draw_fields(rng: Generator, art: Artwork, page: Picture, die_size: float) -> None:
    """Rows of fields about as large as a die, which is the print that looks most like packed dice."""
    width = int(die_size * np.exp(rng.uniform(-0.35, 0.8)))
    height, gap = int(width * rng.choice([1, 1, 1, 1.25, 1.6])), int(rng.choice([0, 0, 2, 5, 12]))
    outer = _rounded(width, height, int(width * rng.choice([0, 0, 0.08, 0.2, 0.45])))
    inner = cv2.erode(outer, np.ones((3, 3), np.uint8), iterations=int(rng.integers(4)), borderValue=(0,))
    line, paper = _ink(rng), _paper(rng) if rng.random() < 0.5 else None
    share_of_rows, share_of_fields = rng.choice([0.3, 1]), rng.choice([0.25, 0.6, 1, 1])
    for top in range(0, len(page), height + gap):
        for left in range(0, len(page) * (rng.random() < share_of_rows), width + gap):
            if rng.random() < share_of_fields:
                _stamp(page, line, outer, left, top)
                _stamp(page, panel(rng, art, width, height, paper), inner, left, top)


def board(rng: Generator, art: Artwork, side: int, die_size: float, ground: Array) -> Picture:
    """A square of a game board. `ground` is the 2×2 matrix by which the camera's slant shortens the table."""
    whole = side * 3 // 2
    page = panel(rng, art, whole, whole)
    for _ in range(rng.poisson(1)):  # Roads, rivers and borders.
        points = np.cumsum(rng.normal(0, whole / 5, (6, 2)), axis=0) + rng.uniform(0, whole, 2)
        cv2.polylines(page, [points.astype(np.int32)], False, _ink(rng), int(rng.integers(1, 9)), cv2.LINE_AA)
    if rng.random() < 0.7:
        _draw_fields(rng, art, page, die_size)
    angle = rng.uniform(0, 360) if rng.random() < 0.5 else 90 * rng.integers(4) + rng.normal(0, 2)
    axes = ground @ cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2]
    placing = np.column_stack([axes, side / 2 - axes @ (whole / 2, whole / 2)])
    seen = cv2.warpAffine(page, placing, (side, side), borderMode=cv2.BORDER_REFLECT)
    sheen = rng.uniform(0, 25) * (1 + 0.5 * clouds(rng, side, side, 90))
    return np.asarray(np.clip(seen * np.float32(rng.uniform(0.6, 0.95)) + sheen, 0, 255).astype(np.uint8))
