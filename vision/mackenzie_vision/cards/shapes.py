"""Which of a picture's four-sided things are whole cards, and not dice, trays, mats, or boxes printed on a card."""

import math
from functools import partial

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import HEIGHT, WIDTH, straightened, to_face
from mackenzie_vision.cards.outlines import Edges, area, overlap, picture_corners, side_lengths, sides


def card_outlines(
    picture: Picture,
    edges: Edges,
    quads: list[Array] | None = None,
    before: Edges | None = None,
) -> list[Array]:
    """The outlines of cards among `quads`, or else among all that the edges show. The largest come first.

    Lines that were there `before` belong to the table.
    """
    likely = [each for each in (edges.quads if quads is None else quads) if _looks_like_card(picture, edges, each)]
    cards: list[Array] = []
    for corners in likely:
        if any(overlap(corners, card) > thresholds.OVERLAP for card in cards):
            continue
        if any(_holds(picture, edges, corners, inner) for inner in likely) or _is_heap(edges, corners):
            continue
        # In a row, the neighbours' edges look like a frame.
        is_box = not any(_are_neighbours(corners, other) for other in likely) and is_framed(edges, corners)
        if not is_box or (before and is_framed(before, corners)):
            cards.append(_best_seen(edges, corners, likely))
    return cards


def _best_seen(edges: Edges, corners: Array, others: list[Array]) -> Array:
    """A die at a card's edge can draw one side outwards. The true outline is a little smaller, and all edge."""
    alike = [each for each in others if is_all_of(each, corners) and area(each) <= area(corners)]
    best = max(alike, key=partial(weakest_side, edges), default=corners)
    return best if weakest_side(edges, corners) < thresholds.SIDE_SEEN < weakest_side(edges, best) else corners


def weakest_side(edges: Edges, corners: Array) -> float:
    """The share along which an edge runs, of the side that has least."""
    return float(min(edges.along(start, end).mean() for start, end in sides(corners)))


def _looks_like_card(picture: Picture, edges: Edges, corners: Array) -> bool:
    if not _has_card_shape(corners) or sum(not edges.is_line(start, end, 2) for start, end in sides(corners)) > 1:
        return False
    if edges.print_share(corners, []) < thresholds.LEAST_PRINT or not _has_sharp_corners(edges, corners):
        return False
    # A tray with dice in it is much like an ace, but larger or darker.
    face = straightened(picture, corners)
    if not is_plain(face):
        return True
    pale = np.median(face.min(axis=2)) > thresholds.PALE * np.percentile(picture[::8, ::8].max(axis=2), 99)
    return _share_of(picture, corners) < (thresholds.LARGE if pale else thresholds.LARGE / 4)


def _has_card_shape(corners: Array) -> bool:
    top, right, bottom, left = side_lengths(corners)
    least, most = thresholds.CARD_SHAPE
    taper = max(top / bottom, bottom / top) * max(left / right, right / left)
    return bool(least < (left + right) / (top + bottom) < most and taper < thresholds.TAPER)


def is_box_on(inner: Array, outer: Array) -> bool:
    """Whether `inner` runs across the card `outer` but leaves much of it out, as a text box or a picture does."""
    start, stop, parallel = _within(inner, outer)
    spans, centred = stop - start > thresholds.BOX_SPAN, np.abs(start + stop - 1) < thresholds.SKEW
    return parallel and bool((spans & centred).any()) and area(inner) < thresholds.MOST_OF_A_CARD * area(outer)


def is_all_of(inner: Array, outer: Array) -> bool:
    """Whether the two are one card, with or without its border."""
    return (
        overlap(inner, outer) > thresholds.WHOLE_CARD
        and thresholds.MOST_OF_A_CARD < area(inner) / area(outer) < 1 / thresholds.WHOLE_CARD
    )


def _within(inner: Array, outer: Array) -> tuple[Array, Array, bool]:
    """The first and last corner of `inner` in shares of `outer`, and whether it lies inside and parallel."""
    points = cv2.perspectiveTransform(inner[None].astype(float), to_face(outer))[0] / (WIDTH, HEIGHT)
    steps = np.abs(np.roll(points, 1, axis=0) - points)
    skew = (steps.min(axis=1) / steps.max(axis=1)).min()  # One side is enough, since a box is often fitted badly.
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


