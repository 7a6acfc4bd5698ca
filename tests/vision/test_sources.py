"""What goes wrong at real tables, on fake cameras and an injected clock."""

import os
import queue
import subprocess
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from mackenzie_models import networks
from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources import CameraFault, captures, open_source
from mackenzie_vision.sources.live import ConnectError, LiveSource
from tests.films import write_video


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


class FakeDevice:
    """Gives what it is handed, and blocks like a dead camera in between."""

    name, attempts_at_once, reopen_when_frozen, silent_fault = "fake", 1, True, CameraFault.STARTING

    def __init__(self, refusal=None):
        self.refusal, self.opened, self.now = refusal, 0, 0.0
        self._handed = queue.Queue()
        self.source = LiveSource(self, lambda: self.now)

    def frames(self):
        self.opened += 1
        if self.refusal:
            raise ConnectError(self.refusal)
        handed = self._handed = queue.Queue()
        while True:
            picture, taken = handed.get()
            try:
                if picture is None:
                    return
                yield lambda picture=picture: picture
            finally:
                taken.set()

    def hand(self, picture, after=0.1):
        self.now += after
        taken = threading.Event()
        self._handed.put((picture, taken))
        assert taken.wait(10)

    def read(self, after=0.0):
        self.now += after
        return self.source.read()


def connected():
    device = FakeDevice()
    while not device.opened:
        device.read()
    device.read()
    return device


def test_the_newest_frame_is_taken_and_timed_by_the_clock():
    device = connected()
    for level in 100, 110, 120:
        device.hand(grey(level))
    frame = device.read()
    assert (frame.picture[0, 0, 0], frame.time) == (120, pytest.approx(0.3))


def test_black_first_frames_are_passed_over_and_named_if_they_last():
    device = connected()
    device.hand(grey(0))
    assert (device.read(), device.source.fault) == (None, None)
    for level in range(4):
        device.hand(grey(level), after=1)
        device.read()
    assert device.source.fault is CameraFault.BLACK
    device.hand(grey(90))
    assert device.read()
    assert device.source.fault is None


def test_a_frame_that_repeats_for_ever_is_named_and_the_camera_reopened():
    device = connected()
    for _ in range(5):
        device.hand(grey(90), after=0.9)
        device.read()
    assert device.source.fault is CameraFault.FROZEN
    device.read(after=1.2)
    device.read()
    assert device.opened == 2


def test_a_read_that_blocks_is_named_within_five_seconds_and_holds_up_nothing():
    device = connected()
    device.hand(grey(90))
    device.read()
    device.read(after=4.9)
    assert device.source.fault is CameraFault.LOST
    device.read()
    assert device.opened == 2
    device.source.close()
    assert device.source.ended


def test_a_connection_that_comes_back_at_once_is_never_called_lost():
    device = connected()
    for count in range(1, 4):
        device.hand(grey(90 + count))
        device.read()
        device.hand(None)
        while device.opened == count:
            assert (device.read(), device.source.fault) == (None, None)
        device.read()


def test_a_connection_that_was_silent_goes_on_if_no_other_has_come():
    device = connected()
    device.hand(grey(90))
    device.read()
    device.refusal = CameraFault.BUSY
    while device.source.fault is not CameraFault.LOST:
        device.read(after=2.1)
    device.hand(grey(100))
    assert device.read()
    assert device.source.fault is None


def test_a_slow_start_is_named_within_five_seconds_and_is_not_waited_for_for_ever():
    device = connected()
    faults = [device.read(after) or device.source.fault for after in (3, 1.9, 7, 5)]
    assert (faults, device.opened) == ([None, "starting", "starting", "no picture"], 1)


@pytest.mark.parametrize("refusal", [CameraFault.BUSY, CameraFault.FORBIDDEN, CameraFault.MISSING])
def test_a_camera_that_refuses_is_named_and_tried_every_second(refusal):
    device = FakeDevice(refusal)
    for _ in range(5):
        device.read(after=1)
    assert (device.source.fault, device.opened) == (refusal, 5)


def test_a_short_gap_is_sat_out_and_the_old_frame_that_ends_a_hang_is_not_passed_on(monkeypatch):
    now, reads = [0.0], iter([(1, None), (1, None), (1.5, 10), (1, None), (0.1, 20), (3, 30)])

    def read():
        seconds, level = next(reads)
        now[0] += seconds
        return (True, grey(level)) if level else (False, None)

    monkeypatch.setattr(captures, "time", SimpleNamespace(monotonic=lambda: now[0]))
    frames = captures.captured(SimpleNamespace(isOpened=lambda: True, read=read))
    assert [shot()[0, 0, 0] for shot in frames] == [10, 20]


def python(script):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("OPENCV")}
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=clean)


def test_opencv_is_set_up_before_it_is_imported_and_native_warnings_are_silent():
    result = python(
        "import os, sys\n"
        "def hook(event, details):\n"
        "    if event == 'import' and details[0] == 'cv2':\n"
        "        print(*(os.environ[f'OPENCV_{n}'] for n in ('VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS', 'LOG_LEVEL')))\n"
        "        os.write(2, b'a native warning')\n"
        "sys.addaudithook(hook)\n"
        "sys.argv[1:] = ['history']\n"
        "from mackenzie_cli.main import main; main()"
    )
    assert result.stdout.startswith("0 SILENT")
    assert result.stderr == ""


def test_onnx_runtime_has_no_threads_to_spin():
    options = networks.session("finder").get_session_options()
    assert (options.intra_op_num_threads, options.get_session_config_entry("session.intra_op.allow_spinning")) == (
        1,
        "0",
    )


def test_a_video_cut_short_is_read_as_far_as_it_goes(tmp_path):
    rng = np.random.default_rng(0)
    path = write_video(tmp_path / "ein Wurf ä.avi", (rng.integers(60, 200, (48, 64, 3), np.uint8) for _ in range(48)))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    times = [frame.time for frame in iter(open_source(str(path)).read, None)]
    assert 10 < len(times) < 48
    assert np.allclose(times, np.arange(len(times)) / 12)


@pytest.mark.parametrize("content", [b"", b"not a video\n" * 500])
@pytest.mark.parametrize("name", ["rolls.mp4", "notes.txt"])
def test_what_is_no_video_is_refused(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match="not a video"):
        open_source(str(tmp_path / name))
