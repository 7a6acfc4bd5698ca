"""Phones' apps and network cameras, played by servers on the loopback address."""

import base64
import hashlib
import re
import shutil
import socket
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from mackenzie_table.files import certificates
from mackenzie_vision import sources
from mackenzie_vision.sources import open_source, streams
from mackenzie_vision.sources.live import LiveSource
from mackenzie_vision.sources.mjpeg import jpegs
from tests.films import jpeg, write_video
from tests.vision.rtsp_server import RtspServer
from tests.vision.test_sources import grey
from tests.vision.web_camera import PICTURE, WebCamera, page, self_signed, stream

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the RTSP server's film")


@pytest.fixture(autouse=True)
def silent_doctor(monkeypatch):
    monkeypatch.setattr("mackenzie_cli.doctor.try_voice", lambda language: None)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands unless a test or a frame moves it, so that a busy machine names no fault."""

    class Clock:
        now = 0.0

    class Clocked(LiveSource):
        def read(self):
            frame = super().read()
            Clock.now += 0.1 if frame else 0.0
            return frame

    monkeypatch.setattr(sources, "LiveSource", lambda device: Clocked(device, lambda: Clock.now))
    return Clock


def outcome(written):
    """The first picture's shape, or the first fault."""
    with closing(open_source(written)) as source:
        while not source.fault:
            if frame := source.read():
                return frame.picture.shape[:2]
        return source.fault


def basic(login):
    return "Basic " + base64.b64encode(login.encode()).decode()


def guarded(serve, is_right, challenge="Basic"):
    refuse = page(status=401, WWW_Authenticate=challenge)
    return lambda request: (serve if is_right(request.headers["Authorization"] or "") else refuse)(request)


def test_a_stream_logs_in_and_never_shows_its_password():
    with WebCamera({"/video": guarded(stream(), basic("me:s3 cr@t/#").__eq__)}) as camera:
        address = f"http://me:s3%20cr%40t%2F%23@{camera.host}/video"
        assert (outcome(address), open_source(address).name) == ((48, 64), f"http://me:***@{camera.host}/video")
        assert outcome(f"me:s3%20cr%40t%2F%23@{camera.host}") == (48, 64)
        assert outcome(f"http://me:wrong@{camera.host}/video") == outcome(camera.host) == "forbidden"


@pytest.mark.parametrize("algorithm", ["MD5", "SHA-256"])
def test_single_pictures_behind_a_digest_login(algorithm):
    def hashed(*parts):
        return hashlib.new(algorithm.replace("-", ""), ":".join(parts).encode()).hexdigest()

    def is_right(header):
        given = dict(re.findall(r'(\w+)="?([^",]*)', header))
        middle = (given.get(key, "") for key in ("nonce", "nc", "cnonce", "qop"))
        return given.get("response") == hashed(hashed("me", "cam", "pw"), *middle, hashed("GET", "/shot"))

    challenge = f'Digest realm="cam", qop="auth,auth-int", nonce="n0nce", algorithm={algorithm}'
    with WebCamera({"/shot": guarded(page(PICTURE, "image/jpeg"), is_right, challenge)}) as camera:
        assert outcome(f"http://me:pw@{camera.host}/shot") == (48, 64)
        assert outcome(f"http://me:no@{camera.host}/shot") == "forbidden"


@pytest.mark.parametrize(
    ("written", "pages"),
    [
        ("{}/video", {"/video": stream()}),
        ("{}", {"/video": stream()}),
        ("http://{}", {"/": page(b"<script src=app.js></script>"), "/?action=stream": stream()}),
        (
            "http://{}/",
            {"/": page(status=302, Location="/ui/"), "/ui/": page(b"<IMG src=a.cgi>"), "/ui/a.cgi": stream()},
        ),
        (
            "{}/browser.html",
            {
                "/browser.html": page(b"<img src='logo.jpg'><a href=/record>.</a><img id=v src=\"/feed?a=1&amp;b=2\">"),
                "/logo.jpg": page(jpeg(grey(90)[:8, :8]), "image/jpeg"),
                "/feed?a=1&b=2": stream(),
            },
        ),
    ],
    ids=["no scheme", "no path", "a page with a script", "a redirect", "a page with a logo"],
)
def test_the_stream_is_found_from_the_address_that_an_app_shows(written, pages):
    with WebCamera(pages) as camera:
        assert outcome(written.format(camera.host)) == (48, 64)
    assert "/record" not in dict(camera.asked)


