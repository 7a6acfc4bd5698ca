"""What real phones do, acted by stand-ins in one real Chromium."""

import json
import socket
from unittest.mock import Mock

import pytest
from playwright.sync_api import expect

from mackenzie_table.running.commands import CameraMode, MarkArea, PageRequest, UseMicrophone, UseMode
from mackenzie_table.telling.listening import ListeningState
from mackenzie_vision.sources import CameraFault
from mackenzie_web import limits
from tests.voice.conftest import installed, model  # noqa: F401
from tests.web.browser import PHONE, button, chromium, limit_upload, needs_browser, sees
from tests.web.served import Client, eventually, serving
from tests.web.test_tapping import NO_PAUSE

pytestmark = [needs_browser, pytest.mark.slow]

ROLL = "red footprints, blue journal, grey journal"
# A Samsung: its back camera is the wide one, a depth sensor is listed, and only one camera opens at a time.
# `phone` holds what a test changes: whether it is `denied` or `inCall`, and its `picture`'s size and `grain`.
DEVICES = (
    NO_PAUSE
    + """;
  const phone = window.phone = {tracks: [], picture: [320, 240], grain: 16, ...window.phone};
  const labels = [1, 2, 3, 0].map((number) => `camera2 ${number}, facing ${number === 1 ? "front" : "back"}`);
  const live = (kind) => phone.tracks.filter((each) => each.kind === kind && each.readyState === "live");
  const fail = (name) => { throw new DOMException("", name) };
  function film() {
    const canvas = Object.assign(document.createElement("canvas"), {width: phone.picture[0], height: phone.picture[1]});
    const pen = canvas.getContext("2d");
    for (let x = 0; x < canvas.width; x += phone.grain) for (let y = 0; y < canvas.height; y += phone.grain) {
      pen.fillStyle = `hsl(30 20% ${35 + 30 * Math.random()}%)`;
      pen.fillRect(x, y, phone.grain, phone.grain);
    }
    setInterval(() => pen.fillRect(0, 0, 1, 1), 200);
    return canvas.captureStream();
  }
  const realMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.enumerateDevices = async () =>
    labels.map((label) => ({kind: "videoinput", label, deviceId: label}));
  navigator.mediaDevices.getUserMedia = async ({video, audio}) => {
    const label = video ? video.deviceId?.exact ?? labels[1] : "microphone";
    if (phone.denied) fail("NotAllowedError");
    if (label === labels[2] || (video && live("video").length)) fail("NotReadableError");
    const stream = video ? film() : await realMedia({audio});
    const muted = {value: Boolean(phone.inCall), writable: true};
    phone.tracks.push(Object.defineProperties(stream.getTracks()[0], {label: {value: label}, muted}));
    return stream;
  };
  navigator.permissions.query = async () => ({state: phone.denied ? "denied" : "granted"});
  phone.lens = () => live("video")[0]?.label;
  phone.ring = () => {
    phone.inCall = true;
    for (const each of phone.tracks) Object.assign(each, {muted: true}).dispatchEvent(new Event("mute"));
  };
"""
)
# An iPhone drops every line, without a word, until one has been begun within a tap.
VOICE = (
    NO_PAUSE
    + """;
  window.spoken = [];
  let isAllowed = false;
  speechSynthesis.speak = (line) => {
    isAllowed ||= window.event?.type === "click";
    if (window.hasNoVoice) setTimeout(line.onerror);
    else if (isAllowed) setTimeout(() => { spoken.push(line.text); line.onstart?.(); window.lingers || line.onend() });
  };
  speechSynthesis.cancel = () => { window.wasCancelled = true };
"""
)


@pytest.fixture(scope="module")
def shared_browser():
    with chromium(None, "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream") as browser:
        yield browser


@pytest.fixture
def open_page(shared_browser):
    pages = []

    def opened(url, script=DEVICES, size=PHONE, **phone):
        script = f"if (location.host) {{ window.phone = {json.dumps(phone)}; {script} }}"
        pages.append(shared_browser.open(url, size, script))
        return pages[-1]

    yield opened
    for page in pages:
        page.context.close()


