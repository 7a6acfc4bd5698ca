"""Follows whatever the finder proposes from frame to frame, for as long as it looks the same."""

from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture, is_within
from mackenzie_vision.crops import cut
from mackenzie_vision.finding import finds_in, propose
from mackenzie_vision.motion import Glance, is_change

_PATCH = 1.15
"""Die edges across the patch that is followed."""
_RIM = 0.24
"""The share of it, on each side, that is not the symbol."""
_MARGIN = 2.0
"""Die edges around a change that the finder needs to see."""
_FADING = 0.7
"""Seconds in which a frame loses most of its say."""
_FAVOUR_SHARP = 4


@dataclass(eq=False)
class Spot:
    """Something that may be a die, and has looked the same `since` then."""

    centre: Array
    size: float
    in_area: bool
    patch: Picture
    start: Array
    """How it looked then, and where it was."""
    since: float
    followed_at: float
    read: bool = False
    """It has been looked at since it came to rest."""
    sure: bool = False
    is_die: bool | None = None
    """None until the pose network has been asked."""
    _sum: Array | None = field(default=None, repr=False)
    _weight: float = 0.0
    _added_at: float = 0.0

    def crop(self, picture: Picture) -> Picture:
        """From all the frames in which it has rested, until it is sure: noise and flicker average out."""
        if self.sure or self._sum is None:
            return cut(picture, self.centre, self.size)
        return cv2.convertScaleAbs(self._sum, alpha=1 / self._weight)

    def add_frame(self, glance: Glance, patch: Picture) -> None:
        """Sharp frames count for far more, which rides out a hunting focus."""
        sharpness = cv2.norm(cv2.Laplacian(patch, cv2.CV_16S), cv2.NORM_L2) / patch.shape[0] + 1
        weight, time = sharpness**_FAVOUR_SHARP, glance.frame.time
        crop = cut(glance.frame.picture, self.centre, self.size) * np.float32(weight)
        kept = float(np.exp((self._added_at - time) / _FADING))
        self._sum = crop if self._sum is None else cv2.scaleAdd(self._sum, kept, crop)
        self._weight, self._added_at = self._weight * kept + weight, time


class Follower:
    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.area: Array | None = None
        self.found_at = -np.inf
        """When something new was last found in the area."""
        self._searched: Glance | None = None
        self._lost: list[Spot] = []

    @property
    def is_waiting(self) -> bool:
        return not all(spot.read for spot in self.spots)

    def is_in_area(self, centre: Array) -> bool:
        return is_within(self.area, centre)

    def start_again(self, glance: Glance, die_size: float) -> None:
        self.spots = []
        self._search(glance, [], die_size)

    def update(self, glance: Glance, earlier: list[Glance], die_size: float, unsure_too: bool) -> list[Spot]:
        """Looks only where the picture has changed, and at what is still to be read.

        Returns the spots that are lost: turned, moved on, or hidden.
        """
        searched = self._searched or glance
        changed = glance.changes_since(searched)
        waiting = [spot for spot in self.spots if not spot.read or (unsure_too and not spot.sure)]
        if not (waiting or self._lost or is_change(changed)):
            return []
        stirred = [spot for spot in self.spots if changed[glance.around(spot.centre, spot.size)].any()]
        lost = self._follow(glance, stirred + waiting)
        self._lost += lost
        for spot in self._lost:
            changed[glance.around(spot.centre, spot.size)] = 255
        if is_change(changed) and glance.frame.time - searched.frame.time >= thresholds.SEARCH_GAP:
            self._search(glance, earlier, die_size, changed)
        return lost

    def update_all(self, glance: Glance, earlier: list[Glance], die_size: float) -> None:
        self._follow(glance, self.spots)
        self._search(glance, earlier, die_size)

    def _follow(self, glance: Glance, spots: list[Spot]) -> list[Spot]:
        lost = [spot for spot in dict.fromkeys(spots) if not _keep_up(spot, glance)]
        self.spots = [spot for spot in self.spots if spot not in lost]
        return lost

    def _search(self, glance: Glance, earlier: list[Glance], die_size: float, changed: Array | None = None) -> None:
        """Takes up what is new: where the small copy has `changed`, or anywhere."""
        self._searched = glance
        self._lost = []
        time = glance.frame.time
        scale, corner, region = _medium_scale(glance), np.zeros(2), glance.medium
        if changed is not None:
            box = np.array(cv2.boundingRect(changed)).reshape(2, 2) * scale / glance.scale
            corner = np.maximum(box[0] - _MARGIN * die_size * scale, 0).astype(int)
            right, bottom = (box.sum(axis=0) + _MARGIN * die_size * scale).astype(int)
            region = region[corner[1] : bottom, corner[0] : right]
        for at, size in propose(region, die_size * scale):
            centre = (at + corner + 0.5) / scale - 0.5
            if changed is not None and not changed[glance.around(centre, _MARGIN * die_size)].any():
                continue
            if all(abs(complex(*(centre - spot.centre))) > thresholds.SAME_PLACE * spot.size for spot in self.spots):
                patch = _softened(_patch(glance, centre, max(round(_PATCH * size), 4)))
                spot = Spot(centre, size / scale, self.is_in_area(centre), patch, centre, time, time)
                # The finder does not run on every frame, so a die may have rested for some before it is found.
                for before in takewhile(partial(_find_again, spot), earlier):
                    spot.since = before.frame.time
                self.spots.append(spot)
                self.found_at = time if spot.in_area else self.found_at