def test_a_login_does_not_follow_a_redirect_to_another_host(monkeypatch):
    """127.1 is a short form of the loopback address, which not every system knows."""
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *more: look_up("127.0.0.1", *more))
    with WebCamera({"/v": stream()}) as other:
        elsewhere = page(status=302, Location=f"http://{other.host.replace('127.0.0.1', '127.1')}/v")
        with WebCamera({"/v": elsewhere}) as camera:
            assert outcome(f"http://me:pw@{camera.host}/v") == (48, 64)
    assert (camera.asked, other.asked) == ([("/v", basic("me:pw"))], [("/v", None)])


@pytest.mark.parametrize(
    ("written", "pages", "cause"),
    [
        ("http://{}", {"/": page(b"<h1>A router</h1>")}, "no video stream at that address. Add the path"),
        ("{}/vidoe", {"/video": stream()}, "no video stream"),
        ("{}/a", {"/a": page(status=302, Location="/a")}, "no video stream"),
        ("{}", {"/": page(), "/video": page(b"DroidCam is Busy")}, "busy with another viewer"),
        ("https://{}/video", {"/video": stream()}, "HTTP, HTTPS or RTSP"),
        ("rtsp://{}/video", {"/video": stream()}, "HTTP, HTTPS or RTSP"),
        ("{}/video", {"/video": stream(endless=False)}, "gives no picture"),
    ],
)
def test_doctor_says_what_an_address_lacks(run, written, pages, cause):
    with WebCamera(pages) as camera:
        assert cause in run("doctor", "--camera", written.format(camera.host)).stdout


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (ConnectionRefusedError(), "Start the stream in its app"),
        (socket.gaierror(), "not known in this network"),
        (OSError("No route to host"), "awake and in the same network"),
    ],
)
def test_why_no_connection_is_made(run, monkeypatch, error, cause):
    monkeypatch.setattr("mackenzie_cli.watching._SLOWEST_ANSWER", 0)
    monkeypatch.setattr(socket, "create_connection", Mock(side_effect=error))
    with WebCamera({}) as camera:
        assert cause in run("doctor", "--camera", f"http://{camera.host}").stdout
        assert cause in run.refused("trust", f"https://{camera.host}")


def test_a_self_signed_certificate_is_named_and_only_that_one_is_trusted(run, tmp_path):
    tls, fingerprint = self_signed(tmp_path)
    with WebCamera({"/video": stream()}, tls) as camera:
        doctor = "doctor", "--camera", f"https://me:hunter2@{camera.host}/video"
        told = run(*doctor).stdout
        assert "self-signed" in told
        assert camera.asked == []
        assert fingerprint in run.done(*re.search("`mackenzie (trust .*?)`", told)[1].split())
        assert "gives 64×48" in run(*doctor).stdout
        assert "already" in run.done("trust", f"https://{camera.host}")
        with WebCamera({"/video": stream()}, tls) as copy:
            assert "self-signed" in run("doctor", "--camera", f"https://{copy.host}/video").stdout
        camera.tls = self_signed(tmp_path)[0]
        assert "self-signed" in run(*doctor).stdout
        assert outcome(f"http://{camera.host}/video") == "wrong protocol"
        with WebCamera({"/": page(status=301, Location=f"https://{camera.host}/video")}) as plain:
            assert "no certificate" in run.refused("trust", f"{plain.host}/other")
            assert camera.host in run.done("trust", plain.host)
            assert "gives 64×48" in run("doctor", "--camera", plain.host).stdout


def test_the_sample_of_trusted_certificates_opens_whole(home, caplog):
    shutil.copytree(Path(__file__).parents[1] / "samples/certificates-1", home)
    assert certificates.load() == [("192.168.1.20:8080", "5e" * 32), ("iphone.local:443", "a7" * 32)]
    assert caplog.records == []


@pytest.mark.parametrize(
    "serve",
    [page(PICTURE, "image/jpeg"), stream(PICTURE, endless=False), stream(), stream(PICTURE, PICTURE, PICTURE[:-200])],
    ids=["single pictures", "a part for each request", "a still scene", "every third frame cut"],
)
def test_six_seconds_of_identical_pictures_raise_no_alarm(clock, serve):
    with WebCamera({"/v": serve}) as camera, closing(open_source(f"http://{camera.host}/v")) as source:
        while clock.now < 6:
            clock.now += 0.9 if source.read() else 0
            assert source.fault is None


def test_a_stream_of_nothing_but_broken_frames_is_named(clock):
    with WebCamera({"/v": stream(PICTURE[:300])}) as camera, closing(open_source(f"http://{camera.host}/v")) as source:
        clock.now = 4
        while source.fault != "broken":
            assert source.read() is None


