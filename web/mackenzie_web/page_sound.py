"""A page as the microphone, and whether any page is speaking, so that he does not take his own voice for an answer."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from mackenzie_voice.microphones import StreamMicrophone

_SILENCE = 2.0
"""Seconds after which another page may take the place of the one that records."""
_STILL_SPEAKING = 3.0
"""Seconds. A page that speaks says so each second, so one that dies leaves him deaf for no longer."""


class PageSound:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._microphone: StreamMicrophone | None = None
        self._page: str | None = None
        self._heard = float("-inf")
        self._speaking_until: dict[str, float] = {}

    @property
    def is_speaking(self) -> bool:
        return self._clock() < max(self._speaking_until.values(), default=float("-inf"))

    def set_speaking(self, page: str, now: bool) -> None:
        others = {name: until for name, until in self._speaking_until.items() if name != page and until > self._clock()}
        self._speaking_until = others | ({page: self._clock() + _STILL_SPEAKING} if now else {})

    def microphone(self) -> "StreamMicrophone":
        from mackenzie_voice.microphones import StreamMicrophone

        if self._microphone is None:
            self._microphone = StreamMicrophone()
        return self._microphone

    def feed(self, page: str, sound: bytes, rate: int) -> bool:
        """16-bit samples. False if this page is not the microphone. Raises a ValueError for what is no sound."""
        microphone, now = self._microphone, self._clock()
        if microphone is None or (page != self._page and now - self._heard < _SILENCE):
            return False
        microphone.feed(np.frombuffer(sound, "<i2"), rate)
        self._page, self._heard = page, now
        self.set_forbidden(False)
        return True

    def set_forbidden(self, forbidden: bool) -> None:
        from mackenzie_voice.microphones import MicrophoneFault

        if self._microphone:
            self._microphone.silent_fault = MicrophoneFault.PAGE_FORBIDDEN if forbidden else MicrophoneFault.NO_PAGE
