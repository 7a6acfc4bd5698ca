"""A recording either plays to its end, or its failure is reported with the cause."""

from contextlib import closing, contextmanager

import cv2
import numpy as np
import pytest

from mackenzie_vision.clips import Clip
from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources.base import Frame

both_kinds = pytest.mark.parametrize("name", ["clip.mp4", "clip.avi"])


def noise(number):
    return Frame(np.random.default_rng(number).integers(0, 256, (96, 128, 3), np.uint8), number / 15)


def fill(clip, frames):
    for number in range(frames):
        clip.add(noise(number))


def record(path, frames):
    with closing(Clip(path)) as clip:
        fill(clip, frames)


@contextmanager
def size_limit(size):
    """Writes fail beyond it, as they do on a full disk."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@both_kinds
@pytest.mark.parametrize("frames", [1, 2, 160])
def test_a_recording_has_every_frame(tmp_path, name, frames):
    record(tmp_path / name, frames)
    video = cv2.VideoCapture(str(tmp_path / name))
    assert sum(iter(video.grab, False)) == frames
    assert [path.name for path in tmp_path.iterdir()] == [name]


@both_kinds
def test_a_still_picture_is_not_taken_for_a_full_disk(tmp_path, name):
    with closing(Clip(tmp_path / name)) as clip:
        for number in range(400):
            clip.add(Frame(np.zeros((48, 64, 3), np.uint8), number / 15))
    assert cv2.VideoCapture(str(tmp_path / name)).get(cv2.CAP_PROP_FRAME_COUNT) == 400


@both_kinds
@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.95])
def test_a_file_that_was_cut_short_is_reported(tmp_path, name, share):
    record(tmp_path / name, 40)
    room = int((tmp_path / name).stat().st_size * share)
    with pytest.raises(SourceError, match=f"{name}: File too large"), size_limit(room):
        record(tmp_path / name, 40)


@both_kinds
def test_a_long_recording_stops_soon_after_the_disk_is_full(tmp_path, name):
    clip = Clip(tmp_path / name)
    with pytest.raises(SourceError, match="File too large"), size_limit(50_000):
        fill(clip, 300)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(SourceError, match="No such file"):
        record(tmp_path / "missing" / "clip.mp4", 1)


def test_an_unreadable_result_is_reported(tmp_path):
    clip = Clip(tmp_path / "clip.mp4")
    clip.add(noise(0))
    (tmp_path / "clip.mp4").unlink()
    with pytest.raises(SourceError, match="not a readable video"):
        clip.close()
