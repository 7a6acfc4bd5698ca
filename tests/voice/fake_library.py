"""Stands in for the sounddevice library, with the faults of real sound systems."""

import threading

import numpy as np

RATE = 44_100
MME, DIRECT_SOUND, WASAPI, WDM_KS = APIS = "MME", "Windows DirectSound", "Windows WASAPI", "Windows WDM-KS"


class FakeStream:
    def __init__(self, library, device, channels, callback):
        self.name, self.api = device["name"], APIS[device["hostapi"]]
        self._library, self._channels, self._callback = library, channels, callback

    def start(self):
        self._library.streams.append(self)
        self._library.opened += 1

    def sound(self, gains=(1, 1)):
        samples = np.outer(0.5 * np.sin(np.arange(RATE // 10) / 10), gains[: self._channels])
        self._callback(samples, len(samples), None, None)

    def close(self, ignore_errors):
        self._library.step("close")
        self._library.streams.remove(self)


class FakeLibrary:
    """Like PortAudio, it sees what is plugged in only when it starts. A device is a name, or a name and its API."""

    class PortAudioError(Exception): ...

    def __init__(self, *devices):
        self.plugged, self.streams, self.opened = list(devices), [], 0
        self.refusal = lambda api, channels: None
        self.hangs_in, self.is_hanging, self.released = None, threading.Event(), threading.Event()

    def step(self, name):
        """The step that it `hangs_in` does not return until it is `released`. That happens once."""
        if name == self.hangs_in:
            self.hangs_in = None
            self.is_hanging.set()
            self.released.wait()

    def _terminate(self):
        assert not self.streams

    def _initialize(self):
        self.step("initialize")
        plugged = [(each, MME) if isinstance(each, str) else each for each in self.plugged]
        self._devices = [
            {
                "name": name,
                "index": index,
                "hostapi": APIS.index(api),
                "max_input_channels": 0 if "Speaker" in name else 2,
                "default_samplerate": float(RATE),
            }
            for index, (name, api) in enumerate(plugged)
        ]

    def query_hostapis(self, index):
        return {"name": APIS[index]}

    def query_devices(self, kind=None):
        inputs = [device for device in self._devices if device["max_input_channels"]]
        if kind and not inputs:
            raise self.PortAudioError("no default")
        return inputs[0] if kind else self._devices

    def InputStream(self, device, channels, callback, **options):
        self.step("open")
        if refusal := self.refusal(APIS[self._devices[device]["hostapi"]], channels):
            raise self.PortAudioError(refusal)
        return FakeStream(self, self._devices[device], channels, callback)
