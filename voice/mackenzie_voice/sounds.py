"""Converts audio to the form that this package uses: mono, 16,000 samples a second, from -1 to 1."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mackenzie_voice.errors import VoiceError

RATE = 16_000
RATES = range(4_000, 384_001)
Samples = NDArray[np.float32]

_MAX_PHRASE_SECONDS = 60
_UNKNOWN_LENGTH = 0x7FFF0000
"""A program that writes a WAV file into a pipe gives its length as this or more."""


class Resampler:
    """Converts a stream of any rate and any number of channels, chunk by chunk."""

    def __init__(self, rate: int) -> None:
        import soxr

        self.rate = rate
        self._stream = soxr.ResampleStream(rate, RATE, 1, quality="MQ")

    def __call__(self, chunk: NDArray[Any], last: bool = False) -> Samples:
        samples = chunk / 32768 if chunk.dtype == np.int16 else chunk
        samples = np.clip(np.nan_to_num(samples), -4, 4)
        mono = samples.mean(axis=1) if samples.ndim == 2 else samples
        return np.asarray(self._stream.resample_chunk(mono.astype(np.float32), last))


def read_sound(path: Path, max_seconds: int = _MAX_PHRASE_SECONDS) -> Samples:
    return np.concatenate(list(read_chunks(path, max_seconds, chunk_seconds=1)))


def read_chunks(path: Path, max_seconds: int, chunk_seconds: float) -> Iterator[Samples]:
    """Checks the file at once, and reads it as the chunks are taken."""
    if not path.is_file():
        raise VoiceError("there is no sound file {path}", path=path)
    with _open(path) as file:
        # libsndfile only logs that a file is shorter than its header says. But half a phrase can mean something else.
        declared = re.search(r"^data : (\d+) \(should be \d+\)", file.extra_info, re.MULTILINE)
        if declared and int(declared[1]) < _UNKNOWN_LENGTH:
            raise VoiceError("{path} is cut short", path=path)
        if file.samplerate not in RATES:
            raise VoiceError("{path} is not a WAV file, or it is damaged", path=path)
        if file.frames > max_seconds * file.samplerate:
            raise VoiceError("{path} is too long: at most {seconds} seconds", path=path, seconds=max_seconds)
    return _chunks(path, chunk_seconds)


def _chunks(path: Path, seconds: float) -> Iterator[Samples]:
    with _open(path) as file:
        resample = Resampler(file.samplerate)
        while len(chunk := file.read(round(seconds * file.samplerate), "float32")):
            yield resample(chunk)
    yield resample(np.zeros(0, np.float32), last=True)


@contextmanager
def _open(path: Path) -> Iterator[Any]:
    import soundfile

    try:
        with path.open("rb") as raw, soundfile.SoundFile(raw) as file:
            yield file
    except OSError as error:
        raise VoiceError("cannot read {path}: {cause}", path=path, cause=error) from error
    except soundfile.SoundFileError as error:
        raise VoiceError("{path} is not a WAV file, or it is damaged", path=path) from error
