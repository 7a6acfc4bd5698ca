"""Finds taught cards by their print, where their outline does not show: cut off, covered, or on a busy table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import CORNERS, HEIGHT, WIDTH
from mackenzie_vision.cards.outlines import is_plausible
from mackenzie_vision.crops import shrink

_FACE_SCALE, _WORKING_PIXELS = 0.6, 600_000
"""SIFT doubles what it is given, so small pictures are enough, and much quicker."""
_PER_FACE, _PER_TILE, _MOST_PLACES = 120, 800, 14
"""A tile keeps its strongest features, and on a printed mat most of those are the mat's."""
_TILE, _TILE_MARGIN = 400, 16
_ROOM = 60
"""Pixels around the strong edges, for the faint print that goes with them."""


@dataclass(frozen=True)
class Features:
    places: Array
    """Complex numbers, x + iy."""
    orientations: Array
    """Complex numbers too: a feature's size and angle."""
    descriptors: Array

    @classmethod
    def of_face(cls, face: Picture) -> "Features":
        return _features(_grey(face, _FACE_SCALE), _PER_FACE).moved(0, 1 / _FACE_SCALE)

    @classmethod
    def joined(cls, parts: Sequence["Features"]) -> "Features":
        return cls(
            np.concatenate([part.places for part in parts]),
            np.concatenate([part.orientations for part in parts]),
            np.concatenate([part.descriptors for part in parts]),
        )

    def moved(self, shift: complex, scale: float) -> "Features":
        return Features((self.places + shift) * scale, self.orientations * scale, self.descriptors)

    def mirrored(self) -> "Features":
        """The features of the mirror image, with y turned into -y. That only reorders each descriptor."""
        cells = self.descriptors.reshape(-1, 4, 4, 8)[:, ::-1, :, -np.arange(8)]
        return Features(self.places.conj(), self.orientations.conj(), cells.reshape(-1, 128))


def _grey(picture: Picture, scale: float) -> Array:
    grey = cv2.cvtColor(shrink(picture, scale), cv2.COLOR_BGR2GRAY)
    return cv2.convertScaleAbs(grey, alpha=240 / max(np.percentile(grey[::4, ::4], 99.5), 50))


