"""One page as the microphone, and which pages speak: their speech is no answer, and replaces the computer's."""

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mackenzie_voice.microphones import MicrophoneFault, StreamMicrophone

_SPEAKING_TIMEOUT = 3.0
"""Seconds. A page with a voice reports once a second, so one that dies is believed no longer than this."""
_FAULTS = {"NotAllowedError": MicrophoneFault.PAGE_FORBIDDEN, "NotFoundError": MicrophoneFault.MISSING}
"""By the name of the browser's error. Any other means that the microphone is busy."""


class _Voice(NamedTuple):
    works: bool
    is_speaking: bool
    told_at: float


class PageSound:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.page: str | None = None
        """The page that records while he listens through one."""
        self._clock = clock
        self._microphone: StreamMicrophone | None = None
        self._voices: dict[str, _Voice] = {}

    @property
    def is_speaking(self) -> bool:
        return any(voice.is_speaking for voice in self._present_voices().values())

    @property
    def has_voice(self) -> bool:
        return any(voice.works for voice in self._present_voices().values())

    def set_voice(self, page: str, works: bool, is_speaking: bool) -> None:
        self._voices = self._present_voices() | {page: _Voice(works, is_speaking, self._clock())}

    def _present_voices(self) -> dict[str, _Voice]:
        return {page: each for page, each in self._voices.items() if self._clock() - each.told_at < _SPEAKING_TIMEOUT}

    def microphone(self) -> StreamMicrophone:
        """A new one, which has neither the sound nor the faults of the last time that he listened."""
        self._microphone = StreamMicrophone()
        return self._microphone

    def feed(self, page: str, sound: bytes, rate: int) -> bool:
        """Takes 16-bit samples. False if this page is not the microphone. Raises a ValueError for malformed audio."""
        if self._microphone is None or page != self.page:
            return False
        self._microphone.feed(np.frombuffer(sound, "<i2"), rate)
        self._microphone.silent_fault = MicrophoneFault.NO_PAGE
        return True

    def fail(self, page: str, error: str) -> None:
        """The page's browser has refused its microphone with the error of that name."""
        if self._microphone and page == self.page:
            self._microphone.fail(_FAULTS.get(error, MicrophoneFault.BUSY))
