"""ArUco markers, which need no teaching."""

from functools import cache

import cv2

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import shrink

_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_50)


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.errorCorrectionRate = 0.35  # A false "undo" is worse than a slip that has to be shown again.
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeStep = 11, 12
    return cv2.aruco.ArucoDetector(_DICTIONARY, settings)


def draw_marker(number: int, side: int) -> Picture:
    return cv2.cvtColor(cv2.aruco.generateImageMarker(_DICTIONARY, number, side), cv2.COLOR_GRAY2BGR)


def find_markers(picture: Picture) -> list[tuple[int, Array]]:
    """Each marker's number and corners, also in a mirrored picture."""
    grey = shrink(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), min(1, 960 / max(picture.shape[:2])))
    scale = picture.shape[1] / grey.shape[1]
    for mirrored in False, True:
        corners, numbers, _ = _detector().detectMarkers(cv2.flip(grey, 1) if mirrored else grey)
        if len(corners):
            places = [
                each.reshape(4, 2) * ((-1, 1) if mirrored else 1) + (mirrored * grey.shape[1], 0) for each in corners
            ]
            return [(int(number), place * scale) for number, place in zip(numbers.ravel(), places, strict=True)]
    return []
