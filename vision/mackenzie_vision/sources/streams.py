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
from mackenzie_vision.sources import addresses, mjpeg, rtsp
from mackenzie_vision.sources.base import FRAME_GAP, CameraFault, Trust, trusts_none
from mackenzie_vision.sources.captures import READ_TIMEOUT, captured
from mackenzie_vision.sources.connections import TIMEOUT, causes_named, fault_of
from mackenzie_vision.sources.fetching import CameraResponse, Client
from mackenzie_vision.sources.live import START_LIMIT, ConnectError, Shot

_FFMPEG_SETTINGS = (
    *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(START_LIMIT * 1000)),
    *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(READ_TIMEOUT * 1000)),
    *(cv2.CAP_PROP_N_THREADS, 1),  # Each further thread holds a frame back, and adds a timeout to a hang.
)
Shots = Generator[Shot | CameraFault, None, None]


class Stream:
    attempts_at_once = 9  # Attempts on a hung HTTP server overlap, so that one is always fresh.
    reopen_when_frozen = False
    silence = CameraFault.UNREACHABLE

    def __init__(self, written: str, trusts: Trust = trusts_none) -> None:
        self.name, self._address = addresses.shown(written), addresses.read_address(written)
        self._client = Client(trusts)
        self._ffmpeg_turn = threading.Lock()
        """OpenCV opens one stream at a time, so overlapping attempts would queue, and all connect later."""
        self._patient_turn = threading.Lock()
        """One attempt waits long for a first frame. If all did, none would be fresh."""

    def shots(self) -> Shots:
        with causes_named():
            if self._address.scheme.startswith("rtsp"):
                yield from self._over_rtsp()
            elif not self._ffmpeg_turn.locked():
                yield from self._over_http()

    def _over_rtsp(self) -> Shots:
        with _turn(self._ffmpeg_turn) as is_mine:
            if is_mine:
                yield from _by_ffmpeg(self._address, rtsp.objection(self._address))

    def _over_http(self) -> Shots:
        with closing(self._client.find_pictures(self._address)) as answer:
            if answer.is_mjpeg:
                yield CameraFault.STARTING
                yield from self._parts(answer)
                return
            if answer.kind.startswith("image/"):
                yield from self._polled(answer)
                return
        with _turn(self._ffmpeg_turn) as is_mine:
            if is_mine:
                yield from _by_ffmpeg(answer.address)

    def _parts(self, answer: CameraResponse) -> Shots:
        jpegs = mjpeg.jpegs(partial(answer.response.read1, 1 << 18), answer.response.headers.get_boundary(""))
        with _turn(self._patient_turn) as is_mine:
            answer.socket.settimeout(START_LIMIT if is_mine else TIMEOUT)
            try:
                first = next(jpegs)
            except (StopIteration, TimeoutError):
                if is_mine:
                    raise ConnectError(CameraFault.NO_PICTURE) from None
                return
        answer.socket.settimeout(TIMEOUT)
        yield partial(pictures.decode, first)
        yield from (partial(pictures.decode, jpeg) for jpeg in jpegs)

    def _polled(self, answer: CameraResponse) -> Shots:
        """An address that gives one picture is asked again and again."""
        asked = time.monotonic()
        while True:
            with closing(answer):
                if answer.response.status != 200:
                    raise ConnectError(fault_of(answer.response.status))
                picture = answer.response.read(mjpeg.MAX_FRAME_BYTES)
            yield partial(pictures.decode, picture)
            time.sleep(max(0.0, asked + FRAME_GAP - time.monotonic()))
            asked, answer = time.monotonic(), self._client.get(self._address)


def _by_ffmpeg(address: SplitResult, objection: CameraFault | None = None) -> Shots:
    """It is tried in spite of an objection, since it knows more servers' quirks than we do."""
    if objection is None:
        yield CameraFault.NO_KEY_FRAME
    capture = cv2.VideoCapture(address.geturl(), cv2.CAP_FFMPEG, _FFMPEG_SETTINGS)
    try:
        yield from captured(capture)
    finally:
        capture.release()
    raise ConnectError(objection or CameraFault.NO_PICTURE)


@contextmanager
def _turn(lock: threading.Lock) -> Iterator[bool]:
    """Whether the lock was free. It is not waited for."""
    is_mine = lock.acquire(blocking=False)
    try:
        yield is_mine
    finally:
        if is_mine:
            lock.release()
