"""Live microphones, on a clock of the test's own."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest

from mackenzie_table.running.commands import ListRequest
from mackenzie_voice import devices, microphones
from mackenzie_voice.microphones import FAULT_DELAY, MUTED_AFTER, MicrophoneFault, StreamMicrophone, first_fault
from tests.support import Seat
from tests.voice.fake_library import DIRECT_SOUND, MME, WASAPI, WDM_KS, FakeLibrary
from tests.voice.test_sounds import tone
from tests.web.served import eventually

ARRAY, HEADSET = "Microphone Array (Realtek(R) Audio)", "Headset Microphone (Jabra Evolve 20)"
MIX = "Stereo Mix (Realtek(R) Audio)"
WINDOWS = [
    *((name[:31], MME) for name in ("Microsoft Sound Mapper - Input", ARRAY, HEADSET, MIX, "Speakers")),
    *((name, DIRECT_SOUND) for name in ("Primary Sound Capture Driver", ARRAY, HEADSET, MIX)),
    *((name, WASAPI) for name in (HEADSET, MIX, ARRAY)),
    ("Microphone Array 1 (Realtek HD Audio Mic input with SST)", WDM_KS),
    ("Headset (@System32\\drivers\\bthhfenum.sys,#2;%1 Hands-Free%0\r\n;(Buds))", WDM_KS),
]
LONGER_THAN_ANY_START = 13


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def library(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", fake := FakeLibrary("Speaker", "Built-in", "USB Headset"))
    monkeypatch.setattr(devices, "_in_use", set())
    monkeypatch.setattr(microphones, "CHUNK_SECONDS", 0.01)
    yield fake
    fake.released.set()


@pytest.fixture
def device(library, clock):
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(closing(devices.DeviceMicrophone(name, clock)))
        library.released.set()


def read_until(microphone, condition):
    eventually(lambda: (microphone.read(), condition())[1], seconds=10)


def opened(microphone, library):
    count = library.opened
    read_until(microphone, lambda: library.opened > count)
    microphone.read()
    return library.streams[-1]


def test_a_fed_microphone_marks_his_speech_and_names_silence(clock):
    microphone, speaks = StreamMicrophone(delay=0.3, clock=clock), []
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


def test_a_microphone_is_found_by_name_lost_and_found_again(library, device, clock):
    assert devices.list_microphones() == ["default", "Built-in", "USB Headset"]
    stream = opened(microphone := device("headset"), library)
    stream.sound()
    assert (stream.name, len(microphone.read().samples) > 0, microphone.fault) == ("USB Headset", True, None)
    assert devices.list_microphones()[-1] == "USB Headset"

    library.plugged.remove("USB Headset")
    for _ in range(3):
        clock.now += FAULT_DELAY + 1
        read_until(microphone, lambda: not library.streams)
        assert microphone.fault is MicrophoneFault.LOST
    library.plugged.insert(0, "USB Headset")
    clock.now += LONGER_THAN_ANY_START
    stream = opened(microphone, library)
    assert microphone.fault is MicrophoneFault.LOST
    stream.sound()
    microphone.read()
    assert (stream.name, microphone.fault) == ("USB Headset", None)
    microphone.close()
    assert library.streams == []


@pytest.mark.parametrize("needs", [2.5, 8])
def test_a_headset_that_starts_slowly_is_waited_for_each_time(library, device, clock, needs):
    microphone = device("headset")
    clock.now += 300  # The model is downloaded first.
    for times, fault in enumerate([None, MicrophoneFault.LOST], 1):
        stream = opened(microphone, library)
        clock.now += needs
        microphone.read()
        assert (microphone.fault, library.opened) == (fault, times)
        stream.sound()
        assert (microphone.read().samples.any(), microphone.fault) == (True, None)
        clock.now += FAULT_DELAY + 1


def test_a_microphone_that_opens_and_never_sounds_is_named_and_opened_again(library, device, clock):
    opened(microphone := device("headset"), library)
    clock.now += LONGER_THAN_ANY_START
    assert (library.streams != [], opened(microphone, library).name) == (True, "USB Headset")
    assert (microphone.fault, len(library.streams)) == (MicrophoneFault.LOST, 1)


def test_a_device_with_its_channels_in_opposite_phase_is_heard(library, device):
    opened(microphone := device("headset"), library).sound(gains=(1, -1))
    assert np.abs(microphone.read().samples).max() == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    ("plugged", "listed"),
    [
        (WINDOWS, [HEADSET, ARRAY]),
        (["Webcam (hw:1,0)", "sysdefault", "speexrate", "upmix", "pulse", "default"], ["Webcam (hw:1,0)", "pulse"]),
    ],
)
def test_each_microphone_is_listed_once_by_its_whole_name(library, plugged, listed):
    library.plugged = plugged
    assert devices.list_microphones() == ["default", *listed]


@pytest.mark.parametrize(
    ("written", "refusal", "name", "api"),
    [
        ("jabra", lambda api, channels: None, HEADSET, DIRECT_SOUND),
        (ARRAY[:31], lambda api, channels: None, ARRAY, DIRECT_SOUND),  # As an earlier version stored it.
        (ARRAY, lambda api, channels: api != WASAPI and "Unanticipated host error", ARRAY, WASAPI),
        (ARRAY, lambda api, channels: channels > 1 and "Invalid number of channels", ARRAY, DIRECT_SOUND),
        ("stereo mix", lambda api, channels: None, MIX, MME),
    ],
)
def test_windows_opens_a_microphone_in_the_first_way_that_works(library, device, written, refusal, name, api):
    library.plugged, library.refusal = WINDOWS, refusal
    stream = opened(device(written), library)
    assert (stream.name, stream.api) == (name, api)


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
    library.refusal = lambda api, channels: refusal
    assert first_fault(devices.open_microphone(name)) is fault


def test_a_library_that_cannot_start_is_a_fault_and_no_crash(library):
    def fail():
        raise library.PortAudioError("Error initializing PortAudio")

    library._initialize = library._terminate = fail
    assert devices.list_microphones() == []
    assert first_fault(devices.open_microphone("default")) is MicrophoneFault.NO_LIBRARY


def test_an_unforeseen_error_of_the_library_reaches_the_reader(library):
    library.query_devices = lambda: b"\xff".decode()
    with pytest.raises(UnicodeDecodeError):
        first_fault(devices.open_microphone("USB"))


@pytest.fixture
def returns(library, device):
    """Calls a function, and fails if that hangs."""
    with ThreadPoolExecutor() as pool:
        yield lambda function, *arguments: pool.submit(function, *arguments).result(10)
        library.released.set()


def test_a_stream_that_never_closes_holds_up_neither_the_game_nor_the_next_microphone(library, device, returns):
    stuck = opened(microphone := device("headset"), library)
    library.hangs_in = "close"
    returns(microphone.close)
    assert library.is_hanging.wait(10)
    returns((seat := Seat()).say, ListRequest.MICROPHONES)
    assert seat.host.snapshot.listings.microphones == ("default", "Built-in", "USB Headset")
    assert returns(opened, device("built-in"), library).name == "Built-in"
    stuck.sound()
    assert microphone.backlog == 0


@pytest.mark.parametrize("step", ["initialize", "open"])
def test_a_library_that_hangs_while_it_opens_is_named_and_may_recover(
    library, device, clock, returns, step, monkeypatch
):
    listed = devices.list_microphones()
    monkeypatch.setattr(devices, "_LISTS_WITHIN", 0.1)
    library.hangs_in = step
    returns((microphone := device("headset")).read)
    assert library.is_hanging.wait(10)
    assert returns(devices.list_microphones) == listed
    for _ in range(2):
        clock.now += LONGER_THAN_ANY_START
        microphone.read()
        assert microphone.fault is MicrophoneFault.BUSY
    library.released.set()
    eventually(lambda: library.streams)[0].sound()
    assert (microphone.read().samples.any(), microphone.fault, library.opened) == (True, None, 1)


def test_the_program_ends_although_a_stream_never_closes():
    program = """if True:
        import atexit, sys
        from mackenzie_voice.devices import DeviceMicrophone
        from tests.voice.fake_library import FakeLibrary

        sys.modules["sounddevice"] = library = FakeLibrary("Built-in")
        library._exit_handler = atexit.register(library.released.wait)
        library.hangs_in, microphone = "close", DeviceMicrophone("default")
        while not library.streams:
            microphone.read()
        microphone.close()
    """
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True, timeout=30)
