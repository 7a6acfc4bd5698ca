"""Decides when the table is worth reading: when something new has come to rest, and no die is still rolling."""

from collections import deque
from math import inf
from statistics import median_low

from mackenzie_vision import thresholds
from mackenzie_vision.dice.doubts import flaws_of
from mackenzie_vision.tracking.motion import MotionDetector, ScaledFrame
from mackenzie_vision.tracking.tracks import PatchTracker, Track, dice_among

_GAPS_KEPT = 7
_STALL_MEMORY = 180.0


class RestTimer:
    """Learns how often a source really gives a new picture. A picture that merely stands is no proof that dice rest."""

    def __init__(self) -> None:
        self.rolling_since = self.rolling_at = -inf
        """The start and the latest moment of the last spell in which a rolling die held up the reading."""
        self._gaps: deque[float] = deque(maxlen=_GAPS_KEPT)
        self.calm_at = 0.0
        """When the picture had last stood for a moment."""
        self._time = self._stood = self._stall = 0.0
        self.stirred_at = self._alive_at = self._stalled_at = -inf

    def update(self, time: float, motion: MotionDetector) -> None:
        """Call it for each frame. The true frame rate shows only while something moves."""
        self._time = time
        self._stood = time - self.stirred_at if motion.stirred else 0.0
        if motion.stirred:
            if self._stood < 2 * thresholds.REST_UNPROVEN:
                self._gaps.append(self._stood)
            self.stirred_at = time
        elif time - self.stirred_at >= thresholds.REST:
            self.calm_at = time
        if motion.alive:
            self._alive_at = time
        if time - self._stalled_at > _STALL_MEMORY:
            self._stall = 0.0

    def notice_stall(self, lost: list[Track], scaled: ScaledFrame) -> None:
        """Dice that stop when the whole picture does, and tumble on after it, show how long the source can stall."""
        if thresholds.REST < self._stood < thresholds.REST_UNPROVEN:
            stopped = [track for track in lost if self._time - track.since <= self._stood]
            if len(dice_among(stopped, scaled)) > 1:
                self._stall, self._stalled_at = max(self._stood, self._stall), self._time

    def rests(self, track: Track) -> bool:
        gap = median_low(self._gaps) if len(self._gaps) > 1 else 0.0
        least = thresholds.REST if self._alive_at > track.since else thresholds.REST_UNPROVEN
        return track.read or self._time - track.since >= max(least, 1.3 * gap, 1.2 * self._stall)

    def has_news(self, patches: PatchTracker, scaled: ScaledFrame, reported: ScaledFrame) -> bool:
        """Whether a die has come to rest since the table was last `reported`, or the whole table has."""
        arrived = [track for track in patches.tracks if not track.read and self.rests(track)]
        dice = dice_among(arrived, scaled)
        for track in arrived:
            track.read = track not in dice
        if any(track.in_area or scaled.quiet for track in dice):  # Only a throw is read while a hand still moves.
            return True
        if scaled.quiet:
            changed = not reported.quiet or scaled.differs_from(reported) or bool(patches.strays(reported.frame.time))
            return changed and self._time - reported.frame.time >= thresholds.REST
        # A table that never rests is still read now and then, or dice that have gone would never be missed.
        return self._time - max(reported.frame.time, self.calm_at) >= thresholds.PATIENCE

    def waits_for_rolling_die(self, scaled: ScaledFrame) -> bool:
        """Call it while something still rolls. False once that has gone on for too long."""
        if self._time - self.rolling_at > thresholds.REST_UNPROVEN:
            self.rolling_since = self._time
        self.rolling_at = self._time
        waited = self._time - self.rolling_since
        if waited < thresholds.PATIENCE - 2 * thresholds.REST:
            return True
        return waited < thresholds.LONGEST_SPIN and not flaws_of(scaled.frame.picture, [])  # In noise none ever rests.
