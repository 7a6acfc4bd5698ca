"""Whether a card in a picture is a taught one, down to the smallest symbol."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards.outlines import side_lengths

WIDTH, HEIGHT = 160, 224
"""Every card is straightened to this, whatever its real shape."""
CORNERS = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32) - 0.5
SAME = 0.34
"""The largest difference, as a share of the card's contrast, that two pictures of one card show."""
_RIM = 7


def straightened(picture: Picture, corners: Array, margin: int = 0) -> Picture:
    start = np.maximum(corners.min(axis=0) - np.ptp(corners, axis=0) * 0.15, 0).astype(int)
    stop = np.maximum(corners.max(axis=0) + np.ptp(corners, axis=0) * 0.15, 0).astype(int) + 2
    region, corners = picture[start[1] : stop[1], start[0] : stop[0]], corners - start
    while side_lengths(corners).max() > 1.7 * HEIGHT:
        region, corners = cv2.pyrDown(region), corners / 2
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), CORNERS + margin)
    return cv2.warpPerspective(
        region, matrix, (WIDTH + 2 * margin, HEIGHT + 2 * margin), borderMode=cv2.BORDER_REPLICATE
    )


def thumbnail(face: Picture) -> Array:
    """A unit vector of the card's coarse pattern, much the same in any light."""
    small = np.log(cv2.resize(face[12:-12, 10:-10], (14, 20), interpolation=cv2.INTER_AREA) + np.float32(15))
    pattern = (small - cv2.blur(small, (7, 7))).ravel()
    return np.asarray(pattern / (np.linalg.norm(pattern) + 1e-6))


def _detail(face: Picture) -> Array:
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.float32) + 15
    return np.asarray(grey / cv2.blur(grey, (25, 25)))


@dataclass(frozen=True, eq=False)
class TaughtCard:
    name: str
    face: Picture

    @cached_property
    def thumbnail(self) -> Array:
        return thumbnail(self.face)

    @cached_property
    def symbols(self) -> Array:
        """Where it has strong print, as against artwork."""
        grey = cv2.cvtColor(self.face, cv2.COLOR_BGR2GRAY)
        steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
        return np.asarray(steps > 0.55 * np.ptp(np.percentile(grey, (1, 99))))

    def aligned(self, picture: Picture, corners: Array) -> Picture | None:
        """The card at about `corners`, laid exactly over this one. None if they have too little in common."""
        margin = 12
        fine: Array = np.eye(3, dtype=np.float32)
        seen = straightened(picture, corners, margin)
        mine, theirs = _detail(self.face)[_RIM:-_RIM, _RIM:-_RIM], _detail(seen)
        fine[:2, 2] = margin + _RIM
        half = np.diag([0.5, 0.5, 1]).astype(np.float32)
        try:
            coarse = half @ fine @ np.linalg.inv(half)
            _, coarse = cv2.findTransformECC(
                cv2.pyrDown(mine), cv2.pyrDown(theirs), coarse, cv2.MOTION_HOMOGRAPHY, (3, 15, 1e-3)
            )
            fine = np.linalg.inv(half) @ coarse @ half
            likeness, fine = cv2.findTransformECC(mine, theirs, fine, cv2.MOTION_HOMOGRAPHY, (3, 4, 1e-3))
        except cv2.error:
            return None
        whole = fine @ np.array([[1, 0, -_RIM], [0, 1, -_RIM], [0, 0, 1]])
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        return (
            cv2.warpPerspective(seen, whole, (WIDTH, HEIGHT), flags=flags, borderMode=cv2.BORDER_REPLICATE)
            if likeness > 0.5
            else None
        )

    def difference(self, seen: Picture, hidden: Array | None = None) -> Array:
        """For each pixel of an aligned card, how far it is from this one once light and sharpness are evened out."""
        shown = np.zeros((HEIGHT, WIDTH), np.float32)
        shown[_RIM:-_RIM, _RIM:-_RIM] = 1 if hidden is None else ~hidden[_RIM:-_RIM, _RIM:-_RIM]
        mine, theirs = _equally_sharp(self.face.astype(np.float32), seen.astype(np.float32), shown)
        # What is burnt out cannot be restored, so the other picture is brought to that one's light.
        if (seen > 250).mean() > (self.face > 250).mean():
            mine, theirs = theirs, mine
        mine, theirs = (_sharp_in_brightness_only(face) for face in (mine, _in_light_of(mine, theirs, shown)))
        # What a shift of a pixel could explain counts for less.
        near, gaps = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)), np.abs(mine - theirs)
        for one, other in (mine, theirs), (theirs, mine):
            gaps += np.maximum(np.maximum(one - cv2.dilate(other, near), cv2.erode(other, near) - one), 0)
        gap = np.maximum.reduce(cv2.split(gaps))
        contrast = np.ptp(np.percentile(mine[::3, ::3, 0], (0.3, 99.7))) + 0.3 * mine[..., 0].mean()
        return np.asarray(cv2.blur(gap * shown, (3, 3)) / contrast)


def _sharp_in_brightness_only(face: Array) -> Array:
    """Cameras and JPEG keep colour at half the resolution."""
    parts = cv2.cvtColor(face, cv2.COLOR_BGR2YCrCb)
    parts[..., 1:] = cv2.GaussianBlur(parts, (0, 0), 2)[..., 1:] * 1.3
    return parts


def _equally_sharp(mine: Array, theirs: Array, shown: Array) -> tuple[Array, Array]:
    def sharpness(face: Array) -> float:
        grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)
        middle = cv2.GaussianBlur(grey, (0, 0), 1.5)
        bands = grey - middle, middle - cv2.GaussianBlur(middle, (0, 0), 3)
        fine, coarse = (float((band**2 * shown).sum()) for band in bands)
        return fine / (coarse + 1e-6)

    pair = [cv2.GaussianBlur(face, (0, 0), 0.7) for face in (mine, theirs)]
    levels = [sharpness(face) for face in pair]
    sharper = int(np.argmax(levels))
    for _ in range(6):
        if levels[sharper] < 1.12 * levels[1 - sharper]:
            break
        pair[sharper] = cv2.GaussianBlur(pair[sharper], (0, 0), 0.65)
        levels[sharper] = sharpness(pair[sharper])
    return pair[0], pair[1]


def _in_light_of(mine: Array, theirs: Array, shown: Array) -> Array:
    """Fits a smooth field of light and a colour response in turn. Both are far too coarse to absorb a symbol."""
    weight = shown[2::4, 2::4] + 1e-3
    target = cv2.blur(mine, (3, 3))[2::4, 2::4]
    usable = (weight > 0.5) & (target.max(axis=2) < 252)
    for limit, reach in (9.0, 9), (1.2, 5):
        ratio = np.clip((target + 10) / (np.maximum(cv2.blur(theirs, (3, 3))[2::4, 2::4], 0) + 10), 1 / limit, limit)
        field = (
            cv2.GaussianBlur(ratio * weight[..., None], (0, 0), reach)
            / cv2.GaussianBlur(weight, (0, 0), reach)[..., None]
        )
        theirs = (theirs + 10) * cv2.resize(field, (WIDTH, HEIGHT)) - 10
        if limit > 2 and usable.sum() > 200:
            terms = np.dstack([theirs, cv2.cvtColor(theirs, cv2.COLOR_BGR2GRAY) ** 2 / 255, np.full_like(shown, 100)])
            theirs = terms @ np.linalg.lstsq(cv2.blur(terms, (3, 3))[2::4, 2::4][usable], target[usable], rcond=None)[0]
    return np.asarray(np.clip(theirs, 0, 255))
