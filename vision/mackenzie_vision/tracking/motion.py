"""Says from small copies of the frames where the picture has changed, so that an idle table needs no network."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

import cv2
import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture, middle
from mackenzie_vision.crops import shrink, warp
from mackenzie_vision.sources.base import Frame
from mackenzie_vision.tracking.registration import Keyframe

_MEDIUM_EDGE, _SMALL_EDGE, _SMALL_SIDE = 32, 13, 500
"""The most pixels: of a die's edge in each of the two copies, and of the small copy's longer side."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_RESTLESS_MEMORY = 7.0
_GLIMPSED = 20
"""The change of a single pixel's level that wakes a dozing detector. In stronger noise it never dozes."""
_FLAT = 1000
"""The detail of a pixel that is like its surroundings. Whole numbers are compared in half the time."""
_BLACK = 20.0
"""Added to every level, so that noise in the dark is no detail."""


@dataclass(frozen=True, eq=False)
class ScaledFrame:
    """A frame, and what little is needed to compare it with another."""

    frame: Frame
    medium: Picture
    """A copy in which a die's symbol can just be made out."""
    small: Picture
    scale: float
    """The size of the small copy, as a share of the frame's."""
    detail: Array
    """Each pixel of the small copy over its surroundings, which takes out flicker, dimming and soft shadows."""
    lowest: Array
    highest: Array
    """The range that noise and a pixel's shake could give to the detail."""
    light: Array
    moving: Array
    """What has changed within the time that a die needs to rest."""
    restless: Array | None = None
    """Places that never rest, and so no longer count."""

    @cached_property
    def quiet(self) -> bool:
        return not is_change(self.moving)

    @cached_property
    def table(self) -> Array:
        """The median colour of the picture, which is the table's."""
        return middle(self.small[::8, ::8].reshape(-1, 3)).astype(float)

    @cached_property
    def glimpse(self) -> Picture:
        return _glimpse(self.frame.picture, self.scale)

    @cached_property
    def keyframe(self) -> Keyframe:
        return Keyframe(self.frame.picture, self.medium, self.small)

    def for_keeping(self) -> "ScaledFrame":
        """A copy without the large pictures, which comparing does not need."""
        return replace(self, frame=Frame(self.small, self.frame.time), medium=self.small)

    def changes_since(self, other: "ScaledFrame") -> Array:
        if self.detail is other.detail:
            return np.zeros_like(self.moving)
        now_fits = cv2.inRange(self.detail, other.lowest, other.highest)
        return cv2.bitwise_not(cv2.bitwise_and(now_fits, cv2.inRange(other.detail, self.lowest, self.highest)))

    def differs_from(self, other: "ScaledFrame") -> bool:
        levels = zip(self.light.tolist(), other.light.tolist(), strict=True)
        relit = any(abs(log((now + 5) / (then + 5))) > thresholds.RELIT for now, then in levels)
        changes = self.changes_since(other)
        return relit or is_change(changes if self.restless is None else changes & ~self.restless)

    def looks_as_in(self, other: "ScaledFrame", centre: Array, size: float) -> bool:
        """Whether the thing of that size at `centre` is also in the other frame, however faintly."""
        pixel = np.eye(2) * size * self.scale / 10
        here, near = (
            warp(each.detail, centre * self.scale, pixel * side, side).astype(np.float32)
            for each, side in ((self, 14), (other, 18))
        )
        return bool(cv2.matchTemplate(near, here, cv2.TM_CCOEFF_NORMED).max() > thresholds.FAINTLY_THERE)

    def moves_at(self, centre: Array, size: float) -> bool:
        return is_change(self.moving[self.around(centre, size)])

    def around(self, centre: Array, size: float) -> tuple[slice, slice]:
        """The rows and columns of the small copy that a square in the frame covers."""
        left, top, right, bottom = (
            max(int((at + side * size) * self.scale), 0) for side in (-0.5, 0.5) for at in centre.tolist()
        )
        return slice(top, bottom + 1), slice(left, right + 1)


def _glimpse(picture: Picture, scale: float) -> Picture:
    """Single pixels, about five to a die's edge. That takes a tenth of the time that a small copy does."""
    return cv2.resize(picture, None, fx=scale / 2, fy=scale / 2, interpolation=cv2.INTER_NEAREST)


def is_change(mask: Array) -> bool:
    return bool(np.count_nonzero(mask) >= thresholds.CHANGED_PIXELS)


