"""What a room does to sound on its way to the microphone. All sound here has 16,000 samples a second."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
RATE = 16_000


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def loudness(samples: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(samples))))


def echoing(samples: Samples, rng: np.random.Generator, fades_in: float = 0.5, echo: float = 0.7) -> Samples:
    """The echo takes `fades_in` seconds to fall by 60 dB, and is `echo` times as loud as the direct sound."""
    times = np.arange(int(fades_in * RATE)) / RATE
    response = rng.normal(size=len(times)) * 10 ** (-3 * times / fades_in) * (times > 0.005)
    response *= echo / np.linalg.norm(response)
    response[0] = 1
    length = len(samples) + len(response)
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))[:length].astype(np.float32)


def in_a_room(speech: Samples, noise: Samples, rng: np.random.Generator, down: float = 15) -> Samples:
    """With an echo, half a second before and after, and a stretch of `noise` that is `down` decibels softer."""
    heard = echoing(speech, rng, rng.uniform(0.3, 0.6), rng.uniform(0.5, 1.0))
    level = loudness(heard[: len(speech)])
    heard = np.concatenate([silence(0.5), heard, silence(0.5)])
    stretch = np.resize(np.roll(noise, -rng.integers(len(noise))), len(heard))
    heard += stretch * level / loudness(stretch) * 10 ** (-down / 20)
    return heard * np.float32(rng.uniform(0.05, 0.8) / np.abs(heard).max())


def rattle(rng: np.random.Generator, seconds: float = 1.0) -> Samples:
    """Wooden dice that knock against a tray."""
    sound, times = silence(seconds + 0.1), np.arange(int(0.05 * RATE)) / RATE
    for start in rng.uniform(0, seconds, int(25 * seconds)):
        ringing = sum(np.sin(2 * np.pi * pitch * times) for pitch in rng.uniform(500, 4500, 4))
        knock = (ringing + rng.normal(size=len(times))) * np.exp(-times / rng.uniform(0.003, 0.01))
        sound[int(start * RATE) :][: len(knock)] += knock * rng.uniform(0.01, 0.08)
    return sound
