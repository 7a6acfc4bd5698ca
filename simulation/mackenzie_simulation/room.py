"""What a room does to sound on its way to the microphone."""

import numpy as np

from mackenzie_voice.sounds import RATE, Samples

SPEECH_LEVEL = 0.04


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


def rattle(rng: np.random.Generator, seconds: float = 1.0) -> Samples:
    """Wooden dice that knock against a tray."""
    sound, times = silence(seconds + 0.1), np.arange(int(0.05 * RATE)) / RATE
    for start in rng.uniform(0, seconds, int(25 * seconds)):
        ringing = sum(np.sin(2 * np.pi * pitch * times) for pitch in rng.uniform(500, 4500, 4))
        knock = (ringing + rng.normal(size=len(times))) * np.exp(-times / rng.uniform(0.003, 0.01))
        sound[int(start * RATE) :][: len(knock)] += knock * rng.uniform(0.01, 0.08)
    return sound


class Room:
    """Mixes all that sounds at the table, as time goes by."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.time = 0.0
        self._rng = rng
        self.noise: Samples = rng.normal(size=5 * RATE).astype(np.float32) * SPEECH_LEVEL / 100
        """A faint hiss, which goes on all evening."""
        self._sounds: list[tuple[str, int, int, Samples]] = []
        """Whose each is, when it starts and ends, and what is heard of it with its echo."""

    def play(self, whose: str, samples: Samples, level: float = 1) -> None:
        """`level` is 1 for the player's own speech."""
        heard, now = echoing(samples, self._rng), round(self.time * RATE)
        gain = level * SPEECH_LEVEL / loudness(heard[: len(samples)])
        self._sounds.append((whose, now, now + len(samples), heard * gain))

    def stop(self, whose: str) -> None:
        self._sounds = [sound for sound in self._sounds if sound[0] != whose]

    def is_sounding(self, whose: str) -> bool:
        return any(owner == whose and end > self.time * RATE for owner, _, end, _ in self._sounds)

    def until(self, time: float) -> Samples:
        first, last = round(self.time * RATE), round(time * RATE)
        mixed = self.noise.take(range(first, last), mode="wrap")
        for _, start, _, heard in self._sounds:
            part = heard[first - start : last - start]
            mixed[: len(part)] += part
        self._sounds = [sound for sound in self._sounds if sound[1] + len(sound[3]) > last]
        self.time = time
        return mixed
