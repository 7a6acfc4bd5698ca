"""Where a face has symbols, as against artwork, frames and fine print, and where cards of its kind have theirs."""

from collections.abc import Iterator

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import HEIGHT, INSIDE, WIDTH, contrast, disc, grown, paper, shrunk

_RELIEF_SIZE = WIDTH // 3, HEIGHT // 3


def symbols_of(face: Picture) -> Array:
    """The patches whose edges stand out from the rest of the card."""
    level = contrast(face)
    steps = _steps(cv2.medianBlur(cv2.GaussianBlur(face, (0, 0), 0.8), 5))
    limit = np.clip(thresholds.STANDS_OUT * np.median(steps), *np.multiply(thresholds.SYMBOL_EDGE, level))
    # A bare digit is too thin for a patch. Unlike fine print, it stays dark when it is blurred.
    bold = (_steps(cv2.GaussianBlur(face, (0, 0), 1.1)) > thresholds.BOLD_EDGE * level) & paper(face)
    patches = _solid(steps > limit, thresholds.NARROWEST_SYMBOL - 2)
    return np.asarray(_without_artwork(patches, face) | _solid(bold, thresholds.NARROWEST_SYMBOL // 2))


def _without_artwork(patches: Array, face: Picture) -> Array:
    """Leaves out the small patches that are details of the picture, or a hologram: they lack the symbols' paper."""
    large = shrunk(patches, thresholds.LARGE_SYMBOL // 2)
    if not large.any():
        return large
    pale = is_paper_of(face[grown(large, 8)], face)
    seeds = shrunk(patches, thresholds.NARROWEST_PATCH // 2) | (pale & patches)
    _, labels = cv2.connectedComponents(patches.astype(np.uint8))
    return np.asarray(np.isin(labels, labels[seeds]))


def is_paper_of(symbols: Array, pixels: Array) -> Array:
    """Which `pixels` have the colour of the paper that the pixels of `symbols` are drawn on."""
    brightness = symbols.sum(axis=1)
    colour = symbols[brightness >= np.percentile(brightness, 85)].mean(axis=0)
    return np.asarray(np.abs(pixels - colour).max(axis=-1) < thresholds.FAINT * contrast(symbols[None]))


def symbol_cores(symbols: Array) -> Array:
    """The parts that tell one symbol from another: without their margin, and large ones without their rim."""
    rims = grown(shrunk(symbols, thresholds.LARGE_SYMBOL // 2), thresholds.LARGE_SYMBOL // 2) & ~shrunk(symbols, 7)
    return np.asarray(shrunk(symbols, 3) & ~rims)


def _steps(face: Picture) -> Array:
    return np.asarray(cv2.morphologyEx(face, cv2.MORPH_GRADIENT, disc(5)).max(axis=2))


def _solid(edges: Array, width: int) -> Array:
    """What the edges enclose, where that is at least `width` across."""
    marks = _without_lines(edges.astype(np.uint8)) * INSIDE
    marks = cv2.morphologyEx(marks, cv2.MORPH_CLOSE, disc(3))
    filled = np.zeros_like(marks)
    cv2.drawContours(filled, cv2.findContours(marks, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
    cores = cv2.morphologyEx(filled, cv2.MORPH_OPEN, disc(width))
    return np.asarray(grown(cores, 5) & (filled > 0))


def _without_lines(marks: Array) -> Array:
    """The marks without the long, thin lines of frames."""
    length = thresholds.SHORTEST_LINE
    lines = [cv2.morphologyEx(marks, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) for shape in ((1, length), (length, 1))]
    return np.asarray(marks * ~grown(cv2.bitwise_or(lines[0], lines[1]), 1))


def hides_one(hidden: Array, symbols: Array) -> bool:
    """Whether most of a lone symbol is hidden, or a whole one in a row."""
    both = hidden & symbols
    if both.sum() < thresholds.NARROWEST_SYMBOL**2:
        return False
    _, labels, sizes, _ = cv2.connectedComponentsWithStats(symbols.astype(np.uint8))
    parts = np.bincount(labels[both], minlength=len(sizes))
    lone = parts > np.maximum(thresholds.MOSTLY * sizes[:, cv2.CC_STAT_AREA], thresholds.NARROWEST_SYMBOL**2)
    return bool(lone.any() or shrunk(both, thresholds.LARGE_SYMBOL // 2 - 1).any())


def relief(face: Picture) -> Array:
    """A small picture of the print without its ground."""
    grey = cv2.resize(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), _RELIEF_SIZE, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.7) - cv2.blur(grey, (9, 9)))


def ways_up(face: Array) -> Iterator[Array]:
    """A card may have been taught upside down, or through a camera that mirrors."""
    yield from (face, face[::-1, ::-1], face[:, ::-1], face[::-1])


def same_layout(symbols: Array, mine: Array, theirs: Array) -> int | None:
    """Which of the `ways_up` of the relief `theirs` has symbols like those of `mine` in the same places, if any."""
    where = cv2.resize(symbols.astype(np.uint8), _RELIEF_SIZE, interpolation=cv2.INTER_NEAREST) > 0
    ways = np.array([way[where] for way in ways_up(theirs)])
    alike = ways @ mine[where] / (np.linalg.norm(ways, axis=1) * np.linalg.norm(mine[where]) + 1e-6)
    return int(alike.argmax()) if alike.max() > thresholds.SAME_LAYOUT else None