def _tiled_features(grey: Array, near: Array) -> Features:
    """The features of the tiles that hold any of the points `near`. On a whole picture, SIFT takes over 100 MB."""
    size = np.array(grey.shape[::-1])
    tile = size / np.ceil(size / _TILE)
    # The features of a close card are larger than a tile's margin, so the whole is searched too, in small.
    scale = _TILE / size.max()
    parts = [_features(shrink(grey, scale), _PER_TILE).moved(0, 1 / scale)] if size.max() > _TILE else []
    for place in np.unique(near // tile, axis=0):
        left, top = np.maximum(place * tile - _TILE_MARGIN, 0).astype(int)
        right, bottom = ((place + 1) * tile + _TILE_MARGIN).astype(int)
        parts.append(_features(grey[top:bottom, left:right], _PER_TILE).moved(complex(left, top), 1))
    return Features.joined(parts)


def _features(grey: Array, most: int) -> Features:
    finder = cv2.SIFT.create(most, contrastThreshold=thresholds.FEATURE_CONTRAST)
    points, found = finder.detectAndCompute(grey, None)
    counts = np.zeros((0, 128), np.float32) if found is None else found
    return Features(
        np.array([complex(*point.pt) for point in points], complex),
        np.array([point.size * np.exp(1j * np.radians(point.angle)) for point in points], complex),
        # Roots of shares are unit vectors, and compare better than the counts.
        np.sqrt(counts / (counts.sum(axis=1, keepdims=True) + 1)),
    )


@dataclass(frozen=True)
class CardProposal:
    corners: Array
    votes: Array
    """For each feature that points here, the number of the card that it is from."""


class FeatureIndex:
    """All cards share one frame, so a match with any look-alike votes for the same place."""

    def __init__(self, cards: Sequence[Features]) -> None:
        self._owners = np.repeat(np.arange(len(cards)), [len(card.places) for card in cards])
        self._known = Features.joined(cards)

    def places(self, picture: Picture, near: Array, explained: list[Array]) -> list[CardProposal]:
        """Where cards may lie around the points `near` and outside the `explained` ones, the likeliest first."""
        start, stop = np.maximum(near.min(axis=0) - _ROOM, 0).astype(int), near.max(axis=0).astype(int) + _ROOM
        part = picture[start[1] : stop[1], start[0] : stop[0]]
        scale = min(1.0, np.sqrt(_WORKING_PIXELS / part[..., 0].size))
        grey = _grey(part, scale)
        for corners in explained:
            cv2.fillConvexPoly(grey, ((corners - start) * scale).astype(np.int32), (128,))
        seen = _tiled_features(grey, (near - start) * scale).moved(0, 1 / scale)
        if not len(seen.places) or not len(self._owners):
            return []
        places = [
            CardProposal(place.corners * flip + start, place.votes)
            for flip, features in (((1, 1), seen), ((1, -1), seen.mirrored()))
            for place in self._by_votes(features, 2.5 / scale)
        ]
        return sorted(places, key=lambda place: -len(place.votes))[:_MOST_PLACES]

    def _nearest(self, descriptors: Array) -> tuple[Array, Array]:
        """Pairs of a seen and a known feature, by their numbers. In batches, to keep the memory small."""
        batches = np.array_split(descriptors, len(descriptors) // 128 + 1)
        nearest = np.concatenate([(batch @ self._known.descriptors.T).argmax(axis=1) for batch in batches])
        alike = (descriptors * self._known.descriptors[nearest]).sum(axis=1) > thresholds.FEATURE_LIKENESS
        return np.flatnonzero(alike), nearest[alike]

    def _by_votes(self, seen: Features, slack: float) -> Iterator[CardProposal]:
        mine, theirs = self._nearest(seen.descriptors)
        at, known = seen.places[mine], self._known.places[theirs]
        similarity = (seen.orientations[mine] / self._known.orientations[theirs]).astype(np.complex64)
        middle = (at + similarity * (complex(WIDTH, HEIGHT) / 2 - known)).astype(np.complex64)
        agree = np.abs(middle[:, None] - middle) < thresholds.VOTE_SPREAD * WIDTH * np.abs(similarity)
        agree &= np.abs(similarity[:, None] - similarity) < 1.5 * thresholds.VOTE_SPREAD * np.abs(similarity)
        support = agree.sum(axis=0)
        for _ in range(2 * _MOST_PLACES):
            if support.max(initial=0) < thresholds.FEWEST_VOTES:
                return
            voters = np.flatnonzero(agree[:, support.argmax()])
            support -= agree[voters].sum(axis=0)
            agree[voters] = False
            corners = _fitted(_points(known[voters]), _points(at[voters]), slack)
            if corners is not None:
                yield CardProposal(corners, self._owners[theirs[voters]])


def _points(places: Array) -> Array:
    return np.column_stack([places.real, places.imag]).astype(np.float32)


def _fitted(known: Array, seen: Array, slack: float) -> Array | None:
    """The corners by the freest mapping that there are enough points for."""
    count = len(np.unique(known.round(), axis=0))
    matrix, agreeing = cv2.estimateAffinePartial2D(known, seen, ransacReprojThreshold=2 * slack)
    if matrix is None or len(np.unique(known[agreeing.ravel() > 0].round(), axis=0)) < thresholds.FEWEST_VOTES:
        return None
    fits = [np.vstack([matrix, (0, 0, 1)])]
    if count >= 2 * thresholds.FEWEST_VOTES:
        matrix, _ = cv2.estimateAffine2D(known, seen, ransacReprojThreshold=1.5 * slack)
        fits += [] if matrix is None else [np.vstack([matrix, (0, 0, 1)])]
    if count >= 5 * thresholds.FEWEST_VOTES:
        fits.append(cv2.findHomography(known, seen, cv2.RANSAC, slack, maxIters=300)[0])
    outlines = (cv2.perspectiveTransform(CORNERS[None], fit)[0].astype(float) for fit in fits[::-1] if fit is not None)
    return next(filter(is_plausible, outlines), None)
