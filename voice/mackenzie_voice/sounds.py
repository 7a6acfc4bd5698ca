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
_UNKNOWN_LENGTH = 0x7F000000
"""A program that writes a sound file into a pipe gives its length as this or more."""
_HEADER_SLACK = 64
"""Bytes. Some programs count the header into a length."""
_WRONG_LENGTH = re.compile(r"^ *(?:RIF[FX]|FORM|data)(?: size)? *: (\d+) \(should be (\d+)\)", re.I | re.M)
_LEAST_SHARE = 0.97
"""Of the frames that a file announces. For MP3 their number may be an estimate."""
_OPPOSED = 3
"""Two channels are in opposite phase if their difference has this many times the power of their sum."""


class Resampler:
    """Converts a stream of any rate and any number of channels, chunk by chunk."""

    def __init__(self, rate: int) -> None:
        import soxr

        self.rate = rate
        self._stream = soxr.ResampleStream(rate, RATE, 1, quality="MQ")

    def __call__(self, chunk: NDArray[Any], last: bool = False) -> Samples:
        samples = chunk / 32768 if chunk.dtype == np.int16 else chunk
        samples = np.clip(np.nan_to_num(samples), -4, 4)
        mono = _mixed(samples) if samples.ndim == 2 else samples
        return np.asarray(self._stream.resample_chunk(mono.astype(np.float32), last))


def _mixed(samples: NDArray[Any]) -> NDArray[Any]:
    """The mean of the channels. One that is wired the wrong way round is turned over, or it would cancel the others."""
    total: NDArray[Any] = samples[:, 0]
    for channel in samples.T[1:]:
        is_opposed = len(channel) and np.var(total - channel) > _OPPOSED * np.var(total + channel)
        total = total - channel if is_opposed else total + channel
    return np.asarray(total / samples.shape[1])


def read_sound(path: Path, max_seconds: int = _MAX_PHRASE_SECONDS) -> Samples:
    return np.concatenate(list(read_chunks(path, max_seconds, chunk_seconds=1)))


def read_chunks(path: Path, max_seconds: int, chunk_seconds: float) -> Iterator[Samples]:
    """Checks the file at once, and reads it as the chunks are taken."""
    if not path.is_file():
        raise VoiceError("there is no sound file {path}", path=path)
    with _open(path) as file:
        if _is_cut(file.extra_info):
            raise VoiceError("{path} is cut short", path=path)
        if file.samplerate not in RATES:
            raise VoiceError("{path} is not a WAV file, or it is damaged", path=path)
        if file.frames > max_seconds * file.samplerate:
            raise VoiceError("{path} is too long: at most {seconds} seconds", path=path, seconds=max_seconds)
    return _chunks(path, chunk_seconds)


def _is_cut(log: str) -> bool:
    """libsndfile only logs that a file is shorter than it says. But half a phrase can mean something else."""
    lengths = _WRONG_LENGTH.findall(log)
    is_short = any(int(true) + _HEADER_SLACK < int(said) < _UNKNOWN_LENGTH for said, true in lengths)
    return is_short or "Last page lacks an end-of-stream bit" in log


def _chunks(path: Path, seconds: float) -> Iterator[Samples]:
    with _open(path) as file:
        resample = Resampler(file.samplerate)
        while len(chunk := file.read(round(seconds * file.samplerate), "float32")):
            yield resample(chunk)
        if file.seekable() and file.tell() < _LEAST_SHARE * file.frames:
            raise VoiceError("{path} is cut short", path=path)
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
