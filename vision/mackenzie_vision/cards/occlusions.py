"""Classifies the blobs where a card differs from a taught one: an occlusion, a speck, or another symbol."""

from collections.abc import Iterator

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.difference import Difference
from mackenzie_vision.cards.faces import INSIDE, disc, grown, paper, shrunk
from mackenzie_vision.cards.symbols import is_paper_of

_EDGE = grown(INSIDE, thresholds.RIM - 2) & ~grown(INSIDE, 2)


def occluded(found: Difference, face: Picture, symbols: Array, in_view: Array) -> Array:
    """A mask of what lies on the card: it reaches in over the edge, or is too large or too foreign for a symbol."""
    covered = np.zeros_like(in_view)
    odd = ((found.gap > thresholds.FAINT) & in_view).astype(np.uint8)
    # Along the edge, a sleeve or the table shows in thin strips, which must not join a symbol to the edge.
    odd[~INSIDE] = cv2.morphologyEx(odd, cv2.MORPH_OPEN, disc(11))[~INSIDE]
    for blob in _blobs(odd):
        if (found.sharp_gap[blob & INSIDE] > thresholds.FAINT).sum() < thresholds.SPECK:
            continue  # It has no edges, so it is light, and the print shows through it.
        if (found.gap[blob & _EDGE] > 2 * thresholds.FAINT).sum() > thresholds.SPECK or _is_occluder(
            found, blob, face, symbols
        ):
            covered |= blob
    return grown(covered, thresholds.COVER_MARGIN)


def _is_occluder(found: Difference, blob: Array, face: Picture, symbols: Array) -> bool:
    width = _width(blob)
    if width > thresholds.WIDEST_SYMBOL:
        return True
    if (blob & found.washed_out).any() and not _is_edged(found, blob):
        return True  # Glare.
    if found.detail_left(blob & INSIDE) < thresholds.DETAIL_LEFT:
        return False  # A symbol is missing. A thing in its place would have edges of its own.
    if width < thresholds.NARROWEST_OCCLUDER:
        return False
    larger = blob.sum() > thresholds.LARGER * _width(symbols) ** 2
    return bool(larger or is_paper_of(face[symbols], found.seen[blob]).mean() < thresholds.INKED)


def has_symbol(found: Difference, face: Picture, shown: Array) -> bool:
    """Whether there is print that the taught card lacks: a solid patch with an edge all round, or ink on its paper.

    The glints of foil and of a sleeve are neither.
    """
    darker = found.seen.sum(axis=2) < face.sum(axis=2)
    if (found.sharp_gap[shown & paper(face) & darker] > thresholds.SAME).sum() > thresholds.SPECK:
        return True
    # A bold symbol shows by its edges alone. A faint one is a patch, like uneven light, but has an edge all round.
    bold = _blobs(((found.sharp_gap > thresholds.FAINT) & shown).astype(np.uint8))
    if any(_width(blob) > thresholds.NARROWEST_SYMBOL for blob in bold):
        return True
    patches = _blobs((((found.gap > thresholds.FAINT) | found.edges) & shown).astype(np.uint8))
    return any(_width(blob) > thresholds.NARROWEST_PATCH and _is_edged(found, blob) for blob in patches)


def _width(blob: Array) -> float:
    """The diameter of the largest disc that fits into the blob."""
    return 2 * float(cv2.distanceTransform(blob.astype(np.uint8), cv2.DIST_L2, 3).max())


def _is_edged(found: Difference, blob: Array) -> bool:
    rim = blob & ~shrunk(blob & INSIDE, 1)
    solid = blob.sum() > thresholds.SOLID * cv2.contourArea(cv2.convexHull(cv2.findNonZero(blob.astype(np.uint8))))
    return bool(solid and grown(found.edges, 3)[rim].mean() > thresholds.EDGED)


def _blobs(odd: Array) -> Iterator[Array]:
    """A mask for each group of `odd` pixels, with what it encloses."""
    joined = cv2.morphologyEx(odd, cv2.MORPH_CLOSE, disc(5))
    for shape in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(shape) > thresholds.SPECK:
            yield cv2.drawContours(np.zeros_like(odd), [shape], 0, (1,), -1) > 0
