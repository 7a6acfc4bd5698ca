"""Addresses as people type them. Nothing here connects, since a source does that only once it is read."""

import re

import pytest

from mackenzie_vision.errors import SourceError
from mackenzie_vision.passwords import split_off_secrets, with_secrets
from mackenzie_vision.sources import is_address, masked, open_source
from mackenzie_vision.sources.addresses import read_address

HOST = "127.0.0.1:9"
WITH_PASSWORDS = [
    f"rtsp://me:hunter2@{HOST}/1",
    f"http://me:a@b/hunter2@{HOST}",
    f"http://{HOST}/v?user=me&pwd=hunter2&x=1",
    f"rtsp://{HOST}/user=me_password=hunter2",
    f"me:hunter2@{HOST}",
    f"me:hunter/2@{HOST}/video",
    f"me:/hunter2@{HOST}",
    f"me:hunter://2@{HOST}",
    f"me@example.org:hunter2@{HOST}",
    f"o'neil:hunter2@{HOST}",
    f"htp://me:hunter2@{HOST}",
    f"http:/me:hunter2@{HOST}/video",
    f"http//me:hunter2@{HOST}/video",
    f"htp//me:hunter2@{HOST}/video",
    f"rtsp:me:hunter2@{HOST}",
    f"http:\\\\me:hunter2@{HOST}",
    f"://me:hunter2@{HOST}",
    f"http://me:1#hunter2@{HOST}",
    f"http://me:12/hunter2@{HOST}",
    f"http://me:a?b=hunter2@{HOST}",
    f"http://me:[hunter2@{HOST}",
    f"http://{HOST}/v?p=hunter2",
    f"http://{HOST}?loginpas=hunter2",
    f"http://{HOST}/v?pwd=a&hunter2",
    f"http://{HOST}/v?pwd=a#hunter2",
    f"{HOST}/v?user=me@example.org&pw=a@hunter2",
]


@pytest.mark.parametrize("written", [*WITH_PASSWORDS, f"http://me:a hunter2@{HOST}", f"{HOST}/v?pwd=a hunter2"])
def test_a_password_is_in_no_name_and_no_refusal_and_can_be_put_back(written):
    try:
        shown = open_source(written).name
    except SourceError as error:
        shown = str(error)
    assert "hunter" not in shown
    assert "***" in shown
    assert with_secrets(*split_off_secrets(written)) == written


@pytest.mark.parametrize("written", WITH_PASSWORDS)
def test_a_password_is_masked_in_any_text(written):
    assert "hunter" not in masked(f"cannot open '{written}' now")
    assert masked(masked(written)) == masked(written)


@pytest.mark.parametrize(
    "text", [f"http://{HOST}/?action=stream", r"C:\Users\me@work\a.mp4", "at 7:30, mail me@example.org"]
)
def test_what_is_no_password_stays(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        (f"http://me:hun#ter2@{HOST}", "# as %23"),
        (f"rtsp://me:12/ter2@{HOST}/1", "/ as %2F"),
        (f"me:hun?ter2@{HOST}", "? as %3F"),
        (f"http://{HOST}/v?pwd=hun#ter2", "# as %23"),
        (f"htp://{HOST}", "should begin with http://"),
        ("127.0.0.1:80800", "Write one like"),
        ("http://", "Write one like"),
    ],
)
def test_a_refusal_says_how_to_write_it(written, hint):
    with pytest.raises(SourceError, match=re.escape(hint)):
        open_source(written)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("192.168.1.20:8080", "http://192.168.1.20:8080"),
        ("192.168.1.20/video.mjpg", "http://192.168.1.20/video.mjpg"),
        ("192.168.1.20:8554/live", "rtsp://192.168.1.20:8554/live"),
        ("iPhone.local", "http://iPhone.local"),
        ("pixel:4747/video", "http://pixel:4747/video"),
        ("[fd00::2]:8080", "http://[fd00::2]:8080"),
        ("me:p@ss@192.168.1.20/v", "http://me:p@ss@192.168.1.20/v"),
        ("HTTPS:/192.168.1.20", "https://192.168.1.20"),
        ("http://192.168.1.20:81/v?user=me@example.org", "http://192.168.1.20:81/v?user=me@example.org"),
    ],
)
def test_an_address_is_completed(written, meant):
    assert is_address(written)
    assert read_address(written).geturl() == meant


@pytest.mark.parametrize(
    "written",
    [
        "0",
        "/dev/video2",
        "HD Cam: HD Cam",
        "046d:0825",
        "my.films/a.mp4",
        "10.0.0.1.mp4",
        r"C:\me@work\a.mp4",
        "http/a.mp4",
    ],
)
def test_cameras_and_files_are_no_addresses(written):
    assert not is_address(written)
