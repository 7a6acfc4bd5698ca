"""The symbols that training dice carry: drawings, icons, letters, numerals and pips.

The game's own four symbols are left out, so that every test of them is a test on unseen drawings.
"""

import json
import re
import string
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from mackenzie_vision.arrays import Array

from . import drawings

SIDE = 64
ICONS, WORDS, ENGRAVINGS, PATTERNS = 2200, 200, 700, 100
PIPS = [
    [(0, 0)],
    [(-1, -1), (1, 1)],
    [(-1, -1), (0, 0), (1, 1)],
    [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
]
# Characters that are another one turned, or in the other case, would be two names for one symbol.
CHARACTERS = "12345678ABCDEFGHIJKLMOPQRSTUVWXYZabefghikmrty&?%#@"
_LEFT_OUT = re.compile("foot|shoe|paw|head|face|account|alpha|numeric|dice|abc|omega|magnet|format|roman")
_TEXT_FONTS = "DejaVuS*[!y].ttf", "STIXGeneral*.ttf", "cmss10.ttf", "cmb10.ttf", "cmtt10.ttf"


def package_folder(name: str) -> Path:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise SystemExit(f"Training needs the files of {name}: pip install '.[training]'")
    return Path(spec.origin).parent


def text_fonts() -> list[ImageFont.FreeTypeFont]:
    folder = package_folder("matplotlib") / "mpl-data/fonts/ttf"
    return [ImageFont.truetype(path, 72) for pattern in _TEXT_FONTS for path in sorted(folder.glob(pattern))]


def _lettered(text: str, font: ImageFont.FreeTypeFont) -> Array:
    """The text, centred in a square that its longer side fills."""
    page = Image.new("L", (320, 160))
    ImageDraw.Draw(page).text((160, 80), text, 255, font, anchor="mm")
    cut = page.crop(page.getbbox())
    square = Image.new("L", (max(cut.size),) * 2)
    square.paste(cut, ((square.width - cut.width) // 2, (square.height - cut.height) // 2))
    return np.asarray(square.resize((SIDE, SIDE), Image.Resampling.BOX))


def _icons(rng: Generator) -> list[Array]:
    folder = package_folder("qtawesome") / "fonts"
    font = ImageFont.truetype(next(folder.glob("materialdesignicons6*.ttf")), 96)
    codes = json.loads(next(folder.glob("materialdesignicons6*.json")).read_text())
    kept: list[Array] = []
    thumbnails = np.zeros((ICONS, 256), np.float32)
    for name in rng.permutation(sorted(name for name in codes if not _LEFT_OUT.search(name))):
        icon = _lettered(chr(int(codes[name], 16)), font)
        small = cv2.resize(icon, (16, 16), interpolation=cv2.INTER_AREA).ravel().astype(np.float32)
        small = (small - small.mean()) / (16 * small.std() + 1e-3)
        if 25 < icon.mean() < 190 and (thumbnails @ small).max() < 0.78:  # Near twins cannot be told apart on a die.
            thumbnails[len(kept)] = small
            kept.append(icon)
        if len(kept) == ICONS:
            break
    return kept


@cache
def alphabet() -> list[list[Array]]:
    """Every symbol but the pips, each with its drawings: a character has one for each font."""
    rng = np.random.default_rng(0)
    fonts = text_fonts()
    upright = [font for font in fonts if not re.search("Obl|Ital", str(font.path))]
    characters = [[_lettered(character, font) for font in upright] for character in CHARACTERS]
    words = {"".join(rng.choice(list(string.ascii_letters), rng.integers(2, 4))) for _ in range(WORDS)}
    written = [_lettered(word, fonts[rng.integers(len(fonts))]) for word in sorted(words) if word.lower() != "abc"]
    icons = _icons(rng)
    patterns = [drawings.marks(rng, icons, SIDE) for _ in range(PATTERNS)]
    engravings = [drawings.engraving(rng, icons, SIDE) for _ in range(ENGRAVINGS)]
    return characters + [[each] for each in written + icons + patterns + engravings]


def count() -> int:
    return len(PIPS) + len(alphabet())


def pick(rng: Generator, family: str) -> int:
    """A symbol's number. The first six are the pips."""
    if family == "pips":
        return int(rng.integers(len(PIPS)))
    if family == "drawings":
        return count() - 1 - int(rng.integers(ENGRAVINGS + PATTERNS))
    letters = len(CHARACTERS) + WORDS * int(rng.random() < 0.5)
    spans = {"numerals": 8, "letters": letters, "icons": len(alphabet()) - ENGRAVINGS - PATTERNS}
    return len(PIPS) + int(rng.integers(spans[family]))


def face(rng: Generator, symbol: int) -> Array:
    """A mask of a whole face that carries the symbol, in one of the sizes and weights that makers use."""
    if symbol < len(PIPS):
        mask: Array = np.zeros((SIDE, SIDE), np.uint8)
        gap, radius = rng.uniform(0.19, 0.28), rng.uniform(0.065, 0.105)
        radius = radius * rng.choice([1, 1, 1.6]) if symbol == 0 else min(radius, gap * 0.44)
        for pip in PIPS[symbol]:
            x, y = ((np.array(pip) * gap + 0.5) * SIDE * 16 - 8).astype(int)
            cv2.circle(mask, (x, y), int(radius * SIDE * 16), (255,), -1, cv2.LINE_AA, 4)
        return np.rot90(mask, int(rng.integers(2))).copy()
    ways = alphabet()[symbol - len(PIPS)]
    usual = 0.68 + symbol % 5 * 0.045 if symbol >= count() - ENGRAVINGS else 0.5 + symbol % 9 * 0.035
    scale = rng.uniform(0.44, 0.74) if len(ways) > 1 else usual * rng.uniform(0.93, 1.07)
    scales = scale * np.array([rng.uniform(0.92, 1.08), 1])
    matrix = np.column_stack([np.diag(scales), (1 - scales) * (SIDE - 1) / 2 + rng.normal(0, 0.7, 2)])
    mask = cv2.warpAffine(ways[rng.integers(len(ways))], matrix, (SIDE, SIDE))
    if symbol == len(PIPS) + CHARACTERS.index("6") and rng.random() < 0.7:  # Told from a nine by a bar or a dot.
        low = int(SIDE * (0.5 + scale / 2)) + 4
        cv2.line(mask, (24 if rng.random() < 0.7 else 40, low), (40, low), (255,), 3)
    weight = rng.random()
    if weight < 0.25:
        mask = (cv2.dilate if weight < 0.15 else cv2.erode)(mask, np.ones((2, 2), np.uint8))
    return mask
