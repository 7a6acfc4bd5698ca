"""Makes the sound for a test."""

import numpy as np
import soundfile

from mackenzie_simulation import room
from mackenzie_voice.sounds import RATE
from tests.voice import voices


def sound(*parts, voice="flite:rms"):
    """Each part is a text, seconds of quiet, or samples. A faint hiss lies under it all."""
    pieces = [
        _trimmed(voices.spoken(part, voice))
        if isinstance(part, str)
        else room.silence(part)
        if isinstance(part, int | float)
        else part
        for part in (0.5, *parts, 0.3)
    ]
    samples = np.concatenate(pieces)
    return (samples + np.random.default_rng(0).normal(0, 0.001, len(samples))).astype(np.float32)


def _trimmed(samples):
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    return samples[loud[0] : loud[-1]]


def wav(path, *parts, **options):
    soundfile.write(path, sound(*parts, **options), RATE)
    return path