class MotionDetector:
    """Detects motion in frames of one size, in which a die's edge is about `die_size` pixels."""

    def __init__(self, shape: tuple[int, ...], die_size: float) -> None:
        self._medium_scale = 0.5 ** max(0, np.ceil(np.log2(die_size / _MEDIUM_EDGE)))
        self._scale = 0.5 ** np.ceil(np.log2(max(die_size / _SMALL_EDGE, max(shape) / _SMALL_SIDE)))
        self._surroundings = (max(3, round(die_size * self._scale)) | 1,) * 2
        self._recent: deque[ScaledFrame] = deque()
        self._restless: Array | None = None
        self._idle_for = 0.0
        self._last_detailed = np.empty(0)
        self._noise = 0.0
        self.stirred = False
        """The last frame shows a move that the one before did not."""
        self.alive = False
        """The last frame is a new picture, and not the one before again."""

    @property
    def blind(self) -> bool:
        """The noise is so strong that not even a die would count as a change."""
        return thresholds.CHANGE_OVER_NOISE * self._noise > thresholds.BLINDING

    @property
    def earlier(self) -> list[ScaledFrame]:
        """The frames before the last, newest first, as far back as a die needs to rest."""
        return list(self._recent)[-2::-1]

    def can_skip(self, frame: Frame) -> bool:
        """Whether the frame may be passed over. While nothing moves, every other one will do, and later a glimpse."""
        last = self._recent[-1]
        gap = frame.time - last.frame.time
        if not last.quiet or gap < thresholds.IDLE_GAP:
            return last.quiet
        dozes = gap < thresholds.DOZE and self._idle_for > thresholds.REST
        return dozes and cv2.norm(_glimpse(frame.picture, self._scale), last.glimpse, cv2.NORM_INF) < _GLIMPSED

    def notice(self, frame: Frame) -> ScaledFrame:
        """Scales the next frame, and compares it with those just before."""
        medium = shrink(frame.picture, self._medium_scale)
        small = shrink(medium, self._scale / self._medium_scale)
        light = np.array(cv2.mean(small)[:3])
        while len(self._recent) > 1 and frame.time - self._recent[1].frame.time >= thresholds.REST:
            self._recent.popleft()
        last = self._recent[-1] if self._recent else None
        if last and self._is_idle(small, last):
            scaled = replace(last, frame=frame, medium=medium, small=small, light=light)
        else:
            self._last_detailed = small
            scaled = self._with_detail(frame, medium, small, light)
        if last:
            step = scaled.changes_since(last)
            self.stirred = is_change(step)
            self.alive = self.stirred or _is_new_picture(scaled, last)
            scaled = self._with_moving(scaled, step | scaled.changes_since(self._recent[0]), last)
        self._recent.append(scaled)
        return scaled

    def _is_idle(self, small: Picture, last: ScaledFrame) -> bool:
        """No pixel has changed by nearly enough to count, so the detail need not be worked out again."""
        enough = thresholds.CHANGE * (sum(last.light.tolist()) / 3 + _BLACK)
        return bool(cv2.norm(small, self._last_detailed, cv2.NORM_INF) < enough)

    def _with_moving(self, scaled: ScaledFrame, moving: Array, last: ScaledFrame) -> ScaledFrame:
        if scaled.detail is last.detail and not (moving.any() or last.moving.any()):
            self._idle_for += scaled.frame.time - last.frame.time
            return scaled
        restless = self._restless_places(moving, scaled.frame.time - last.frame.time)
        moving &= ~restless
        return replace(scaled, moving=moving * is_change(moving), restless=restless)

    def _with_detail(self, frame: Frame, medium: Picture, small: Picture, light: Array) -> ScaledFrame:
        grey = cv2.add(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), _BLACK, dtype=cv2.CV_32F)
        detail = cv2.divide(grey, cv2.blur(grey, self._surroundings), scale=_FLAT, dtype=cv2.CV_16S)
        if self._recent:
            usual = float(middle(np.abs(detail[::7, ::7] - self._recent[-1].detail[::7, ::7]).ravel())) / _FLAT
            self._noise += (usual - self._noise) * (0.5 if usual > self._noise else 0.05)  # Repeats have no noise.
        least, most = cv2.erode(detail, _NEIGHBOURS), cv2.dilate(detail, _NEIGHBOURS)
        on_flat = _FLAT * max(thresholds.CHANGE, thresholds.CHANGE_OVER_NOISE * self._noise)
        leeway = cv2.max(cv2.addWeighted(most, thresholds.TREMOR, least, -thresholds.TREMOR, 0), on_flat)
        lowest, highest = least - leeway, most + leeway
        return ScaledFrame(
            frame, medium, small, self._scale, detail, lowest, highest, light, np.zeros_like(small[..., 0])
        )

    def _restless_places(self, moving: Array, elapsed: float) -> Array:
        if self._restless is None:
            self._restless = np.zeros(moving.shape, np.float32)
        self._restless *= np.exp(-self._idle_for / _RESTLESS_MEMORY, dtype=np.float32)
        self._idle_for = 0.0
        around = cv2.dilate(moving, np.ones(self._surroundings, np.uint8)) if moving.any() else moving
        cv2.accumulateWeighted(around, self._restless, min(elapsed, thresholds.REST) / _RESTLESS_MEMORY)
        return np.asarray((self._restless > 255 * thresholds.RESTLESS).view(np.uint8) * 255)


def _is_new_picture(scaled: ScaledFrame, last: ScaledFrame) -> bool:
    drift = abs(sum((scaled.light - last.light).tolist())) / 3
    noise = cv2.norm(scaled.small, last.small, cv2.NORM_L1) / scaled.small.size
    return bool(drift > thresholds.LIVE_DRIFT or noise > thresholds.LIVE_NOISE)
