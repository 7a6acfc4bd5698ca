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
SILENT_PLACES = 100
"""Whisper was trained on 30 seconds, filled up with silence, and loses its way without that. But the silent places are
much alike, so this many stand for them all, and that takes a fifth of the time."""
_KEPT_WHOLE = 10
"""The first places after the sound."""


@dataclass(frozen=True)
class Window:
    spectrum: Floats
    places: NDArray[np.int64]
    counts: Floats
    """For how many places each one stands."""


def window_of(samples: Samples, silent_places: int = SILENT_PLACES) -> Window:
    samples = samples[: (SOUND_PLACES - _KEPT_WHOLE - 1) * _SAMPLES_A_PLACE]
    whole = len(samples) // _SAMPLES_A_PLACE + _KEPT_WHOLE
    edges = np.unique(np.linspace(whole, SOUND_PLACES, silent_places + 1).astype(np.int64))
    places = np.concatenate([np.arange(whole), (edges[:-1] + edges[1:]) // 2])
    counts = np.concatenate([np.ones(whole), np.diff(edges)]).astype(np.float32)
    samples = samples * np.float32(_PEAK / max(np.abs(samples).max(initial=0), 1e-6))
    return Window(_log_mel(np.pad(samples, (0, len(places) * _SAMPLES_A_PLACE - len(samples)))), places, counts)


def _log_mel(samples: Samples) -> Floats:
    spans = np.lib.stride_tricks.sliding_window_view(np.pad(samples, _SPAN // 2, "reflect"), _SPAN)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(spans * np.hanning(_SPAN + 1)[:-1])) ** 2
    levels = np.log10(np.maximum(_filters() @ power.T, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - _DEPTH) + 4) / 4, np.float32)


@cache
def _filters() -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz."""
    stretch = 27 / np.log(6.4)
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) * stretch, BANDS + 2)
    corners = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) / stretch))
    pitches = np.fft.rfftfreq(_SPAN, 1 / RATE)
    threes = np.lib.stride_tricks.sliding_window_view(corners, 3)
    return np.array([np.interp(pitches, three, (0, 2 / (three[2] - three[0]), 0)) for three in threes])
