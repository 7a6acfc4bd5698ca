"""Sound files and microphones."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from mackenzie_voice import devices
from mackenzie_voice.errors import VoiceError
from mackenzie_voice.microphones import FAULT_DELAY, MUTED_AFTER, MicrophoneFault, StreamMicrophone, first_fault
from mackenzie_voice.sounds import RATE, read_sound
from mackenzie_voice.vad import extract_speech


def tone(rate, seconds=1.0):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


@pytest.mark.parametrize(
    ("rate", "depth", "channels", "kind"),
    [
        (8000, "PCM_U8", 1, "WAV"),
        (8000, "ULAW", 1, "WAV"),
        (22050, "PCM_16", 2, "WAV"),
        (44100, "PCM_24", 2, "WAVEX"),
        (48000, "FLOAT", 6, "WAVEX"),
        (96000, "PCM_32", 1, "WAV"),
    ],
)
def test_any_usual_wav_file_is_read(tmp_path, rate, depth, channels, kind):
    path = tmp_path / "Flüsse.wav"
    soundfile.write(path, np.stack([tone(rate)] * channels, axis=1), rate, depth, format=kind)
    assert np.abs(read_sound(path) - tone(RATE))[200:-200].max() < 0.03


def test_a_file_written_into_a_pipe_has_no_length(tmp_path):
    soundfile.write(path := tmp_path / "piped.wav", tone(RATE), RATE)
    content = path.read_bytes()
    path.write_bytes(content[:4] + b"\xff" * 4 + content[8:40] + b"\xff" * 4 + content[44:])
    assert len(read_sound(path)) == RATE


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "not a WAV file"),
        (lambda content: b"two rivers" * 100, "not a WAV file"),
        (lambda content: content[:30], "not a WAV file"),
        (lambda content: content[:9000], "cut short"),
        (lambda content: content[:24] + (1).to_bytes(4, "little") + content[28:], "damaged"),
    ],
)
def test_a_broken_file_is_named(tmp_path, spoil, cause):
    soundfile.write(path := tmp_path / "broken.wav", tone(RATE), RATE)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(VoiceError, match=f"broken.wav.*{cause}"):
        read_sound(path)


def test_an_overlong_file_and_a_missing_one_are_named(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.zeros(61 * 8000), 8000)
    with pytest.raises(VoiceError, match="at most 60 seconds"):
        read_sound(tmp_path / "long.wav")
    with pytest.raises(VoiceError, match="no sound file"):
        read_sound(tmp_path)


@pytest.mark.parametrize("samples", [np.zeros(0), np.zeros(RATE), np.full(RATE, np.nan), np.full(RATE, 1e30)])
def test_nonsense_is_no_speech(tmp_path, samples):
    soundfile.write(tmp_path / "odd.wav", samples, RATE, "FLOAT")
    assert extract_speech(read_sound(tmp_path / "odd.wav")) is None


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_a_fed_microphone_marks_his_speech_and_names_silence():
    clock, speaks = Clock(), []
    microphone = StreamMicrophone(delay=0.3, clock=clock)
    microphone.is_playing_back = lambda: bool(speaks)

    def feed(samples):
        clock.now += 0.2
        microphone.feed(samples, 48000)
        return microphone.read()

    hiss = (tone(48000, 0.2) * 30000).astype(np.int16)
    assert (feed(hiss).during_playback, speaks.append(1), feed(hiss).during_playback) == (False, None, True)
    speaks.clear()
    assert [feed(hiss).during_playback for _ in range(2)] == [True, False]
    assert np.abs(feed(hiss).samples).max() == pytest.approx(15000 / 32768, abs=0.02)
    for _ in range(int(MUTED_AFTER / 0.2) + 2):
        feed(hiss * 0)
    assert microphone.fault is MicrophoneFault.MUTED
    clock.now += FAULT_DELAY + 1
    microphone.read()
    assert microphone.fault is MicrophoneFault.NO_PAGE
    feed(hiss)
    assert microphone.fault is None
    with pytest.raises(ValueError, match="samples a second"):
        microphone.feed(hiss, 0)


class FakeLibrary:
    """Like PortAudio, it sees what is plugged in only when it starts."""

    class PortAudioError(Exception): ...

    def __init__(self, *names):
        self.plugged, self.refusal, self.streams = list(names), None, []

    def _terminate(self):
        assert not self.streams

    def _initialize(self):
        self._devices = [
            {
                "name": name,
                "index": index,
                "max_input_channels": 0 if "Speaker" in name else 2,
                "default_samplerate": 44100.0,
            }
            for index, name in enumerate(self.plugged)
        ]

    def query_devices(self, kind=None):
        inputs = [device for device in self._devices if device["max_input_channels"]]
        if kind and not inputs:
            raise self.PortAudioError("no default")
        return inputs[0] if kind else self._devices

    def InputStream(self, device, callback, **options):
        if self.refusal:
            raise self.PortAudioError(self.refusal)
        stream = SimpleNamespace(name=self._devices[device]["name"], start=lambda: None)
        stream.sound = lambda: callback(np.stack([tone(44100, 0.1)] * 2, axis=1), 4410, None, None)
        stream.close = lambda **options: self.streams.remove(stream)
        self.streams.append(stream)
        return stream


@pytest.fixture
def library(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", fake := FakeLibrary("Speaker", "Built-in", "USB Headset"))
    monkeypatch.setattr(devices, "_in_use", set())
    return fake


def test_a_microphone_is_found_by_name_lost_and_found_again(library):
    assert devices.list_microphones() == ["default", "Built-in", "USB Headset"]
    microphone = devices.DeviceMicrophone("headset", clock := Clock())
    microphone.read()
    library.streams[0].sound()
    assert (library.streams[0].name, len(microphone.read().samples) > 0, microphone.fault) == (
        "USB Headset",
        True,
        None,
    )
    assert devices.list_microphones()[-1] == "USB Headset"

    library.plugged.remove("USB Headset")
    for _ in range(2):
        clock.now += FAULT_DELAY + 1
        microphone.read()
        assert microphone.fault is MicrophoneFault.LOST
    library.plugged.insert(0, "USB Headset")
    clock.now += FAULT_DELAY
    microphone.read()
    library.streams[0].sound()
    microphone.read()
    assert (library.streams[0].name, microphone.fault) == ("USB Headset", None)
    microphone.close()
    assert library.streams == []


@pytest.mark.parametrize(
    ("name", "refusal", "fault"),
    [
        ("webcam", None, MicrophoneFault.MISSING),
        ("Speaker", None, MicrophoneFault.MISSING),
        ("default", "Device unavailable", MicrophoneFault.BUSY),
        ("default", "Unanticipated host error: Access is denied", MicrophoneFault.FORBIDDEN),
    ],
)
def test_a_microphone_that_does_not_open_is_named(library, name, refusal, fault):
    library.refusal = refusal
    microphone = devices.open_microphone(name)
    microphone.read()
    assert microphone.fault is fault


def test_a_library_that_cannot_start_is_a_fault_and_no_crash(library):
    def fail():
        raise library.PortAudioError("Error initializing PortAudio")

    library._initialize = library._terminate = fail
    assert devices.list_microphones() == []
    assert first_fault(devices.open_microphone("default")) is MicrophoneFault.NO_LIBRARY
