"""Which of a picture's four-sided things are whole cards, and not dice, trays, mats, or boxes printed on a card."""

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import HEIGHT, WIDTH, straightened, to_face
from mackenzie_vision.cards.outlines import Edges, area, overlap, picture_corners, side_lengths, sides


def card_outlines(picture: Picture, edges: Edges, quads: list[Array] | None = None) -> list[Array]:
    """Those among `quads`, or else among all that the edges show. The largest come first."""
    likely = [corners for corners in (edges.quads if quads is None else quads) if _looks_like_card(picture, edges, corners)]
    cards: list[Array] = []
    for corners in likely:
        if any(overlap(corners, card) > thresholds.OVERLAP for card in cards):
            continue
        if not any(_holds(picture, edges, corners, inner) for inner in likely) and not _is_framed(edges, corners):
            cards.append(corners)
    return cards


def _looks_like_card(picture: Picture, edges: Edges, corners: Array) -> bool:
    lengths = side_lengths(corners)
    least, most = thresholds.CARD_SHAPE
    if not least < (lengths[1] + lengths[3]) / (lengths[0] + lengths[2]) < most:
        return False
    if edges.print_share(corners, []) < thresholds.LEAST_PRINT or not _has_sharp_corners(edges, corners):
        return False
    # A tray with dice in it is much like an ace, but larger or darker.
    face = straightened(picture, corners)
    if not _is_plain(face):
        return True
    pale = np.median(face.min(axis=2)) > thresholds.PALE * np.percentile(picture[::8, ::8].max(axis=2), 99)
    return _share_of(picture, corners) < (thresholds.LARGE if pale else thresholds.LARGE / 4)


def is_box_on(inner: Array, outer: Array) -> bool:
    """Whether `inner` runs across the card `outer` but leaves much of it out, as a text box or a picture does."""
    start, stop, parallel = _within(inner, outer)
    spans, centred = stop - start > thresholds.BOX_SPAN, np.abs(start + stop - 1) < thresholds.OFF_CENTRE
    return parallel and bool((spans & centred).any()) and area(inner) < thresholds.MOST_OF_A_CARD * area(outer)


def is_all_of(inner: Array, outer: Array) -> bool:
    """Whether the two are one card, with or without its border."""
    return overlap(inner, outer) > thresholds.WHOLE_CARD and thresholds.MOST_OF_A_CARD < area(inner) / area(outer) < 1 / thresholds.WHOLE_CARD


def _within(inner: Array, outer: Array) -> tuple[Array, Array, bool]:
    """The first and last corner of `inner` in shares of `outer`, and whether it lies inside and parallel."""
    points = cv2.perspectiveTransform(inner[None].astype(float), to_face(outer))[0] / (WIDTH, HEIGHT)
    skew = np.abs(np.roll(points, 1, axis=0) - points).min(axis=1).mean()
    inside = np.abs(points - 0.5).max() < 0.5 + thresholds.SAME_PLACE
    return points.min(axis=0), points.max(axis=0), bool(inside and skew < thresholds.SKEW)


def _holds(picture: Picture, edges: Edges, outer: Array, inner: Array) -> bool:
    """Whether `outer` is a tray or a mat with the card `inner` on it."""
    if area(inner) > thresholds.WHOLE_CARD * area(outer) or overlap(inner, outer) < thresholds.WHOLE_CARD:
        return False
    start, stop, parallel = _within(inner, outer)
    if not parallel:
        return True
    if (stop - start > thresholds.BOX_SPAN).any():
        return False
    return _share_of(picture, outer) > thresholds.LARGE or edges.print_share(outer, [inner]) < thresholds.LEAST_PRINT


def _share_of(picture: Picture, corners: Array) -> float:
    return area(corners) / area(picture_corners(picture))


def _is_plain(face: Picture) -> bool:
    small = np.log(cv2.resize(face[12:-12, 12:-12], (34, 50), interpolation=cv2.INTER_AREA) + np.float32(20))
    away = small - np.median(small, axis=(0, 1))
    # Light changes brightness far more than it changes colour.
    tint = np.ptp(away, axis=2) + np.abs(away.mean(axis=2)) / 3
    return bool((tint < thresholds.PLAIN_TINT).mean() > thresholds.PLAIN_SHARE)


def _has_sharp_corners(edges: Edges, corners: Array) -> bool:
    """A die's are round. One corner may be covered."""
    gaps = np.sort(edges.corner_gaps(corners))
    return bool(gaps[-2] < thresholds.CORNER_GAP * side_lengths(corners).min() + 1 / edges.scale)


def _is_framed(edges: Edges, corners: Array) -> bool:
    """Whether lines run close along two opposite sides and on past them: those of a card whose outline does not show."""
    lines = sides(corners)
    for (first, second), (third, fourth) in (lines[0], lines[2]), (lines[1], lines[3]):
        for flanks in ((first, second), (fourth, third)), ((second, first), (third, fourth)):
            if _runs_past(edges, *flanks) and _runs_past(edges, *flanks[::-1]):
                return True
    return False


def _runs_past(edges: Edges, side: tuple[Array, Array], opposite: tuple[Array, Array]) -> bool:
    start, end = side
    for offset in np.linspace(0.02, thresholds.BORDER, 8):
        first, last = start + offset * (start - opposite[0]), end + offset * (end - opposite[1])
        if edges.along((first + last) / 2, last + (last - first) / 3).all():
            return True
    return False
