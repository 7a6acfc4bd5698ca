"""Blobs of change of about a die's size, whatever the finder makes of them."""

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.tracking.motion import ScaledFrame, is_change
from mackenzie_vision.tracking.patches import TablePatch

_PLACES_TRIED = 6


def landed_blobs(
    scaled: ScaledFrame, before: ScaledFrame, changed: Array, dice: list[Array], size: float
) -> list[Array]:
    """The centres of blobs in the mask `changed` where something new lies, apart from the `dice` of that `size`."""
    changed = changed.copy()
    for centre in dice:
        changed[scaled.around(centre, 2 * size)] = 0
    if not is_change(changed):
        return []
    edge = size * scaled.scale
    reach = round(edge) | 1
    _, _, boxes, centres = cv2.connectedComponentsWithStats(cv2.dilate(changed, np.ones((reach, reach), np.uint8)))
    extents = (boxes[1:, 2:4].max(axis=1) - reach) / edge
    least, most = thresholds.BLOB
    places = centres[1:][(extents > least) & (extents < most)] / scaled.scale
    return [at for at in places if TablePatch(before, at, size).is_taken(scaled)]


def likeliest_places(scaled: ScaledFrame, before: ScaledFrame, dice: list[Array], size: float) -> list[Array]:
    """Where a die that was not found could lie: the squares of its `size` that have changed most, beside the `dice`."""
    changed, edge = cv2.subtract(scaled.changes_since(before), scaled.moving), round(size * scaled.scale)
    for centre in dice:
        changed[scaled.around(centre, size)] = 0
    density, places = cv2.blur(cv2.blur(changed, (edge, edge)), (3, 3)), list[Array]()
    while len(places) < _PLACES_TRIED and density.max() > 255 * thresholds.BLOB[0] ** 2 / 2:
        peak = cv2.minMaxLoc(density)[3]
        places.append((np.array(peak) + 0.5) / scaled.scale)
        cv2.circle(density, peak, edge // 2, (0,), -1)
    return places
