"""Sorts the places where a card differs from a taught one: a thing that lies on it, a speck, or another symbol."""

from collections.abc import Iterator

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.difference import Difference
from mackenzie_vision.cards.faces import INSIDE, contrast, disc, grown


def covers(found: Difference, face: Picture, symbols: Array, in_view: Array) -> Array:
    """Where something lies on the card: it reaches in over the edge, or is too large or too foreign for a symbol."""
    covered = np.zeros_like(in_view)
    odd = ((found.gap > thresholds.FAINT) & in_view).astype(np.uint8)
    # Along the edge, a sleeve or the table shows in thin strips, which must not join a symbol to the edge.
    odd[~INSIDE] = cv2.morphologyEx(odd, cv2.MORPH_OPEN, disc(9))[~INSIDE]
    for blot in _blots(odd):
        if (found.sharp_gap[blot & INSIDE] > thresholds.FAINT).sum() < thresholds.SPECK:
            continue  # It has no edges, so it is light, and the print shows through it.
        width = 2 * float(cv2.distanceTransform(blot.astype(np.uint8), cv2.DIST_L2, 3).max())
        over_the_edge = (blot & ~grown(INSIDE, thresholds.RIM - 2)).sum() > thresholds.SPECK
        foreign = width > thresholds.NARROWEST_THING and not _is_inked(found.seen[blot], face[symbols])
        if over_the_edge or foreign or width > thresholds.WIDEST_SYMBOL:
            covered |= blot
    return grown(covered, 4)


def has_symbol(found: Difference, face: Picture, shown: Array) -> bool:
    """Whether print differs anywhere. On a dark ground a speck is let pass, as the glint of foil or of a sleeve."""
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)
    on_paper = cv2.medianBlur(grey, 15) > thresholds.PAPER * np.percentile(grey, 99)
    if (found.sharp_gap[shown & on_paper] > thresholds.SAME).sum() > thresholds.SPECK:
        return True
    for blot in _blots(((found.sharp_gap > thresholds.FAINT_PRINT) & shown).astype(np.uint8)):
        width = min(cv2.minAreaRect(cv2.findNonZero(blot.astype(np.uint8)))[1])
        if width > thresholds.NARROWEST_SYMBOL and (found.gap[blot] > thresholds.FAINT).mean() > thresholds.FILLED:
            return True
    return False


def _blots(odd: Array) -> Iterator[Array]:
    """Each group of odd pixels, with what it encloses."""
    joined = cv2.morphologyEx(odd, cv2.MORPH_CLOSE, disc(5))
    for shape in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(shape) > thresholds.SPECK:
            yield cv2.drawContours(np.zeros_like(odd), [shape], 0, (1,), -1) > 0


def _is_inked(pixels: Array, symbols: Array) -> bool:
    """Whether a good share of a blot has the colour of the paper that the card's symbols are drawn on."""
    if not len(symbols):
        return False
    brightness = symbols.sum(axis=1)
    paper = symbols[brightness >= np.percentile(brightness, 85)].mean(axis=0)
    near = np.abs(pixels - paper).max(axis=1) < thresholds.FAINT * contrast(symbols[None])
    return bool(near.mean() > thresholds.INKED)
