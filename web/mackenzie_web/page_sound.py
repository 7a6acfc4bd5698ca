"""A page as the microphone. It also tracks which pages are speaking, so that their speech is not heard as an answer."""

import time
from collections.abc import Callable

import numpy as np

from mackenzie_voice.microphones import MicrophoneFault, StreamMicrophone

_TAKEOVER_AFTER = 2.0
"""Seconds without audio from the recording page, after which another page may replace it."""
_SPEAKING_TIMEOUT = 3.0
"""Seconds. A speaking page says so once a second, so a page that dies mutes the microphone no longer than this."""


class PageSound:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._microphone: StreamMicrophone | None = None
        self._page: str | None = None
        self._received_at = float("-inf")
        self._speaking_until: dict[str, float] = {}

    @property
    def is_speaking(self) -> bool:
        return self._clock() < max(self._speaking_until.values(), default=float("-inf"))

    def set_speaking(self, page: str, now: bool) -> None:
        others = {name: until for name, until in self._speaking_until.items() if name != page and until > self._clock()}
        self._speaking_until = others | ({page: self._clock() + _SPEAKING_TIMEOUT} if now else {})

    def microphone(self) -> StreamMicrophone:
        if self._microphone is None:
            self._microphone = StreamMicrophone()
        return self._microphone

    def feed(self, page: str, sound: bytes, rate: int) -> bool:
        """Takes 16-bit samples. False if this page is not the microphone. Raises a ValueError for malformed audio."""
        microphone, now = self._microphone, self._clock()
        if microphone is None or (page != self._page and now - self._received_at < _TAKEOVER_AFTER):
            return False
        microphone.feed(np.frombuffer(sound, "<i2"), rate)
        self._page, self._received_at = page, now
        self.set_forbidden(False)
        return True

    def set_forbidden(self, forbidden: bool) -> None:
        if self._microphone:
            self._microphone.silent_fault = MicrophoneFault.PAGE_FORBIDDEN if forbidden else MicrophoneFault.NO_PAGE
