"""The computer's own cameras on each system, with stand-ins for OpenCV and for the library that lists them."""

import os
import signal
import sys
import threading
import time
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import cv2
import pytest

from mackenzie_table.game.records import Settings
from mackenzie_table.running.camera import first_camera
from mackenzie_table.telling import faults, language
from mackenzie_vision import sources
from mackenzie_vision.sources import ask_permission, devices, list_cameras
from mackenzie_vision.sources.devices import Webcam, WebcamInfo
from mackenzie_vision.sources.live import ConnectError, LiveSource
from tests.vision.test_sources import grey

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGUSR1")


@pytest.fixture(autouse=True)
def undo_macos(monkeypatch):
    monkeypatch.setenv("OPENCV_AVFOUNDATION_SKIP_AUTH", "1")
    install = signal.signal
    yield
    if sys.platform != "win32":
        install(signal.SIGUSR1, signal.SIG_DFL)


class StubbornCapture:
    """Ignores every request, and gives grey frames of its own size."""

    def __init__(self, opens=True):
        self.isOpened, self.numbers = lambda: opens, []
        self.set, self.release, self.read = lambda *wish: False, lambda: None, lambda: (True, grey(90)[..., 0])

    def __call__(self, number, backend):
        self.numbers.append(number)
        return self


def test_a_camera_is_found_again_by_name_and_its_own_frame_size_is_used(monkeypatch):
    cameras, capture = [WebcamInfo(0, "Built-in"), WebcamInfo(1, "USB Cam")], StubbornCapture()
    monkeypatch.setattr(devices, "list_cameras", lambda: cameras)
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    webcam = Webcam("1")
    cameras[:] = [WebcamInfo(0, "USB Cam"), WebcamInfo(1, "Built-in")]
    assert next(webcam.frames())().shape == (48, 64, 3)
    assert (webcam.name, Webcam("usb").name, capture.numbers) == ("USB Cam", "USB Cam", [0])


@pytest.mark.parametrize(
    ("platform", "name", "fault"),
    [("win32", "Cam", "busy"), ("darwin", "Cam", "forbidden"), ("linux", "Gone", "missing")],
)
def test_why_a_camera_does_not_open(monkeypatch, platform, name, fault):
    monkeypatch.setattr(devices, "list_cameras", lambda: [WebcamInfo(0, "Cam")])
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(cv2, "VideoCapture", StubbornCapture(opens=False))
    with pytest.raises(ConnectError) as refusal:
        next(Webcam(name).frames())
    assert refusal.value.fault == fault


@needs_signals
def test_macos_is_asked_for_permission_on_the_main_thread_before_any_screen(monkeypatch, run):
    threads, capture = [], StubbornCapture()
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(devices, "list_cameras", list)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *given: threads.append(threading.current_thread()) or capture)
    monkeypatch.setattr("mackenzie_cli.playing.show_screens", lambda host, **_: threads.append("screen") or host.stop())
    run.done("--camera", "Cam")
    assert threads == [threading.main_thread(), "screen"]


class Laptop:
    """`listed` holds the (number, name, path) of the cameras, and `directshow` those that DirectShow has."""

    def __init__(self, monkeypatch, platform, *listed, directshow=()):
        self.listed, self.directshow, self.opened = list(listed), directshow, []
        self.rates, self.rate, self.failing_reads = (30,), None, 0
        monkeypatch.setattr(devices, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda backend: self.enumerate(backend))
        monkeypatch.setattr(cv2, "VideoCapture", lambda number, backend: self.open(number, backend))

    def enumerate(self, backend):
        listed = self.directshow if backend == cv2.CAP_DSHOW else self.listed
        return [SimpleNamespace(index=number, name=name, path=path) for number, name, path in listed]

    def open(self, number, backend):
        self.opened.append((number, backend == cv2.CAP_DSHOW))
        failures = iter([(False, None)] * self.failing_reads)
        return SimpleNamespace(
            isOpened=lambda: True,
            set=self.set,
            get=lambda setting: self.rate,
            read=lambda: time.sleep(0.005) or next(failures, (True, grey(90))),
            release=lambda: None,
        )

    def set(self, setting, wish):
        if setting == cv2.CAP_PROP_FPS:
            self.rate = min(self.rates, key=lambda rate: abs(rate - wish))
        return True