@pytest.fixture
def place():
    """A port that one start after another can use."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"127.0.0.1:{free.getsockname()[1]}"


def films(page, lens="camera2 0, facing back"):
    page.wait_for_function("(lens) => phone.lens() === lens", arg=lens)
    page.wait_for_event("response", lambda reply: "/frame" in reply.url and reply.ok)


def has_fault(served, fault):
    eventually(lambda: served.host.snapshot.camera.fault is fault)


def test_the_main_lens_is_taken_and_another_is_one_tap_away_and_remembered(open_page):
    with serving(camera="phone") as served:
        page = open_page(served.url)
        films(page)
        button(page, "Camera").tap()
        button(page, "Another lens (1/4)").tap()
        films(page, "camera2 2, facing back")
        page.reload()
        films(page, "camera2 2, facing back")
        button(page, "Camera").tap()
        button(page, "Another lens (2/4)").tap()  # The depth sensor is passed over.
        sees(page, "Another lens (1/3)")
        films(page)


def test_frames_shrink_on_a_slow_network_keep_their_size_in_the_game_and_grow_again(open_page):
    with serving(camera="phone", begun=False) as served:
        page = open_page(served.url, picture=[1280, 720], grain=3)
        films(page)
        allow = limit_upload(page, 50e3)
        sees(page, "The Wi-Fi is too weak")
        allow(600e3)
        sees(page, "coarser picture")
        has_fault(served, None)
        assert eventually(lambda: getattr(served.host.snapshot.camera.picture, "shape", None)) == (720, 1280, 3)
        allow(0)
        expect(page.get_by_text("coarser picture")).to_be_hidden()


@pytest.mark.usefixtures("model")
def test_a_denied_camera_and_microphone_and_a_call_are_named_and_mend_themselves(open_page):
    def hearing():
        return served.host.snapshot.hearing.status

    with serving(UseMicrophone("phone"), camera="phone") as served:
        page = open_page(served.url, denied=True)
        sees(page, "may not use the camera")
        eventually(lambda: hearing().fault == "page forbidden")
        page.evaluate("phone.denied = false")
        films(page)
        eventually(lambda: hearing().state is ListeningState.LISTENS)

        page.evaluate("phone.ring()")
        has_fault(served, CameraFault.PAGE_INTERRUPTED)
        eventually(lambda: hearing().fault == "busy")
        page.evaluate("phone.inCall = false")
        has_fault(served, None)
        eventually(lambda: hearing().state is ListeningState.LISTENS)


def test_a_second_phone_takes_the_camera_only_at_a_tap_and_keeps_it(open_page):
    with serving(camera="phone") as served:
        first = open_page(served.url)
        films(first)
        second = open_page(served.url, denied=True)
        button(second, "Camera").tap()
        button(second, "Use this device as the camera").tap()
        sees(second, "may not use the camera")
        films(first)
        first.goto("about:blank")
        second.evaluate("phone.denied = false")
        films(second)

        first.goto(served.url)
        button(first, "Camera").tap()
        sees(first, "Use this device as the camera")
        films(second)
        assert first.evaluate("phone.tracks.length") == 0


def test_the_computer_is_silent_while_a_page_has_a_voice_and_an_iphone_asks_for_its_tap(open_page):
    def computer_says(line):
        speaker.reset_mock()
        served.say(line)
        return speaker.say.called

    with serving("RRRRM 4") as served:
        speech, phone, speaker = served.host.session.speech, served.host.session.phone, Mock(speaking=False)
        speech.on, speech.speaker = True, speaker
        page = open_page(served.url, VOICE)
        switch = button(page, "This page speaks")
        button(page, "More").tap()
        switch.tap()
        eventually(lambda: phone.has_voice)
        assert not computer_says(ROLL)
        page.wait_for_function("(line) => spoken.includes(line)", arg=served.host.snapshot.said[-1].text)

        page.reload()
        sees(page, "Tap once, so that I can speak from here")
        assert computer_says("undo")
        assert page.locator("button.voice").get_attribute("aria-pressed") == "false"
        button(page, "Tap once, so that I can speak from here").tap()
        eventually(lambda: phone.has_voice)
        assert not computer_says(ROLL)
        page.goto("about:blank")
        eventually(lambda: not phone.has_voice)
        assert computer_says("undo")

        mute = open_page(served.url, f"{VOICE} window.hasNoVoice = true")
        button(mute, "More").tap()
        button(mute, "This page speaks").tap()
        sees(mute, "no voice that works")
        assert computer_says(ROLL)


def test_after_a_restart_the_open_question_is_spoken_and_a_new_key_is_named(open_page, place):
    with serving(listen=place) as served:
        page = open_page(served.url, VOICE)
        button(page, "More").tap()
        button(page, "This page speaks").tap()
        page.wait_for_function("() => spoken.splice(0).length")
        page.evaluate("window.lingers = true")
    sees(page, "The program has ended")
    with serving(listen=place) as served:
        page.wait_for_function("() => spoken.some((line) => line.includes('Which discovery'))")
        page.evaluate("window.wasCancelled = false")
        served.say("RRM 4")
        eventually(lambda: page.evaluate("wasCancelled"), seconds=4)  # A stuck voice would be given up later.
    sees(page, "The program has ended")
    page.context.set_offline(True)
    with serving(PageRequest.RENEW_KEY, listen=place):
        page.context.set_offline(False)
        sees(page, "Scan the code on the computer again")


def test_an_old_browser_and_a_page_too_many_are_told_why(open_page, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 1)
    monkeypatch.setattr(limits, "PAGE_GONE", 600)
    with serving() as served:
        old, only = open_page(served.url, "delete window.HTMLDialogElement"), Client(served.url)
        only.view()
        page = open_page(served.url)
        sees(page, "Too many pages are open")
        only.report(leaves=True)
        sees(page, "Which discovery")
        sees(old, "needs iOS 15.4")
        assert page.get_by_text("needs iOS").count() == 0


@pytest.mark.parametrize("size", [PHONE, PHONE[::-1]])
def test_an_upright_picture_its_focus_meter_and_labels_at_its_edge_are_in_view(open_page, size):
    with serving(camera="phone") as served:
        page = open_page(served.url, size=size, picture=[360, 640])
        films(page)
        served.say(UseMode(CameraMode.MARKING))
        for area, (x, y) in ("roll", (0, 0)), ("travel", (290, 570)):
            served.say(MarkArea(area, ((x, y), (x + 69, y + 69))))
        served.say("save")
        button(page, "Camera").tap()
        sees(page, "footprints bank")
        frame, bar = page.locator("#picture").bounding_box(), page.locator("nav").bounding_box()
        room = {"x": 0, "y": 0, "width": size[0], "height": bar["y"] if bar["y"] > size[1] / 2 else size[1]}
        assert lies_in(page.locator("#focus").bounding_box(), room)
        assert lies_in(frame, room)
        assert [lies_in(each.bounding_box(), frame) for each in page.locator("#overlay text").all()] == [True] * 2


def lies_in(inner, outer):
    return all(
        outer[start] <= inner[start] and inner[start] + inner[length] <= outer[start] + outer[length]
        for start, length in (("x", "width"), ("y", "height"))
    )
