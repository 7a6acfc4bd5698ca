"""Things of a die's size that have landed, whatever the finder makes of them."""

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.motion import Glance
from mackenzie_vision.places import Place


def landed(glance: Glance, before: Glance, among: Array, die_size: float) -> list[Array]:
    """Their centres in the frame, `among` these pixels of the small copy. A hand or a card is far too large."""
    edge = die_size * glance.scale
    reach = round(edge) | 1
    _, _, boxes, centres = cv2.connectedComponentsWithStats(cv2.dilate(among, np.ones((reach, reach), np.uint8)))
    extents = (boxes[1:, 2:4].max(axis=1) - reach) / edge
    least, most = thresholds.THING
    places = centres[1:][(extents > least) & (extents < most)] / glance.scale
    return [at for at in places if Place(before, at, die_size).is_taken(glance)]