def dice_among(spots: list[Spot], glance: Glance) -> list[Spot]:
    """The pose network is asked once about each."""
    if not spots:
        return []
    unasked = [spot for spot in spots if spot.is_die is None]
    crops = [(spot.crop(glance.frame.picture), spot.centre, spot.size) for spot in unasked]
    for spot, find in zip(unasked, finds_in(crops, quickly=True), strict=True):
        spot.is_die = find.pose.likely_solid
    return [spot for spot in spots if spot.is_die]


def _medium_scale(glance: Glance) -> float:
    return float(glance.medium.shape[1] / glance.frame.picture.shape[1])


def _patch(glance: Glance, centre: Array, side: int) -> Picture:
    x, y = ((centre + 0.5) * _medium_scale(glance) - 0.5).tolist()
    return cv2.getRectSubPix(glance.medium, (side, side), (x, y))


def _softened(patch: Picture) -> Picture:
    """So that neither noise nor focus makes it another."""
    return cv2.GaussianBlur(patch, (3, 3), 0)


def _find_again(spot: Spot, glance: Glance) -> tuple[Array, Picture] | None:
    """Its centre in that frame, and how it looks there."""
    scale, side = _medium_scale(glance), len(spot.patch)
    reach = round(thresholds.DRIFT * spot.size * scale)
    near = _patch(glance, spot.centre, side + 2 * reach)
    likeness = cv2.matchTemplate(_softened(near), spot.patch, cv2.TM_CCOEFF_NORMED)
    _, best, _, (column, row) = cv2.minMaxLoc(likeness)
    if best < thresholds.SAME_LOOK:
        return None
    patch, rim = near[row : row + side, column : column + side], round(side * _RIM)
    symbols = (np.ascontiguousarray(each[rim:-rim, rim:-rim]) for each in (_softened(patch), spot.patch))
    if cv2.matchTemplate(next(symbols), next(symbols), cv2.TM_CCOEFF_NORMED)[0, 0] < thresholds.SAME_SYMBOL:
        return None
    step = np.array([_peak(likeness[row], column), _peak(likeness[:, column], row)]) - reach
    return spot.centre + step / scale, patch


def _keep_up(spot: Spot, glance: Glance) -> bool:
    if spot.followed_at == glance.frame.time:
        return True
    spot.followed_at = glance.frame.time
    found = _find_again(spot, glance)
    if found is None:
        return False
    spot.centre, patch = found
    if not spot.sure:
        spot.add_frame(glance, patch)
    return spot.read or abs(complex(*(spot.centre - spot.start))) <= thresholds.DRIFT * spot.size


def _peak(values: Array, best: int) -> float:
    """Between the pixels, by a parabola."""
    if best in (0, len(values) - 1):
        return best
    before, top, after = values[best - 1 : best + 2].tolist()
    return float(best + (before - after) / (2 * (before - 2 * top + after) - 1e-9))
