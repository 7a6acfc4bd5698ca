"""Things of a die's size that have landed, whatever the finder makes of them."""

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.tracking.motion import ScaledFrame
from mackenzie_vision.tracking.patches import TablePatch


def landed_blobs(scaled: ScaledFrame, before: ScaledFrame, among: Array, die_size: float) -> list[Array]:
    """Their centres in the frame, `among` these pixels of the small copy. A hand or a card is far too large."""
    edge = die_size * scaled.scale
    reach = round(edge) | 1
    _, _, boxes, centres = cv2.connectedComponentsWithStats(cv2.dilate(among, np.ones((reach, reach), np.uint8)))
    extents = (boxes[1:, 2:4].max(axis=1) - reach) / edge
    least, most = thresholds.THING
    places = centres[1:][(extents > least) & (extents < most)] / scaled.scale
    return [at for at in places if TablePatch(before, at, die_size).is_taken(scaled)]
