"""Decides from small copies of the frames when the table is worth a look, so that most frames need no network."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import shrink, warp

REST, REST_BESIDE_MOTION = 0.19, 0.39
"""Seconds that dice must have lain: on a quiet table, and while a hand still moves elsewhere."""
_LEAST_CHANGE = 0.085


@dataclass(frozen=True)
class Glance:
    """A small copy of a frame in which something has come to rest."""

    small: Picture
    scale: float
    moving: Array
    detail: Array

    @property
    def quiet(self) -> bool:
        return not self.moving.any()

    def resembles(self, other: "Glance") -> bool:
        same_size = self.detail.shape == other.detail.shape
        return same_size and bool(np.count_nonzero(cv2.absdiff(self.detail, other.detail) > 2 * _LEAST_CHANGE) < 4)

    def matches_at(self, other: "Glance", centre: Array, size: float) -> bool:
        """Whether the same pattern lies there in both, however faint."""
        patches = (
            warp(each.detail, centre * each.scale, np.eye(2) * size * each.scale * 1.4, 14) for each in (other, self)
        )
        return bool(cv2.matchTemplate(next(patches), next(patches), cv2.TM_CCOEFF_NORMED)[0, 0] > 0.6)

    def moves_at(self, centre: Array, size: float) -> bool:
        (left, top), (right, bottom) = (
            np.maximum((centre + side * size) * self.scale, 0).astype(int) for side in (-0.5, 0.5)
        )
        return bool(np.count_nonzero(self.moving[top : bottom + 1, left : right + 1]) > 0.04 * (size * self.scale) ** 2)


class Motion:
    """For frames of one size, in which a die's edge is about `die_size` pixels."""

    def __init__(self, shape: tuple[int, ...], die_size: float, area: Array | None = None) -> None:
        self._scale = 1.0
        while die_size * self._scale > 13 or max(shape) * self._scale > 500:
            self._scale /= 2
        self._edge = max(3, round(die_size * self._scale))
        self._area = None if area is None else shrink(area, self._scale) > 0
        self._recent: deque[tuple[float, Array]] = deque()
        self._looked: Array | None = None
        self._looked_at, self._looked_light = -np.inf, np.zeros(3)
        self._restless: Array | None = None
        self._noise = 0.0
        self._small = np.empty(0)
        self.stirring = False

    def notice(self, picture: Picture, time: float) -> Glance | None:
        self._small = shrink(picture, self._scale)
        grey = cv2.add(cv2.cvtColor(self._small, cv2.COLOR_BGR2GRAY), 20.0, dtype=cv2.CV_32F)
        # Dividing by the surroundings takes out flicker, dimming and soft shadows.
        detail = cv2.divide(grey, cv2.blur(grey, (self._edge | 1,) * 2))
        self._recent.append((time, detail))
        while len(self._recent) > 3 and time - self._recent[1][0] >= REST_BESIDE_MOTION:
            self._recent.popleft()
        if self._looked is None:
            return Glance(self._small, self._scale, np.zeros(detail.shape, np.uint8), detail)
        if len(self._recent) < 3 or time - self._recent[0][0] < REST:
            return None
        moving = self._moving(REST)
        self._follow_noise(moving, time - self._recent[-2][0])
        self.stirring = cv2.countNonZero(moving) >= 2
        if not self.stirring:
            moving[:] = 0
            relit = time - self._looked_at > 1 and self._relit()  # Not for every flicker of a lamp.
            wanted = relit or cv2.countNonZero(self._differs(self._looked)) > 2
            return Glance(self._small, self._scale, moving, detail) if wanted else None
        if time - self._looked_at < REST / 2:
            return None
        if cv2.countNonZero(moving) > 4 * self._edge**2:  # A hand that large may be hiding a die that still rolls.
            moving = self._moving(REST_BESIDE_MOTION)
        return Glance(self._small, self._scale, moving, detail) if self._rests_beside(moving) else None

    def looked(self, glance: Glance, settled: bool) -> None:
        """Notes that the last glance was read. Unless the dice had `settled`, it will be offered again."""
        self._looked_at, detail = self._recent[-1]
        if settled:
            busy = self._grown(glance.moving) > 0
            self._looked = detail if self._looked is None else np.where(busy, self._looked, detail)
            self._looked_light = self._light()

    def _light(self) -> Array:
        return np.array([np.log(level + 5) for level in cv2.mean(self._small)[:3]])

    def _relit(self) -> bool:
        return bool(np.abs(self._light() - self._looked_light).max() > 0.06)

    def _differs(self, earlier: Array) -> Array:
        limit = max(_LEAST_CHANGE, 7 * self._noise)
        changed = cv2.compare(cv2.absdiff(self._recent[-1][1], earlier), limit, cv2.CMP_GT)  # type: ignore[call-overload]
        if self._restless is not None:
            changed[self._restless > 0.7] = 0
        return np.asarray(changed)

    def _moving(self, span: float) -> Array:
        """Against two earlier frames, since a spinning die looks the same after a quarter turn."""
        now = self._recent[-1][0]
        earlier = [detail for time, detail in self._recent if now - time >= span] or [self._recent[0][1]]
        return np.asarray(self._differs(earlier[-1]) | self._differs(self._recent[-2][1]))

    def _follow_noise(self, moving: Array, elapsed: float) -> None:
        """Learns the camera's noise, and the places that never rest, such as a screen's reflection."""
        change = cv2.absdiff(self._recent[-1][1], self._recent[-2][1])
        sample = change[::5, ::5].ravel()
        self._noise += 0.2 * (float(np.partition(sample, len(sample) // 2)[len(sample) // 2]) * 1.3 - self._noise)
        if self._restless is None:
            self._restless = np.zeros_like(change)
        stirred = self._grown((change > _LEAST_CHANGE / 2).view(np.uint8))
        cv2.accumulateWeighted(stirred, self._restless, min(elapsed, 0.2) / 7)

    def _grown(self, mask: Array) -> Array:
        return cv2.dilate(mask, np.ones((self._edge | 1,) * 2, np.uint8))

    def _rests_beside(self, moving: Array) -> bool:
        """Whether something of a die's size has come to rest while nothing but an arm moves."""
        assert self._looked is not None
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(self._grown(self._differs(self._looked) | moving))
        stirring = np.bincount(labels[moving > 0], minlength=len(boxes))[1:]
        left, top, width, height, area = boxes[1:].T
        reaches_in = (left == 0) | (top == 0) | (left + width == labels.shape[1]) | (top + height == labels.shape[0])
        arm = reaches_in & ((area > 20 * self._edge**2) | (stirring > 4 * self._edge**2))
        # A shaking camera makes thin lines of every edge.
        stout = (area > 2 * self._edge**2) & (np.minimum(width, height) > 1.6 * self._edge)
        rolling = stout & ~arm & (stirring > np.where(reaches_in, self._edge**2 / 3, self._edge / 2))
        resting = stout & (stirring <= self._edge / 2)
        counts = True if self._area is None else self._area[top + height // 2, left + width // 2]
        return bool((resting & counts).any() and not (rolling & counts).any())
