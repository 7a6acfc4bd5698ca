"""Network streams, such as a phone's.

JPEGs over HTTP are read here, because FFmpeg holds back seconds of them while it probes, and decodes every frame.
"""

import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from urllib.parse import SplitResult

import cv2

from mackenzie_vision import pictures
from mackenzie_vision.sources import addresses, fetching, mjpeg, rtsp
from mackenzie_vision.sources.base import FRAME_GAP, CameraFault, Trust, trusts_none
from mackenzie_vision.sources.captures import READ_TIMEOUT, captured
from mackenzie_vision.sources.connections import TIMEOUT, as_connect_errors, fault_of
from mackenzie_vision.sources.fetching import CameraResponse
from mackenzie_vision.sources.live import START_LIMIT, ConnectError, LazyPicture

_FFMPEG_SETTINGS = (
    *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(START_LIMIT * 1000)),
    *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(READ_TIMEOUT * 1000)),
    *(cv2.CAP_PROP_N_THREADS, 1),  # Each further thread holds a frame back, and adds a timeout to a hang.
)
Frames = Generator[LazyPicture | CameraFault, None, None]


class Stream:
    attempts_at_once = 9  # Attempts on a hung HTTP server overlap, so a recovery is seen at once.
    reopen_when_frozen = False
    silent_fault = CameraFault.UNREACHABLE

    def __init__(self, written: str, trusts: Trust = trusts_none) -> None:
        self.name, self._address = addresses.shown(written), addresses.read_address(written)
        self._trusts = trusts
        self._ffmpeg_lock = threading.Lock()
        """OpenCV opens one stream at a time, so overlapping attempts would queue, and all connect later."""
        self._long_wait_lock = threading.Lock()
        """Only one attempt waits long for a first frame. The others time out, so that new ones can start."""

    def frames(self) -> Frames:
        with as_connect_errors():
            if self._address.scheme.startswith("rtsp"):
                yield from self._ffmpeg_frames(self._address)
            elif not self._ffmpeg_lock.locked():
                yield from self._over_http()

    def _over_http(self) -> Frames:
        with closing(fetching.find_pictures(self._address, self._trusts)) as response:
            if response.is_mjpeg:
                yield CameraFault.STARTING
                yield from self._mjpeg_frames(response)
                return
            if response.content_type.startswith("image/"):
                yield from self._polled_frames(response)
                return
        yield from self._ffmpeg_frames(response.address)

    def _mjpeg_frames(self, response: CameraResponse) -> Frames:
        jpegs = mjpeg.jpegs(partial(response.raw.read1, 1 << 18), response.raw.headers.get_boundary(""))
        with _try_lock(self._long_wait_lock) as acquired:
            response.socket.settimeout(START_LIMIT if acquired else TIMEOUT)
            try:
                first = next(jpegs)
            except (StopIteration, TimeoutError):
                if acquired:
                    raise ConnectError(CameraFault.NO_PICTURE) from None
                return
        response.socket.settimeout(TIMEOUT)
        yield partial(pictures.decode, first)
        yield from (partial(pictures.decode, jpeg) for jpeg in jpegs)

    def _polled_frames(self, response: CameraResponse) -> Frames:
        """An address that gives one picture is asked again and again."""
        asked = time.monotonic()
        while True:
            with closing(response):
                if response.raw.status != 200:
                    raise ConnectError(fault_of(response.raw.status))
                picture = response.raw.read(mjpeg.MAX_FRAME_BYTES)
            yield partial(pictures.decode, picture)
            time.sleep(max(0.0, asked + FRAME_GAP - time.monotonic()))
            asked, response = time.monotonic(), fetching.get(self._address, self._trusts)

    def _ffmpeg_frames(self, address: SplitResult) -> Frames:
        with _try_lock(self._ffmpeg_lock) as acquired:
            if not acquired:
                return
            # FFmpeg is tried even if the probe fails, since it knows more servers' quirks than we do.
            fault = rtsp.probe(address) if address.scheme.startswith("rtsp") else None
            if fault is None:
                yield CameraFault.NO_KEY_FRAME
            capture = cv2.VideoCapture(address.geturl(), cv2.CAP_FFMPEG, _FFMPEG_SETTINGS)
            try:
                yield from captured(capture)
            finally:
                capture.release()
        raise ConnectError(fault or CameraFault.NO_PICTURE)


@contextmanager
def _try_lock(lock: threading.Lock) -> Iterator[bool]:
    """Holds the lock if it is free, without waiting, and yields whether it was."""
    acquired = lock.acquire(blocking=False)
    try:
        yield acquired
    finally:
        if acquired:
            lock.release()
