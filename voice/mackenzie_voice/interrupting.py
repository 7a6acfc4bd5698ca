"""Notices somebody who calls the program's name while it speaks.

Its own voice never lets the detector rest. So speech counts here only while it is louder than that voice usually is.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from mackenzie_voice import thresholds
from mackenzie_voice.sounds import Samples
from mackenzie_voice.vad import BLOCK_TIME

_SMOOTHING, _LEAD_IN = 0.16, 0.25
"""Seconds over which the level is taken, and that are kept before it has risen."""
_REMEMBERED_VOICE = 30.0
"""Seconds of playback from which its usual level is taken."""
_USUAL_PERCENTILE = 80
_SHARE_OF_PEAK = 0.2
"""A call begins where the power reaches this share of its highest."""


def _blocks(seconds: float) -> int:
    return round(seconds / BLOCK_TIME)


class Interruptions:
    def __init__(self, hears_name: Callable[[Samples], bool]) -> None:
        self._hears_name = hears_name
        self._powers: deque[float] = deque(maxlen=_blocks(_SMOOTHING))
        self._own_levels: deque[float] = deque([0], maxlen=_blocks(_REMEMBERED_VOICE))
        self._recent: deque[tuple[Samples, float]] = deque(maxlen=_blocks(thresholds.LONGEST_CALL))
        """Blocks with their levels."""
        self._blocks_to_check: int | None = None

    @property
    def is_loud(self) -> bool:
        """Whether the last block stands out from the program's own voice."""
        return bool(self._recent) and self._recent[-1][1] > self._loud_level

    def feed(self, block: Samples, during_playback: bool) -> list[Samples]:
        """Returns the blocks from the start of a call, once the name has been heard in them."""
        self._powers.append(float(block @ block))
        level = sum(self._powers) / len(self._powers)
        self._recent.append((block, level))
        if during_playback:
            self._own_levels.append(level)
            if self._blocks_to_check is None and self.is_loud:
                self._blocks_to_check = _blocks(thresholds.NAME_TIME)
        if self._blocks_to_check is None:
            return []
        self._blocks_to_check -= 1
        return self._check() if self._blocks_to_check == 0 else []

    def forget(self) -> None:
        """What has been heard so far is no part of a call."""
        self._recent.clear()
        self._blocks_to_check = None

    @property
    def _loud_level(self) -> float:
        usual = float(np.percentile(np.fromiter(self._own_levels, float), _USUAL_PERCENTILE))
        return usual * 10 ** (thresholds.LOUDER_THAN_PLAYBACK / 10)

    def _check(self) -> list[Samples]:
        self._blocks_to_check = None
        levels = np.array([level for _, level in self._recent])
        rise = int(np.argmax(levels >= max(levels.max() * _SHARE_OF_PEAK, min(self._loud_level, levels.max()))))
        call = [block for block, _ in self._recent][max(rise - _blocks(_LEAD_IN), 0) :]
        if not self._hears_name(np.concatenate(call)):
            return []
        for _ in range(min(len(call), len(self._own_levels) - 1)):  # That was not the program's voice.
            self._own_levels.pop()
        return call