def is_plain(face: Picture) -> bool:
    small = np.log(cv2.resize(face[12:-12, 12:-12], (34, 50), interpolation=cv2.INTER_AREA) + np.float32(20))
    away = small - np.median(small, axis=(0, 1))
    # Light changes brightness far more than it changes colour.
    tint = np.ptp(away, axis=2) + np.abs(away.mean(axis=2)) / 3
    return bool((tint < thresholds.PLAIN_TINT).mean() > thresholds.PLAIN_SHARE)


def _has_sharp_corners(edges: Edges, corners: Array) -> bool:
    """Whether the corners are sharper than a die's. One of them may be covered."""
    gaps = np.sort(edges.corner_gaps(corners))
    return bool(gaps[-2] < thresholds.CORNER_GAP * side_lengths(corners).min() + 1 / edges.scale)


def _is_heap(edges: Edges, corners: Array) -> bool:
    """Whether seams part it into squares, as they do dice that are pushed together."""
    short, long = side_lengths(corners)[:2]
    unfold = np.linalg.pinv(to_face(corners))
    for columns in range(1, 5):
        for rows in {math.floor(columns * long / short), math.ceil(columns * long / short)} - {0, 1}:
            seams = [((x, 0), (x, HEIGHT)) for x in np.arange(1, columns) * WIDTH / columns]
            seams += [((0, y), (WIDTH, y)) for y in np.arange(1, rows) * HEIGHT / rows]
            lines = cv2.perspectiveTransform(np.array(seams, float), unfold)
            square = abs(columns * long / short / rows - 1) < thresholds.SQUARE
            if square and all(_has_seam(edges, start, end, short / columns) for start, end in lines):
                return True
    return False


def _has_seam(edges: Edges, start: Array, end: Array, die_size: float) -> bool:
    """The dice's sides and shadows widen the outline, so a seam may be a little off its place."""
    across = np.array([end[1] - start[1], start[0] - end[0]]) / np.linalg.norm(end - start)
    shifts = np.linspace(-1, 1, 7)[:, None] * thresholds.SQUARE * die_size * across
    if edges.along(start, end, round(thresholds.SQUARE * die_size * edges.scale) + 2).mean() < thresholds.LINE_SEEN:
        return False
    step = (end - start) / 60
    return any(
        edges.is_line(start + shift, end + shift, 2)
        # A line in a card's print stops at its border.
        and any(
            edges.along(at + shift + way, at + shift + 3 * way, 3).all() for at, way in ((start, step), (end, -step))
        )
        for shift in shifts
    )


def _are_neighbours(one: Array, other: Array) -> bool:
    same_size = np.abs(np.sort(side_lengths(one)) / np.sort(side_lengths(other)) - 1).max() < thresholds.SAME_SIZE
    return bool(same_size) and overlap(one, other) < thresholds.OVERLAP


def is_framed(edges: Edges, corners: Array) -> bool:
    """Whether lines run close along two sides and on past them: those of a card whose outline does not show."""
    lines = sides(corners)
    for (first, second), (third, fourth) in (lines[0], lines[2]), (lines[1], lines[3]):
        for flanks in ((first, second), (fourth, third)), ((second, first), (third, fourth)):
            if _runs_past(edges, *flanks) and _runs_past(edges, *flanks[::-1]) and _is_crossed(edges, *flanks):
                return True
    return False


def _runs_past(edges: Edges, side: tuple[Array, Array], opposite: tuple[Array, Array]) -> bool:
    start, end = side
    for offset in np.linspace(0, thresholds.BORDER, 12):
        first, last = start + offset * (start - opposite[0]), end + offset * (end - opposite[1])
        if edges.is_line(last, last + (last - first) / 2, 2) and edges.is_line(first, last, 2):
            return True
    return False


def _is_crossed(edges: Edges, side: tuple[Array, Array], opposite: tuple[Array, Array]) -> bool:
    """Whether print runs across between the two sides, before or beyond them, as the grain of wood does not."""

    def across(share: float) -> tuple[Array, Array]:
        return side[0] + share * (side[1] - side[0]), opposite[0] + share * (opposite[1] - opposite[0])

    beyond = (edges.along(*across(share), reach=3).mean() > thresholds.LINE_SEEN for share in np.linspace(1.1, 1.9, 20))
    before = (edges.is_line(*across(share), reach=1) for share in np.linspace(-0.06, -2 * thresholds.BORDER, 12))
    return any(beyond) or any(before)
