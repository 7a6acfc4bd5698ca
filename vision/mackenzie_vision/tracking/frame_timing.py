"""Learns how often a source really gives a new picture. A picture that merely stands is no proof that dice rest."""

from collections import deque
from statistics import median_low

from mackenzie_vision import thresholds

_GAPS_KEPT = 7
_STALL_MEMORY = 180.0


class FrameTiming:
    def __init__(self) -> None:
        self._gaps: deque[float] = deque(maxlen=_GAPS_KEPT)
        self._stirred_at = self._alive_at = self._stalled_at = float("-inf")
        self._stall = 0.0
        self._stood = 0.0
        self.calm_at = 0.0
        """When the picture had last stood for a moment."""

    def notice(self, time: float, stirred: bool, alive: bool) -> None:
        """The true frame rate shows only while something moves."""
        self._stood = time - self._stirred_at if stirred else 0.0
        if stirred:
            if self._stood < 2 * thresholds.REST_UNPROVEN:
                self._gaps.append(self._stood)
            self._stirred_at = time
        elif time - self._stirred_at >= thresholds.REST:
            self.calm_at = time
        if alive:
            self._alive_at = time

    def stood_since(self, since: float, time: float) -> bool:
        """Whether this frame ends a short spell in which the whole picture stood, and which began at `since`."""
        return thresholds.REST < self._stood < thresholds.REST_UNPROVEN and time - since <= self._stood

    def stalled(self, time: float) -> None:
        """Dice stopped with that spell, and went on after it."""
        self._stall, self._stalled_at = max(self._stood, self._recent_stall(time)), time

    def proves_rest(self, since: float, time: float) -> bool:
        """For a die that has looked the same since then."""
        gap = median_low(self._gaps) if len(self._gaps) > 1 else 0.0
        least = thresholds.REST if self._alive_at > since else thresholds.REST_UNPROVEN
        return time - since >= max(least, 1.3 * gap, 1.2 * self._recent_stall(time))

    def _recent_stall(self, time: float) -> float:
        return self._stall if time - self._stalled_at < _STALL_MEMORY else 0.0
