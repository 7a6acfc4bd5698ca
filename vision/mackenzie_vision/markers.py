"""ArUco markers, which need no teaching."""

from functools import cache

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import shrink

_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_50)
_COUNT = len(_DICTIONARY.bytesList)


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.errorCorrectionRate = 0.35  # A false "undo" is worse than a slip that has to be shown again.
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeStep = 11, 12
    # With the mirror images as further markers, one search finds both.
    mirrored = (cv2.aruco.generateImageMarker(_DICTIONARY, number, 7)[1:-1, -2:0:-1] // 255 for number in range(_COUNT))
    codes = np.concatenate([_DICTIONARY.bytesList, *map(cv2.aruco.Dictionary.getByteListFromBits, mirrored)])
    return cv2.aruco.ArucoDetector(cv2.aruco.Dictionary(codes, 5, _DICTIONARY.maxCorrectionBits), settings)


def draw_marker(number: int, side: int) -> Picture:
    return cv2.cvtColor(cv2.aruco.generateImageMarker(_DICTIONARY, number, side), cv2.COLOR_GRAY2BGR)


def find_markers(picture: Picture) -> list[tuple[int, Array]]:
    """Each marker's number and corners, also in a mirrored picture."""
    grey = shrink(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), min(1, 960 / max(picture.shape[:2])))
    corners, numbers, _ = _detector().detectMarkers(grey)
    scale = picture.shape[1] / grey.shape[1]
    return [(int(numbers.flat[index]) % _COUNT, each.reshape(4, 2) * scale) for index, each in enumerate(corners)]
