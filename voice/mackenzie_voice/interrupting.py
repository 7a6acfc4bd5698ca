"""Notices somebody who calls the program's name while it speaks.

Its own voice never lets the detector rest. So speech counts here only while it is louder than that voice usually is.
The name is listened for at the start of such a call. If it is not made out there, the whole call is tried at its end.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from mackenzie_voice import thresholds
from mackenzie_voice.sounds import Samples
from mackenzie_voice.vad import BLOCK_TIME

_SMOOTHING, _PADDING = 0.16, 0.25
"""Seconds over which the level is taken, and that are kept before and after a call."""
_REMEMBERED_VOICE, _USUAL_PERCENTILE = 30.0, 80
"""The usual level is that percentile of so many seconds of playback."""
_SHARE_OF_PEAK = 0.2
"""A call begins where the power reaches this share of its highest."""


def _blocks(seconds: float) -> int:
    return round(seconds / BLOCK_TIME)


class Interruptions:
    def __init__(self, begins_with_name: Callable[[Samples], bool], is_command: Callable[[Samples], bool]) -> None:
        self._begins_with_name, self._is_command = begins_with_name, is_command
        self._powers: deque[float] = deque(maxlen=_blocks(_SMOOTHING))
        self._own_levels: deque[float] = deque([0], maxlen=_blocks(_REMEMBERED_VOICE))
        self._loud_level = 0.0
        self._recent: list[tuple[Samples, float]] = []
        """Blocks with their levels: those of the call, or else the last few."""
        self._call_blocks = self._quiet_blocks = 0

    @property
    def is_loud(self) -> bool:
        """Whether the last block stands out from the program's own voice."""
        return self._quiet_blocks == 0

    def feed(self, block: Samples, during_playback: bool) -> list[Samples]:
        """Returns the blocks of a call, once it has proved to be one."""
        self._powers.append(float(block @ block))
        level = sum(self._powers) / len(self._powers)
        self._recent.append((block, level))
        if during_playback:
            self._own_levels.append(level)
            self._loud_level = self._above_usual()
        self._quiet_blocks = 0 if level > self._loud_level else self._quiet_blocks + 1
        if self._call_blocks or (during_playback and self.is_loud):
            self._call_blocks += 1
            return self._follow_call()
        del self._recent[: -_blocks(thresholds.NAME_TIME)]
        return []

    def forget(self) -> None:
        """What has been heard so far is no part of a call."""
        self._recent, self._call_blocks = [], 0

    def _follow_call(self) -> list[Samples]:
        tries, since_try = divmod(self._call_blocks, _blocks(thresholds.NAME_TIME))
        has_ended = self._quiet_blocks >= _blocks(thresholds.CALL_PAUSE)
        call = self._call() if has_ended or (tries <= thresholds.NAME_TRIES and not since_try) else []
        is_for_us = bool(call) and (self._is_command if has_ended else self._begins_with_name)(np.concatenate(call))
        if is_for_us:  # That was not its own voice.
            for _ in range(min(self._call_blocks, len(self._own_levels) - 1)):
                self._own_levels.pop()
            self._loud_level = self._above_usual()
        if is_for_us or has_ended or self._call_blocks >= _blocks(thresholds.LONGEST_CALL):
            self.forget()
        return call if is_for_us else []

    def _call(self) -> list[Samples]:
        """Empty if it is too short for a name, as the peaks of the program's own voice are."""
        levels = np.array([level for _, level in self._recent])
        if np.count_nonzero(levels > self._loud_level) < _blocks(thresholds.SHORTEST_CALL):
            return []
        rise = int(np.argmax(levels > max(levels.max() * _SHARE_OF_PEAK, self._loud_level)))
        first, last = rise - _blocks(_PADDING), len(levels) - self._quiet_blocks + _blocks(_PADDING)
        return [block for block, _ in self._recent[max(first, 0) : last]]

    def _above_usual(self) -> float:
        usual = float(np.percentile(np.fromiter(self._own_levels, float), _USUAL_PERCENTILE))
        return usual * 10 ** (thresholds.LOUDER_THAN_PLAYBACK / 10)
