"""Sound as the rest of this package takes it: one channel, 16,000 samples a second, from -1 to 1."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mackenzie_voice.errors import VoiceError

RATE = 16_000
RATES = range(4_000, 384_001)
Samples = NDArray[np.float32]

LONGEST_PHRASE_FILE = 60
"""Seconds."""
_OPEN_ENDED = 0x7FFF0000
"""A program that writes a WAV file into a pipe gives its length as this or more."""


class Converter:
    """Takes a stream piece by piece, with any rate and channels."""

    def __init__(self, rate: int) -> None:
        import soxr

        self.rate = rate
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="MQ")

    def __call__(self, piece: NDArray[Any], last: bool = False) -> Samples:
        samples = piece / 32768 if piece.dtype == np.int16 else piece
        samples = np.clip(np.nan_to_num(samples), -4, 4)
        mono = samples.mean(axis=1) if samples.ndim == 2 else samples
        return np.asarray(self._resampler.resample_chunk(mono.astype(np.float32), last))


class SoundFile:
    def __init__(self, path: Path, longest: int) -> None:
        """`longest` is in seconds."""
        import soundfile

        self._path = path
        if not path.is_file():
            raise VoiceError("there is no sound file {path}", path=path)
        try:
            self._file = soundfile.SoundFile(path.open("rb"))
        except OSError as error:
            raise VoiceError("cannot read {path}: {cause}", path=path, cause=error) from error
        except soundfile.SoundFileError as error:
            raise self._broken() from error
        # The library notes where a file is shorter than its header says, and reads on. Half a card is another card.
        promised = re.search(r"^data : (\d+) \(should be \d+\)", self._file.extra_info, re.MULTILINE)
        if promised and int(promised[1]) < _OPEN_ENDED:
            raise VoiceError("{path} is cut short", path=path)
        if self._file.samplerate not in RATES:
            raise self._broken()
        if self._file.frames > longest * self._file.samplerate:
            raise VoiceError("{path} is too long: at most {seconds} seconds", path=path, seconds=longest)

    def pieces(self, seconds: float) -> Iterator[Samples]:
        import soundfile

        convert = Converter(self._file.samplerate)
        try:
            with self._file.name, self._file as file:
                while len(piece := file.read(round(seconds * file.samplerate), "float32")):
                    yield convert(piece)
        except (soundfile.SoundFileError, OSError) as error:
            raise self._broken() from error
        yield convert(np.zeros(0, np.float32), last=True)

    def _broken(self) -> VoiceError:
        return VoiceError("{path} is not a WAV file, or it is damaged", path=self._path)


def read_sound(path: Path, longest: int = LONGEST_PHRASE_FILE) -> Samples:
    return np.concatenate(list(SoundFile(path, longest).pieces(1)))
