"""Real Chromium as the microphone and as the voice."""

import re
import time
from functools import partial

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from mackenzie_table.conversation.replies import Request
from mackenzie_table.running.commands import PageRequest, UseMicrophone
from mackenzie_table.telling.listening import ListeningState
from mackenzie_voice.errors import VoiceError
from mackenzie_voice.microphones import StreamMicrophone
from mackenzie_voice.sounds import RATE
from mackenzie_web import page_sound
from tests.voice.test_sounds import tone
from tests.web.browser import button, chromium, needs_browser
from tests.web.served import eventually, serving

pytestmark = [needs_browser, pytest.mark.slow]

SWITCH = "He listens through this page"
# It keeps each microphone that the page opens, and refuses with the error that `refusal` names.
SPY = """
  window.tracks = [];
  const real = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wish) => {
    if (window.refusal) throw new DOMException("", window.refusal);
    const stream = await real(wish);
    tracks.push(...stream.getAudioTracks());
    return stream;
  };
"""
# A voice that never finishes, and takes nothing new until it is cancelled.
STUCK_VOICE = """
  window.begun = [];
  Object.defineProperty(window, "speechSynthesis", {value: {
    speaking: false,
    speak(utterance) { if (!this.speaking) begun.push(utterance.text); this.speaking = true },
    cancel() { this.speaking = false },
  }});
"""


@pytest.fixture(scope="module")
def shared_browser(tmp_path_factory):
    """Its microphone gives a tone that comes and goes, since a browser may take a steady one for noise."""
    path = tmp_path_factory.mktemp("sound") / "tone.wav"
    soundfile.write(path, tone(48000, 5) * (np.arange(5 * 48000) % 48000 < 24000), 48000)
    fakes = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    with chromium(None, f"--use-file-for-fake-audio-capture={path}", *fakes) as browser:
        yield browser


@pytest.fixture
def open_page(shared_browser):
    pages = []

    def open_at_more(url, script=SPY):
        pages.append(page := shared_browser.open(url, script=script))
        button(page, "More").tap()
        return page

    yield open_at_more
    for page in pages:
        page.context.close()


@pytest.fixture
def heard(model, monkeypatch):
    """The chunks that the listening thread reads."""
    chunks, read = [], StreamMicrophone.read

    def keep(microphone):
        chunk = read(microphone)
        chunks.extend([chunk] if chunk else [])
        return chunk

    monkeypatch.setattr(StreamMicrophone, "read", keep)
    return chunks


def records(page, wanted=True):
    eventually(lambda: page.evaluate("tracks.some((each) => each.readyState === 'live')") == wanted)
    expect(button(page, SWITCH)).to_have_attribute("aria-pressed", str(wanted).lower())


def listens(served):
    eventually(lambda: served.host.snapshot.hearing.status.state is ListeningState.LISTENS)


def beside_the_switch(page, words):
    expect(page.locator("#more")).to_contain_text(re.compile(f"{SWITCH}[^.]*{words}"))


def test_the_page_that_is_tapped_is_the_one_microphone(open_page, heard):
    with serving() as served:
        first, second = open_page(served.url), open_page(served.url)
        button(second, SWITCH).tap()
        records(second)
        listens(served)
        assert first.evaluate("tracks.length") == 0
        second.reload()
        button(second, "More").tap()
        records(second)
        assert first.evaluate("tracks.length") == 0

        button(first, SWITCH).tap()
        records(first)
        records(second, False)
        listens(served)


def test_of_two_pages_one_answers_the_terminal_and_its_sound_arrives(open_page, heard):
    with serving() as served:
        pages = open_page(served.url), open_page(served.url)
        served.say(UseMicrophone("phone"))
        loud = eventually(lambda: [each.samples for each in heard if each.samples.size and each.samples.std() > 0.05])
        assert np.abs(np.fft.rfft(loud[0], RATE)).argmax() == pytest.approx(440, abs=6)
        assert sorted(page.evaluate("tracks.length") for page in pages) == [0, 1]


def test_the_page_on_this_computer_listens_once_it_is_told_to(open_page, heard, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    with serving(PageRequest.OPEN_HERE, UseMicrophone("phone")) as served:
        page = open_page(served.host.snapshot.link.local_url)
        records(page, False)
        button(page, SWITCH).tap()
        records(page)
        listens(served)


def test_off_and_on_again_is_no_fault(open_page, heard, monkeypatch):
    pauses = []
    on_this_clock = partial(StreamMicrophone, clock=lambda: time.monotonic() + sum(pauses))
    monkeypatch.setattr(page_sound, "StreamMicrophone", on_this_clock)
    with serving() as served:
        page = open_page(served.url)
        button(page, SWITCH).tap()
        listens(served)
        button(page, SWITCH).tap()
        records(page, False)
        pauses.append(60)
        button(page, SWITCH).tap()
        records(page)
        listens(served)
        assert "No sound comes" not in " ".join(served.told.texts("note"))
        beside_the_switch(page, "He is listening")


def test_a_missing_model_is_fetched_at_one_tap_and_nothing_records_if_that_fails(open_page, monkeypatch):
    def offline(progress):
        raise VoiceError("the download has failed")

    monkeypatch.setattr("mackenzie_voice.install.install", offline)
    with serving() as served:
        page = open_page(served.url)
        beside_the_switch(page, r"downloads \d+ MB")
        button(page, SWITCH).tap()
        beside_the_switch(page, "download has failed")
        eventually(lambda: page.evaluate("tracks.every((each) => each.readyState === 'ended')"))


def test_a_refused_microphone_is_named_beside_the_switch_until_it_is_allowed(open_page, heard):
    refusals = {"NotFoundError": "is not connected", "NotReadableError": "is busy", "NotAllowedError": "may not use"}
    with serving() as served:
        page = open_page(served.url, f"{SPY} window.refusal = 'NotFoundError';")
        button(page, SWITCH).tap()
        for refusal, words in refusals.items():
            page.evaluate("(name) => { window.refusal = name }", refusal)
            beside_the_switch(page, words)
        page.evaluate("window.refusal = null")
        button(page, SWITCH).tap()
        records(page, False)
        button(page, SWITCH).tap()
        beside_the_switch(page, "He is listening")


def test_sound_keeps_coming_while_the_page_speaks_and_a_hush_stops_it(open_page, heard):
    with serving() as served:
        page = open_page(served.url, SPY + STUCK_VOICE)
        button(page, SWITCH).tap()
        listens(served)
        button(page, "This page speaks").tap()
        served.say(Request.REPEAT)
        eventually(lambda: page.evaluate("begun.length") == 2)
        eventually(lambda: any(each.during_playback and each.samples.any() for each in heard))
        assert page.evaluate("speechSynthesis.speaking")
        served.say(Request.HUSH)
        eventually(lambda: not (page.evaluate("speechSynthesis.speaking") or heard[-1].during_playback), seconds=5)


def test_a_voice_that_sticks_is_given_up(open_page):
    with serving() as served:
        page, phone = open_page(served.url, STUCK_VOICE), served.host.session.phone
        button(page, "This page speaks").tap()
        eventually(lambda: phone.is_speaking)
        eventually(lambda: not phone.is_speaking, seconds=30)
        assert not page.evaluate("speechSynthesis.speaking")
