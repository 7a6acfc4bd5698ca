"""A bug report: the last seconds before the camera, what was read, the profile and the versions, in one file."""

import io
import json
import platform
import secrets
import tempfile
import time
import zipfile
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

from mackenzie_calibration import profiles
from mackenzie_calibration.profiles import Profile
from mackenzie_storage.errors import StorageError
from mackenzie_storage.files import write_atomically
from mackenzie_storage.places import home
from mackenzie_storage.records import Format
from mackenzie_storage.text import read_bytes
from mackenzie_vision import pictures
from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources import Frame
from mackenzie_vision.sources.video import VideoFile

FORMAT = Format("report", 1)
SECONDS = 20
MOST_BYTES = 300_000_000
"""Of the file, and of all that it unpacks to."""
_BUSY_GAP, _QUIET_GAP, _BUSY_FOR = 0.06, 0.5, 2.0
"""Seconds between kept frames while something moves, and otherwise; and for how long after a move that holds."""
_QUALITY = 90
_LIBRARIES = "mackenzie", "numpy", "onnxruntime", "opencv-python"
_INDEX, _PROFILE = "report.json", "dice.profile"
_CONTENTS = """A bug report from MacKenzie. It holds no sound and no password, and was sent nowhere.

frames/       the last 20 seconds before the camera
report.json   the time of each frame, the dice that were read in it, and the versions of the program and the system
dice.profile  the pictures of your dice that the program reads by, and the table's areas

`mackenzie replay FILE` plays it again.
"""


@dataclass(frozen=True)
class KeptFrame:
    time: float
    jpeg: bytes | None
    """None for a frame of a video file, which can be read again."""
    dice: Sequence[dict[str, object]] | None
    """What was read, if this frame brought a new reading."""


class Recorder:
    def __init__(self) -> None:
        self.frames: deque[KeptFrame] = deque()
        self._busy_until = 0.0

    def add(self, frame: Frame, moves: bool, dice: Sequence[dict[str, object]] | None, live: bool = True) -> None:
        """Keeps the frame if it is due. A still table needs few, and encoding all would cost more than watching."""
        if self.frames and frame.time < self.frames[-1].time:  # Another camera has taken over.
            self.frames.clear()
        if moves or not self.frames:
            self._busy_until = frame.time + _BUSY_FOR
        gap = _BUSY_GAP if frame.time < self._busy_until else _QUIET_GAP
        if dice is not None or not self.frames or frame.time - self.frames[-1].time >= gap:
            self.frames.append(KeptFrame(frame.time, pictures.jpeg(frame.picture, _QUALITY) if live else None, dice))
        while frame.time - self.frames[0].time > SECONDS:
            self.frames.popleft()

    def with_pictures(self, source_name: str) -> list[KeptFrame]:
        """The kept frames. Those of a video file are encoded only now, and left out if it is gone."""
        kept = {each.time: each for each in self.frames}
        if any(each.jpeg is None for each in self.frames):
            with suppress(SourceError), closing(VideoFile(Path(source_name))) as video:
                while not video.ended and kept[self.frames[-1].time].jpeg is None:
                    if (frame := video.read()) and frame.time in kept:
                        kept[frame.time] = replace(kept[frame.time], jpeg=pictures.jpeg(frame.picture, _QUALITY))
        return [each for each in kept.values() if each.jpeg]


def save(frames: Sequence[KeptFrame], profile: Profile) -> Path:
    names = [f"frames/{number:04}.jpg" for number in range(len(frames))]
    installed = {each.name: each.version for each in metadata.distributions() if each.name in _LIBRARIES}
    index = {
        "format": "mackenzie report",
        "version": FORMAT.version,
        "versions": {**installed, "python": platform.python_version(), "system": platform.platform()},
        "frames": [
            {"file": name, "time": each.time, "dice": each.dice} for name, each in zip(names, frames, strict=True)
        ],
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive, tempfile.TemporaryDirectory() as folder:
        profiles.change(Path(folder, _PROFILE), lambda built_in: profile)
        archive.write(Path(folder, _PROFILE), _PROFILE)
        archive.writestr("README.txt", _CONTENTS)
        archive.writestr(_INDEX, json.dumps(index, indent=1))
        for name, each in zip(names, frames, strict=True):
            archive.writestr(name, each.jpeg or b"")
    path = home() / "reports" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.zip"
    write_atomically(path, content.getvalue())
    return path


def load(path: Path) -> tuple[Profile, Iterator[Frame]]:
    content = read_bytes(path, MOST_BYTES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(each.file_size for each in archive.infolist()) > MOST_BYTES:
            raise ValueError("it unpacks to too much")
        index = json.loads(archive.read(_INDEX))
        version = int(index["version"])
        listed = [
            (archive.read(each["file"]), float(each["time"])) for each in index["frames"] if version <= FORMAT.version
        ]
        taught = archive.read(_PROFILE)
    except Exception as error:  # An archive can be broken in many ways, each with its own kind of error.
        raise StorageError("{path} is not a report from MacKenzie, or it is damaged or too large", path=path) from error
    FORMAT.check_version(path, version)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, _PROFILE).write_bytes(taught)
        profile = profiles.load(Path(folder, _PROFILE))
    return profile, (Frame(pictures.decode(jpeg), at) for jpeg, at in listed)
