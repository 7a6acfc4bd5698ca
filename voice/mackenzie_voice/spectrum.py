"""A sound as Whisper takes it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mackenzie_models.whisper import BANDS, SOUND_PLACES, Floats
from mackenzie_voice.sounds import RATE, Samples

_SPAN, _HOP = 400, 160
_SAMPLES_A_PLACE = 2 * _HOP
_DEPTH = 8
"""Powers of ten below the loudest point, beyond which all is alike."""
_PEAK = 0.5
SILENT_PLACES = 200
"""Whisper was trained on 30 seconds, filled up with silence, and loses its way without that. But the silent places are
much alike, so this many stand for them all, at a fraction of the cost. Half as many sometimes lose a word."""
_THINNING = 1.5
"""They lie closer together near the sound."""
_KEPT_WHOLE = 10
"""The first places after the sound."""
_QUIET_SHARE, _ECHO_DELAYS = 15, range(4, 9)
"""The percentile that counts as noise, and the columns back from which an echo comes."""
_NOISE_TAKEN, _ECHO_TAKEN, _LEAST_KEPT = 2.0, 0.15, 0.2


@dataclass(frozen=True)
class Window:
    spectrum: Floats
    places: NDArray[np.int64]
    counts: Floats
    """For how many places each one stands."""


def window_of(samples: Samples, cleaned: bool, silent_places: int = SILENT_PLACES) -> Window:
    samples = samples[: (SOUND_PLACES - _KEPT_WHOLE - 1) * _SAMPLES_A_PLACE]
    whole = len(samples) // _SAMPLES_A_PLACE + _KEPT_WHOLE
    edges = np.unique((whole + (SOUND_PLACES - whole) * np.linspace(0, 1, silent_places + 1) ** _THINNING).astype(int))
    places = np.concatenate([np.arange(whole), (edges[:-1] + edges[1:]) // 2]).astype(np.int64)
    counts = np.concatenate([np.ones(whole), np.diff(edges)]).astype(np.float32)
    samples = samples * np.float32(_PEAK / max(np.abs(samples).max(initial=0), 1e-6))
    power = _mel(np.pad(samples, (0, len(places) * _SAMPLES_A_PLACE - len(samples))))
    levels = np.log10(np.maximum(_cleaned(power, len(samples) // _HOP) if cleaned else power, 1e-10))
    return Window(np.asarray((np.maximum(levels, levels.max() - _DEPTH) + 4) / 4, np.float32), places, counts)


def _mel(samples: Samples) -> NDArray[np.float64]:
    spans = np.lib.stride_tricks.sliding_window_view(np.pad(samples, _SPAN // 2, "reflect"), _SPAN)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(spans * np.hanning(_SPAN + 1)[:-1])) ** 2
    return np.asarray(_filters() @ power.T)


def _cleaned(power: NDArray[np.float64], columns: int) -> NDArray[np.float64]:
    """With less of each band's steady noise, and less of the echo of what came just before."""
    noise = np.percentile(power[:, : max(columns, 1)], _QUIET_SHARE, axis=1, keepdims=True)
    earlier = np.mean([np.pad(power, ((0, 0), (delay, 0)))[:, :-delay] for delay in _ECHO_DELAYS], axis=0)
    return np.asarray(np.maximum(power - _NOISE_TAKEN * noise - _ECHO_TAKEN * earlier, _LEAST_KEPT * power))


@cache
def _filters() -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz."""
    stretch = 27 / np.log(6.4)
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) * stretch, BANDS + 2)
    corners = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) / stretch))
    pitches = np.fft.rfftfreq(_SPAN, 1 / RATE)
    threes = np.lib.stride_tricks.sliding_window_view(corners, 3)
    return np.array([np.interp(pitches, three, (0, 2 / (three[2] - three[0]), 0)) for three in threes])
