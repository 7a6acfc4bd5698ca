"""Turns audio into the log-mel spectrogram that Whisper's encoder takes."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from mackenzie_models.whisper import AUDIO_POSITIONS, MEL_BANDS, EncoderInput
from mackenzie_voice.sounds import RATE, Samples

_FFT_SIZE, _HOP = 400, 160
_SAMPLES_A_POSITION = 2 * _HOP
_DYNAMIC_RANGE = 8  # In powers of ten.
_PEAK = 0.5
SILENT_POSITIONS = 200
"""Whisper was trained on audio padded with silence to 30 seconds, and goes wrong without the padding. But silent
positions are much alike, so this many stand in for them all. Half as many sometimes lose a word."""
_SPACING_EXPONENT = 1.5  # The stand-ins lie closer together near the audio.
_TRAILING_POSITIONS = 10  # These follow the audio before the stand-ins begin.
_NOISE_PERCENTILE, _ECHO_DELAYS = 15, range(4, 9)  # The delays are in hops.
_NOISE_FACTOR, _ECHO_FACTOR, _SPECTRAL_FLOOR = 2.0, 0.15, 0.2


def window_of(samples: Samples, denoise: bool, silent_positions: int = SILENT_POSITIONS) -> EncoderInput:
    samples = samples[: (AUDIO_POSITIONS - _TRAILING_POSITIONS - 1) * _SAMPLES_A_POSITION]
    exact = len(samples) // _SAMPLES_A_POSITION + _TRAILING_POSITIONS
    spacing = np.linspace(0, 1, silent_positions + 1) ** _SPACING_EXPONENT
    edges = np.unique((exact + (AUDIO_POSITIONS - exact) * spacing).astype(int))
    positions = np.concatenate([np.arange(exact), (edges[:-1] + edges[1:]) // 2]).astype(np.int64)
    counts = np.concatenate([np.ones(exact), np.diff(edges)]).astype(np.float32)
    samples = samples * np.float32(_PEAK / max(np.abs(samples).max(initial=0), 1e-6))
    power = _mel_power(np.pad(samples, (0, len(positions) * _SAMPLES_A_POSITION - len(samples))))
    levels = np.log10(np.maximum(_denoised(power, len(samples) // _HOP) if denoise else power, 1e-10))
    scaled = (np.maximum(levels, levels.max() - _DYNAMIC_RANGE) + 4) / 4  # As in Whisper's training.
    return EncoderInput(scaled.astype(np.float32), positions, counts)


def _mel_power(samples: Samples) -> NDArray[np.float64]:
    padded = np.pad(samples, _FFT_SIZE // 2, "reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FFT_SIZE)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(_FFT_SIZE + 1)[:-1])) ** 2
    return np.asarray(_mel_filters() @ power.T)


def _denoised(power: NDArray[np.float64], audio_frames: int) -> NDArray[np.float64]:
    """Spectral subtraction of each band's steady noise, and of the echo of the frames just before."""
    noise = np.percentile(power[:, : max(audio_frames, 1)], _NOISE_PERCENTILE, axis=1, keepdims=True)
    echo = np.mean([np.pad(power, ((0, 0), (delay, 0)))[:, :-delay] for delay in _ECHO_DELAYS], axis=0)
    return np.asarray(np.maximum(power - _NOISE_FACTOR * noise - _ECHO_FACTOR * echo, _SPECTRAL_FLOOR * power))


@cache
def _mel_filters() -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz."""
    stretch = 27 / np.log(6.4)
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) * stretch, MEL_BANDS + 2)
    corners = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) / stretch))
    frequencies = np.fft.rfftfreq(_FFT_SIZE, 1 / RATE)
    triangles = np.lib.stride_tricks.sliding_window_view(corners, 3)
    return np.array([np.interp(frequencies, each, (0, 2 / (each[2] - each[0]), 0)) for each in triangles])
