"""The computer's own microphones.

Any call into PortAudio may hang for good, as closing a stream does on a Mac (PortAudio/portaudio#1174). So each is made
on a thread that can be left behind, and no lock is held while a stream opens or closes.
"""

import atexit
import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from mackenzie_voice.device_names import Device, devices_for, offered
from mackenzie_voice.microphones import (
    CHUNK_SECONDS,
    FileMicrophone,
    Microphone,
    MicrophoneFault,
    StreamMicrophone,
)

_RETRY_SECONDS = 2.0
_CLOSES_WITHIN, _LISTS_WITHIN = 0.5, 3.0
"""Seconds, after which the call is left behind."""
_WORDS_FOR_FORBIDDEN = "denied", "permission", "not permitted"
_restarting = threading.Lock()
_in_use: set[threading.Thread] = set()
"""The threads whose stream is not yet closed."""
_listed: list[str] = []


def is_file_name(written: str) -> bool:
    return written.lower().endswith(".wav") or os.path.isfile(written)


def open_microphone(written: str) -> Microphone:
    return FileMicrophone(Path(written)) if is_file_name(written) else DeviceMicrophone(written)


def list_microphones() -> list[str]:
    """If PortAudio does not answer in time, this is the list that it gave last."""

    def ask() -> None:
        with _restarting, suppress(Exception):  # Opening a microphone tells what is wrong.
            library = _restarted_library()
            _listed[:] = offered(library) if library else []

    _start_thread(ask).join(_LISTS_WITHIN)
    return list(_listed)


def _start_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, name="mackenzie-microphone", daemon=True)
    thread.start()
    return thread


def _restarted_library() -> Any:
    """The sounddevice module, with a fresh list of devices, or None if PortAudio is missing or fails."""
    with suppress(Exception):  # PortAudioError cannot be named here, since the import may fail.
        import sounddevice

        atexit.unregister(getattr(sounddevice, "_exit_handler", print))  # It would wait for a stream that hangs.
        if not _in_use:  # PortAudio sees what was plugged in only when it starts anew, which ends all streams.
            with suppress(sounddevice.PortAudioError):  # The last start may have failed.
                sounddevice._terminate()
            sounddevice._initialize()
        return sounddevice
    return None


class DeviceMicrophone(StreamMicrophone):
    """An unplugged microphone raises nothing: its sound just stops. So it is opened again whenever that happens."""

    def __init__(self, name: str, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(name, delay=0.1, clock=clock)
        self._holder: threading.Thread | None = None
        self._unwanted = threading.Event()
        self._is_opening = self._has_worked = False
        self._error: Exception | None = None

    def close(self) -> None:
        self._let_go()
        super().close()

    def _ask_for_sound(self) -> None:
        if self._error:
            raise self._error
        super()._ask_for_sound()
        if not self._is_opening:
            self._let_go()
            self._is_opening, self._unwanted, self.silent_fault = True, threading.Event(), MicrophoneFault.BUSY
            self._holder = _start_thread(self._hold_stream, self._unwanted)

    def _let_go(self) -> None:
        self._unwanted.set()
        if self._holder:
            self._holder.join(_CLOSES_WITHIN)

    def _hold_stream(self, unwanted: threading.Event) -> None:
        def feed(samples: NDArray[Any], rate: int) -> None:
            if not unwanted.is_set():
                self.feed(samples.copy(), rate)

        with ExitStack() as cleanup:
            cleanup.callback(_in_use.discard, threading.current_thread())
            try:
                fault = self._open(feed, cleanup)
            except Exception as error:  # It is raised where the microphone is read.
                self._error, self._due = error, None
                return
            if fault:
                self.fail(fault, _RETRY_SECONDS)
                unwanted.set()
            else:
                self._has_worked, self.silent_fault = True, MicrophoneFault.LOST
                super()._ask_for_sound()  # Opening may have used up the patience.
            self._is_opening = False
            unwanted.wait()

    def _open(self, feed: Callable[[NDArray[Any], int], None], cleanup: ExitStack) -> MicrophoneFault | None:
        """Starts a stream in the first way that works, and leaves it to `cleanup`."""
        with _restarting:
            if (library := _restarted_library()) is None:
                return MicrophoneFault.NO_LIBRARY
            _in_use.add(threading.current_thread())
        fault = MicrophoneFault.LOST if self._has_worked else MicrophoneFault.MISSING
        for device in devices_for(self.name, library):
            # An interface may have its microphone on the right, and a headset may refuse the two that it claims.
            for channels in range(min(device["max_input_channels"], 2), 0, -1):
                try:
                    cleanup.callback(_started_stream(library, device, channels, feed).close, ignore_errors=True)
                    return None
                except library.PortAudioError as error:
                    if any(word in str(error).lower() for word in _WORDS_FOR_FORBIDDEN):
                        return MicrophoneFault.FORBIDDEN
                    fault = MicrophoneFault.BUSY
        return fault


def _started_stream(library: Any, device: Device, channels: int, feed: Callable[[NDArray[Any], int], None]) -> Any:
    rate = round(device["default_samplerate"])
    stream = library.InputStream(
        device=device["index"],
        samplerate=rate,
        channels=channels,
        blocksize=int(rate * CHUNK_SECONDS),
        dtype="float32",
        callback=lambda samples, *details: feed(samples, rate),
    )
    try:
        stream.start()
    except library.PortAudioError:
        stream.close(ignore_errors=True)
        raise
    return stream