def refusal_of(webcam):
    with pytest.raises(ConnectError) as refusal:
        next(webcam.frames())
    return refusal.value.fault


@needs_signals
def test_on_macos_a_camera_that_is_plugged_in_is_found_while_the_main_thread_waits(monkeypatch):
    laptop, plugged, fresh = Laptop(monkeypatch, "darwin"), [], Laptop.enumerate

    def enumerate_as_macos_does(backend):
        if threading.current_thread() is threading.main_thread():
            laptop.listed = list(plugged)
        return fresh(laptop, backend)

    laptop.enumerate = enumerate_as_macos_does
    ask_permission("USB Cam")
    webcam, frames = Webcam("USB Cam"), []
    plugged.append((0, "USB Cam", "0x1410"))
    game = threading.Thread(target=lambda: frames.append(next(webcam.frames())))
    game.start()
    game.join()
    assert len(frames) == 1


@needs_signals
def test_on_macos_a_camera_that_is_chosen_after_the_phone_is_still_asked_for(monkeypatch):
    laptop = Laptop(monkeypatch, "darwin", (0, "Cam", "0x1410"))
    monkeypatch.delenv("OPENCV_AVFOUNDATION_SKIP_AUTH")
    ask_permission("phone")
    assert laptop.opened == []
    game = threading.Thread(target=lambda: next(Webcam("Cam").frames()))
    game.start()
    game.join()
    assert (len(laptop.opened), os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"]) == (2, "1")


def test_on_macos_reads_that_give_up_before_the_first_frame_do_not_reopen_the_camera(monkeypatch):
    laptop = Laptop(monkeypatch, "darwin", (0, "Cam", "0x1410"))
    laptop.failing_reads = 4
    assert next(Webcam("Cam").frames())().shape == (48, 64, 3)
    assert len(laptop.opened) == 1


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_a_camera_that_opens_but_fails_every_read_is_busy_and_not_forbidden(monkeypatch, platform):
    Laptop(monkeypatch, platform, (0, "Cam", "0x1410")).failing_reads = 1000
    assert refusal_of(Webcam("Cam")) == "busy"


def test_on_windows_directshow_only_cameras_are_listed_once_and_opened_there(monkeypatch):
    usb = r"\\?\usb#vid_046d&pid_0825#7&1#"
    directshow = [(0, "OBS Virtual Camera", ""), (1, "Logi C270", usb + "{65e8773d}")]
    laptop = Laptop(monkeypatch, "win32", (0, "Logitech C270", usb + "{e5323777}"), directshow=directshow)
    assert [(each.number, each.name) for each in list_cameras()] == [(0, "Logitech C270"), (1, "OBS Virtual Camera")]
    for written in "obs", "1", "0":
        next(Webcam(written).frames())
    assert laptop.opened == [(0, True), (0, True), (0, False)]


@pytest.mark.parametrize("platform", ["win32", "linux"])
@pytest.mark.parametrize(("rates", "taken"), [((5, 30), 30), ((10, 25), 25), ((5, 60), 60), ((7.5,), 7.5)])
def test_a_slow_rate_is_not_taken_because_it_is_nearest(monkeypatch, platform, rates, taken):
    laptop = Laptop(monkeypatch, platform, (0, "Cam", ""))
    laptop.rates = rates
    next(Webcam("Cam").frames())
    assert laptop.rate == taken


@pytest.mark.parametrize(
    ("listed", "colour"),
    [
        ([(2, "Logitech BRIO"), (0, "Logitech BRIO")], 0),
        ([(10, "Integrated Camera: Integrated I"), (2, "Integrated Camera: Integrated C")], 2),
        ([(0, "HP Wide Vision: HP IR Camera"), (2, "HP Wide Vision: HP Wide Vision")], 2),
    ],
)
def test_on_linux_the_default_camera_is_not_the_infrared_one(monkeypatch, listed, colour):
    laptop = Laptop(monkeypatch, "linux", *((number, name, f"video{number}") for number, name in listed))
    with closing(first_camera(None, Settings())) as source:
        while not source.read():
            pass
    assert laptop.opened[0][0] == colour


@pytest.mark.parametrize(("written", "twin"), [("Cam", "right"), ("Cam (2)", "left"), ("0", "right")])
def test_of_two_cameras_with_one_name_only_ours_is_taken_wherever_it_comes_back(monkeypatch, written, twin):
    laptop = Laptop(monkeypatch, "darwin", (0, "Cam", "left"), (1, "Cam", "right"))
    webcam = Webcam(written)
    laptop.listed = [(0, "Cam", twin), (1, "Cam Link", "back")]
    assert refusal_of(webcam) == "missing"
    laptop.listed = [(0, "Cam", twin), (1, "Cam Link", "back"), (2, "Cam", "another port")]
    next(webcam.frames())
    assert laptop.opened == [(2, False)]


def test_a_virtual_cameras_still_picture_is_not_frozen(monkeypatch):
    Laptop(monkeypatch, "win32", (0, "Cam", "usb"), directshow=[(0, "Phone Link", "")])
    seen = {}
    for name in "Cam", "Phone Link":
        now = [0]
        with closing(LiveSource(Webcam(name), lambda now=now: now[0])) as source:
            while now[0] < 5:
                now[0] += bool(source.read())
            seen[name] = source.fault
    assert seen == {"Cam": "frozen", "Phone Link": None}


@pytest.mark.parametrize("command", ["doctor --camera", "watch"])
def test_a_camera_that_takes_seconds_to_open_is_waited_for(monkeypatch, run, command):
    laptop, now, made = Laptop(monkeypatch, "linux", (0, "Cam", "")), [0.0], []

    def open_slowly(*given):
        now[0] += 4.5
        while not made[0].fault:
            time.sleep(0.01)
        return Laptop.open(laptop, *given)

    def live_source(device):
        made.append(LiveSource(device, lambda: now[0]))
        return made[0]

    laptop.open = open_slowly
    monkeypatch.setattr(sources, "LiveSource", live_source)
    monkeypatch.setattr("mackenzie_cli.watching.time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr("mackenzie_vision.clips.Clip.add", lambda clip, frame: made[0].close())
    result = run(*command.split(), "Cam")
    assert "Cam is slow to start" in result.stderr
    assert "ok     camera: Cam gives 64×48" in result.stdout if "doctor" in command else result.returncode == 0


@pytest.mark.parametrize("tongue", ["en", "de"])
@pytest.mark.parametrize(
    ("platform", "problem", "camera", "mend"),
    [
        ("darwin", "forbidden", "Cam", "erminal"),
        ("linux", "forbidden", "Cam", " video"),
        ("win32", "busy", "Cam", "esktop"),
        ("darwin", "forbidden", "rtsp://me:***@cam", "asswor"),
    ],
)
def test_the_mend_fits_the_system_and_the_kind_of_camera(monkeypatch, tongue, platform, problem, camera, mend):
    language.use(tongue)
    told = partial(faults.fault, problem)
    monkeypatch.setattr(faults, "sys", SimpleNamespace(platform=platform))
    assert mend in told(camera)
    assert told(camera, named=False) == told(camera).replace(f" {camera} ", " ")
    monkeypatch.setattr(faults, "sys", SimpleNamespace(platform="darwin" if platform == "linux" else "linux"))
    assert mend not in told("Cam")
