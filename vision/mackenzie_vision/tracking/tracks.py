"""Follows whatever the finder proposes from frame to frame, for as long as it looks the same."""

import math
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture, is_within
from mackenzie_vision.crops import cut
from mackenzie_vision.dice.detection import detect_at, detect_in_crops, distinct, propose
from mackenzie_vision.tracking.motion import ScaledFrame, is_change

_PATCH = 1.15
"""Die edges across the patch that is followed."""
_RIM = 0.24
"""The share of it, on each side, that is not the symbol."""
_MARGIN = 2.0
"""Die edges around a change that the finder needs to see."""
_FADING = 0.7
"""The seconds in which a frame loses most of its weight in a track's mean picture."""
_FAVOUR_SHARP = 4
_NEAR_A_CHANGE = np.ones((9, 9), np.uint8)
"""In the small copy, where a die is about ten pixels wide."""


@dataclass(eq=False)
class Track:
    """Something that may be a die, followed from frame to frame. It has looked the same since the time `since`."""

    centre: Array
    size: float
    in_area: bool
    patch: Picture
    start: Array
    """Its centre when it was found. `patch` is how it looked then."""
    since: float
    followed_at: float
    read: bool = False
    """It has been read since it came to rest."""
    sure: bool = False
    is_die: bool | None = None
    """None until the pose network has been asked."""
    is_print: bool | None = None
    """None until that has been judged, which happens only outside the rolling area."""
    _sum: Array | None = field(default=None, repr=False)
    _weight: float = 0.0
    _added_at: float = 0.0

    def crop(self, picture: Picture) -> Picture:
        """The die's standard crop. Until it is sure, that is a mean over frames, to even out noise and flicker."""
        if self.sure or self._sum is None:
            return cut(picture, self.centre, self.size)
        return cv2.convertScaleAbs(self._sum, alpha=1 / self._weight)

    def add_frame(self, scaled: ScaledFrame, patch: Picture) -> None:
        """Adds the frame to the mean picture. Sharp frames count for far more, which rides out a hunting focus."""
        sharpness = cv2.norm(cv2.Laplacian(patch, cv2.CV_16S), cv2.NORM_L2) / patch.shape[0] + 1
        weight, time = sharpness**_FAVOUR_SHARP, scaled.frame.time
        crop = cut(scaled.frame.picture, self.centre, self.size) * np.float32(weight)
        kept = float(np.exp((self._added_at - time) / _FADING))
        self._sum = crop if self._sum is None else cv2.scaleAdd(self._sum, kept, crop)
        self._weight, self._added_at = self._weight * kept + weight, time


class PatchTracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.area: Array | None = None
        self._searched: ScaledFrame | None = None
        self._lost: list[Track] = []
        self._print: tuple[Array, ScaledFrame] | None = None
        """Where print lay, as a mask of the small copy, and the frame in which it did."""

    @property
    def is_waiting(self) -> bool:
        return not all(track.read for track in self.tracks)

    @property
    def in_area(self) -> list[Track]:
        return [track for track in self.tracks if track.in_area]

    def limit_to(self, area: Array | None) -> None:
        if area is not self.area:
            self._print = None
        self.area = area
        for track in self.tracks:
            track.in_area = is_within(area, track.centre)

    def strays(self, since: float) -> list[Track]:
        """What has come to rest in the area since then, and is a die to the finder but not to the pose network."""
        return [track for track in self.in_area if track.read and track.since > since and not track.is_die]

    def start_again(self, scaled: ScaledFrame, die_size: float) -> None:
        self.tracks = []
        self._print = None
        self._search(scaled, [], die_size)

    def set_print_aside(self, scaled: ScaledFrame) -> None:
        """Stops following print until its place changes. A board and six cards have dozens of such tracks."""
        mask = self._unchanged_print(scaled)
        for track in self.tracks:
            if track.is_print:
                mask[scaled.around(track.centre, thresholds.SAME_PLACE * track.size)] = 255
        self._print = mask, scaled.for_keeping()
        self.tracks = [track for track in self.tracks if not track.is_print]

    def update(self, scaled: ScaledFrame, earlier: list[ScaledFrame], die_size: float, unsure_too: bool) -> list[Track]:
        """Looks only where the picture has changed, and at what is still to be read.

        Returns the tracks that are lost: turned, moved on, or hidden.
        """
        searched = self._searched or scaled
        changed = scaled.changes_since(searched)
        waiting = [track for track in self.tracks if not track.read or (unsure_too and not track.sure)]
        if not (waiting or self._lost or is_change(changed)):
            return []
        stirred = [track for track in self.tracks if changed[scaled.around(track.centre, track.size)].any()]
        lost = self._follow(scaled, stirred + waiting)
        self._lost += lost
        for track in self._lost:
            changed[scaled.around(track.centre, track.size)] = 255
        if is_change(changed) and scaled.frame.time - searched.frame.time >= thresholds.SEARCH_GAP:
            self._search(scaled, earlier, die_size, changed)
        return lost

    def update_all(self, scaled: ScaledFrame, earlier: list[ScaledFrame], die_size: float) -> None:
        self._follow(scaled, self.tracks)
        self._search(scaled, earlier, die_size)

    def _unchanged_print(self, scaled: ScaledFrame) -> Array:
        if self._print is None:
            return np.zeros_like(scaled.moving)
        mask, earlier = self._print
        return cv2.subtract(mask, cv2.dilate(scaled.changes_since(earlier), _NEAR_A_CHANGE))

    def _follow(self, scaled: ScaledFrame, tracks: list[Track]) -> list[Track]:
        lost = [track for track in dict.fromkeys(tracks) if not _keep_up(track, scaled)]
        self.tracks = [track for track in self.tracks if track not in lost]
        return lost

    def _search(
        self, scaled: ScaledFrame, earlier: list[ScaledFrame], die_size: float, changed: Array | None = None
    ) -> None:
        """Starts tracks on what is new: where the small copy has `changed`, or anywhere."""
        self._searched = scaled
        self._lost = []
        scale, corner, region = _medium_scale(scaled), np.zeros(2), scaled.medium
        if changed is not None:
            box = np.array(cv2.boundingRect(changed)).reshape(2, 2) * scale / scaled.scale
            corner = np.maximum(box[0] - _MARGIN * die_size * scale, 0).astype(int)
            right, bottom = (box.sum(axis=0) + _MARGIN * die_size * scale).astype(int)
            region = region[corner[1] : bottom, corner[0] : right]
        printed = self._unchanged_print(scaled)
        for at, size in propose(region, die_size * scale):
            centre = (at + corner + 0.5) / scale - 0.5
            if is_within(printed, centre * scaled.scale):
                continue
            if changed is not None and not changed[scaled.around(centre, _MARGIN * die_size)].any():
                continue
            if all(math.dist(centre, track.centre) > thresholds.SAME_PLACE * track.size for track in self.tracks):
                track = self._add(scaled, centre, size / scale)
                # The finder does not run on every frame, so a die may have rested for some before it is found.
                for before in takewhile(partial(_find_again, track), earlier):
                    track.since = before.frame.time

    def add_dice_at(self, scaled: ScaledFrame, places: list[Array], die_size: float, since: float) -> bool:
        """Asks the pose network about places that the finder has passed over. Returns whether any may hold a die."""
        dice = [track.centre for track in self.tracks if track.is_die or track.sure]
        found = distinct(detect_at(scaled.frame.picture, [(at, die_size) for at in places]))
        new = [
            each for each in found if all(math.dist(each.body, at) > thresholds.SAME_PLACE * die_size for at in dice)
        ]
        for each in new:
            track = self._add(scaled, each.body, die_size)
            track.since, track.is_die = since, True
        return bool(new)

    def _add(self, scaled: ScaledFrame, centre: Array, size: float) -> Track:
        patch = _softened(_patch(scaled, centre, max(round(_PATCH * size * _medium_scale(scaled)), 4)))
        time = scaled.frame.time
        self.tracks.append(Track(centre, size, is_within(self.area, centre), patch, centre, time, time))
        return self.tracks[-1]


