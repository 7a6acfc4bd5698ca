"""The computer's own microphones. They are known by name, since their numbers shift."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from mackenzie_voice import microphones
from mackenzie_voice.microphones import AudioChunk, FileMicrophone, Microphone, MicrophoneFault, StreamMicrophone

DEFAULT = "default"
"""The name of whichever microphone the system prefers."""
_RETRY_SECONDS = 2.0
_WORDS_FOR_FORBIDDEN = "denied", "permission", "not permitted"
_library_lock = threading.RLock()
_in_use: set["DeviceMicrophone"] = set()


def is_file_name(written: str) -> bool:
    return written.lower().endswith(".wav") or os.path.isfile(written)


def open_microphone(written: str) -> Microphone:
    return FileMicrophone(Path(written)) if is_file_name(written) else DeviceMicrophone(written)


def list_microphones() -> list[str]:
    with suppress(OSError), _library_lock:
        return list(_devices(_sounddevice()))
    return []


def _sounddevice() -> Any:
    """The sounddevice module, with a fresh list of devices. Raises OSError if PortAudio is missing or fails."""
    try:
        import sounddevice

        if not _in_use:  # PortAudio sees what was plugged in only when it starts anew, which ends all streams.
            with suppress(sounddevice.PortAudioError):  # The last start may have failed.
                sounddevice._terminate()
            sounddevice._initialize()
    except Exception as error:  # PortAudioError cannot be named here, since the import may have failed.
        raise OSError(str(error)) from error
    return sounddevice


def _devices(library: Any) -> dict[str, Any]:
    """Input devices by name, the default first. Windows lists each under several APIs, and the first will do."""
    devices: dict[str, Any] = {}
    with suppress(library.PortAudioError):
        devices[DEFAULT] = library.query_devices(kind="input")
    for device in library.query_devices():
        if device["max_input_channels"] > 0:
            devices.setdefault(device["name"], device)
    return devices


class DeviceMicrophone(StreamMicrophone):
    """An unplugged microphone raises nothing: its sound just stops. So it is opened again whenever that happens."""

    def __init__(self, name: str, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(name, delay=0.1, clock=clock)
        self._stream: Any = None
        self._tried_at = -float("inf")
        self._has_worked = False

    def read(self) -> AudioChunk | None:
        if (
            self._stream is None or self.fault is MicrophoneFault.LOST
        ) and self._clock() - self._tried_at >= _RETRY_SECONDS:
            self._tried_at = self._clock()
            self._close_stream()
            self.silent_fault = self._open()
        chunk = super().read()
        if self._stream is None:
            self.fault = self.silent_fault
        return chunk

    def close(self) -> None:
        self._close_stream()
        super().close()

    def _open(self) -> MicrophoneFault:
        """Starts the stream. Returns the fault to report if no audio comes."""
        with _library_lock:
            try:
                library = _sounddevice()
            except OSError:
                return MicrophoneFault.NO_LIBRARY
            devices = _devices(library)
            fitting = (device for name, device in devices.items() if self.name.casefold() in name.casefold())
            device = devices.get(self.name) or next(fitting, None)
            if device is None:
                return MicrophoneFault.LOST if self._has_worked else MicrophoneFault.MISSING
            rate = round(device["default_samplerate"])
            try:
                self._stream = library.InputStream(
                    device=device["index"],
                    samplerate=rate,
                    channels=min(device["max_input_channels"], 2),  # An interface may have its microphone on the right.
                    blocksize=int(rate * microphones.CHUNK_SECONDS),
                    dtype="float32",
                    callback=lambda samples, *details: self.feed(samples.copy(), rate),
                )
                self._stream.start()
            except library.PortAudioError as error:
                self._close_stream()
                is_forbidden = any(word in str(error).lower() for word in _WORDS_FOR_FORBIDDEN)
                return MicrophoneFault.FORBIDDEN if is_forbidden else MicrophoneFault.BUSY
            _in_use.add(self)
            self._has_worked = True
            return MicrophoneFault.LOST

    def _close_stream(self) -> None:
        with _library_lock:
            stream, self._stream = self._stream, None
            _in_use.discard(self)
            if stream is not None:
                stream.close(ignore_errors=True)