def test_doctor_waits_for_a_server_that_starts_its_camera_before_it_answers(run, clock, monkeypatch):
    def slow(request):
        clock.now = 4.5
        time.sleep(0.4)
        stream()(request)

    monkeypatch.setattr("mackenzie_cli.watching.time", SimpleNamespace(monotonic=lambda: clock.now))
    with WebCamera({"/video": slow}) as camera:
        assert "gives 64×48" in run("doctor", "--camera", f"{camera.host}/video").stdout


def test_one_attempt_waits_for_a_slow_first_frame_but_not_for_ever(monkeypatch):
    def late(request):
        stream(endless=False)(request)
        time.sleep(0.3)
        request.wfile.write(PICTURE)

    monkeypatch.setattr(streams, "TIMEOUT", 0.01)
    with WebCamera(
        {"/late": late, "/never": lambda request: stream(endless=False)(request) or request.rfile.read()}
    ) as camera:
        assert outcome(f"{camera.host}/late") == (48, 64)
        monkeypatch.setattr(streams, "START_LIMIT", 0.01)
        assert outcome(f"{camera.host}/never") == "no picture"


def test_another_format_over_http_is_read_by_ffmpeg(tmp_path):
    film = write_video(tmp_path / "film.avi", [grey(90)] * 12).read_bytes()
    with WebCamera({"/film": page(film, "video/x-msvideo")}) as camera:
        assert outcome(f"{camera.host}/film") == (48, 64)


def noisy(seed):
    """With a thumbnail, which has markers of its own."""
    content = jpeg(np.random.default_rng(seed).integers(0, 255, (48, 64, 3), np.uint8))
    return content[:2] + b"\xff\xe1" + (len(PICTURE) + 2).to_bytes(2) + PICTURE + content[2:]


@pytest.mark.parametrize("chunk", [7, 1460, 1 << 18])
@pytest.mark.parametrize("kept", [-2, -900, 30], ids=["no end marker", "cut in the pixels", "cut in the header"])
@pytest.mark.parametrize(
    ("boundary", "head"),
    [
        ("frame", lambda size: b"--frame\r\nContent-Length: %d\r\n\r\n" % size),
        ("--frame", lambda size: b"\r\n--frame\r\nContent-Type: image/jpeg\r\n\r\n"),
        ("frame", lambda size: b"\0\0\n--frame\ncontent-length:%d\n\n" % (size + 40)),
        ("", lambda size: b"\r\n--myboundary\r\nContent-Length: %d\r\n\r\n" % (size - 9)),
    ],
    ids=["lengths", "no lengths", "lengths too long", "an unnamed boundary and lengths too short"],
)
def test_a_broken_frame_costs_no_other(chunk, kept, boundary, head):
    frames = [noisy(seed)[: kept if seed % 3 == 1 else None] for seed in range(6)]
    sent = b"".join(head(len(frame)) + frame for frame in frames)
    chunks = (sent[start : start + chunk] for start in range(0, len(sent), chunk))
    whole = [each for each in jpegs(lambda: next(chunks, b""), boundary) if each in map(noisy, range(6))]
    assert whole == [frames[number] for number in (0, 2, 3, 5)]


@needs_ffmpeg
def test_rtsp_tells_a_wrong_password_from_a_wrong_path():
    with RtspServer(password="p#w", speed=10) as camera:
        right = camera.address.replace("//", "//me:p%23w@")
        assert outcome(right) == (120, 160)
        assert outcome(camera.address.replace("//", "//me:wrong@")) == outcome(camera.address) == "forbidden"
        assert outcome(right.replace("tray", "other")) == "no stream"


@needs_ffmpeg
def test_doctor_waits_for_a_key_frame_and_says_so(run, clock):
    with RtspServer(wait=10, speed=10) as camera:
        camera.on_play = lambda: setattr(clock, "now", 4.5)
        result = run("doctor", "--camera", camera.address)
    assert "key frame" in result.stderr
    assert "gives 160×120" in result.stdout
    assert camera.plays == 1


@needs_ffmpeg
def test_an_rtsp_server_that_hangs_and_comes_back_is_asked_once_and_played_once(clock):
    with RtspServer(speed=10) as camera, closing(open_source(camera.address)) as source:
        camera.awake.clear()
        while not camera.connections:
            source.read()
        for _ in range(8):
            clock.now += 1
            source.read()
        assert source.fault == "unreachable"
        camera.awake.set()
        while not source.read():
            clock.now += 0.1
        for attempt in source._attempts:  # A queued attempt would connect before it ends.
            attempt.join(30)
            assert not attempt.is_alive()
        assert (camera.plays, source.fault) == (1, None)
        assert camera.connections <= 3  # The question, its repeat if this machine is slow, and the stream.
