"""One page as the microphone, and which pages are speaking, so that their speech is not heard as an answer."""

import time
from collections.abc import Callable

import numpy as np

from mackenzie_voice.microphones import MicrophoneFault, StreamMicrophone

_SPEAKING_TIMEOUT = 3.0
"""Seconds. A speaking page says so once a second, so a page that dies counts as speaking no longer than this."""
_FAULTS = {"NotAllowedError": MicrophoneFault.PAGE_FORBIDDEN, "NotFoundError": MicrophoneFault.MISSING}
"""By the name of the browser's error. Any other means that the microphone is busy."""


class PageSound:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.page: str | None = None
        """The page that records while he listens through one."""
        self._clock = clock
        self._microphone: StreamMicrophone | None = None
        self._speaking_until: dict[str, float] = {}

    @property
    def is_speaking(self) -> bool:
        return self._clock() < max(self._speaking_until.values(), default=float("-inf"))

    def set_speaking(self, page: str, now: bool) -> None:
        others = {name: until for name, until in self._speaking_until.items() if name != page and until > self._clock()}
        self._speaking_until = others | ({page: self._clock() + _SPEAKING_TIMEOUT} if now else {})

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