def dice_among(tracks: list[Track], scaled: ScaledFrame) -> list[Track]:
    """The tracks that are dice. The pose network is asked once about each."""
    if not tracks:
        return []
    unasked = [track for track in tracks if track.is_die is None]
    crops = [(track.crop(scaled.frame.picture), track.centre, track.size) for track in unasked]
    for track, detection in zip(unasked, detect_in_crops(crops, quickly=True), strict=True):
        track.is_die = detection.pose.likely_solid
    return [track for track in tracks if track.is_die]


def _medium_scale(scaled: ScaledFrame) -> float:
    return float(scaled.medium.shape[1] / scaled.frame.picture.shape[1])


def _patch(scaled: ScaledFrame, centre: Array, side: int) -> Picture:
    x, y = ((centre + 0.5) * _medium_scale(scaled) - 0.5).tolist()
    return cv2.getRectSubPix(scaled.medium, (side, side), (x, y))


def _softened(patch: Picture) -> Picture:
    """The patch, blurred so that neither noise nor focus changes it much."""
    return cv2.GaussianBlur(patch, (3, 3), 0)


def _find_again(track: Track, scaled: ScaledFrame) -> tuple[Array, Picture] | None:
    """Template matching: the track's centre in that frame and its patch there, or None if it is lost."""
    scale, side = _medium_scale(scaled), len(track.patch)
    reach = round(thresholds.DRIFT * track.size * scale)
    near = _patch(scaled, track.centre, side + 2 * reach)
    likeness = cv2.matchTemplate(_softened(near), track.patch, cv2.TM_CCOEFF_NORMED)
    _, best, _, (column, row) = cv2.minMaxLoc(likeness)
    if best < thresholds.SAME_LOOK:
        return None
    patch, rim = near[row : row + side, column : column + side], round(side * _RIM)
    symbols = (np.ascontiguousarray(each[rim:-rim, rim:-rim]) for each in (_softened(patch), track.patch))
    if cv2.matchTemplate(next(symbols), next(symbols), cv2.TM_CCOEFF_NORMED)[0, 0] < thresholds.SAME_SYMBOL:
        return None
    step = np.array([_peak(likeness[row], column), _peak(likeness[:, column], row)]) - reach
    return track.centre + step / scale, patch


def _keep_up(track: Track, scaled: ScaledFrame) -> bool:
    if track.followed_at == scaled.frame.time:
        return True
    track.followed_at = scaled.frame.time
    found = _find_again(track, scaled)
    if found is None:
        return False
    track.centre, patch = found
    if not track.sure:
        track.add_frame(scaled, patch)
    return track.read or math.dist(track.centre, track.start) <= thresholds.DRIFT * track.size


def _peak(values: Array, best: int) -> float:
    """The sub-pixel position of the maximum at index `best`, by a parabola through its neighbours."""
    if best in (0, len(values) - 1):
        return best
    before, top, after = values[best - 1 : best + 2].tolist()
    return float(best + (before - after) / (2 * (before - 2 * top + after) - 1e-9))
