"""Listening on the screens, and in `doctor`."""

import shutil
import sys

import numpy as np
import pytest
import soundfile

from mackenzie_cli.page import page_at
from mackenzie_table.files import settings
from mackenzie_table.running.commands import ListeningChanged
from mackenzie_table.running.listening import open_microphone
from mackenzie_table.telling import listening
from mackenzie_table.telling.listening import ListeningState, ListeningStatus
from mackenzie_voice import devices, install
from mackenzie_voice.errors import VoiceError
from mackenzie_voice.microphones import MicrophoneFault, StreamMicrophone
from mackenzie_voice.sounds import RATE
from tests.support import Seat
from tests.tui.pilot import playing
from tests.voice.fake_library import FakeLibrary
from tests.voice.played_microphone import sounddevice
from tests.voice.recordings import sound
from tests.web.served import LOOPBACK


@pytest.fixture
def microphone(monkeypatch):
    """Its clock stands still, so it never counts as lost."""
    fed = StreamMicrophone("default", clock=lambda: 0)
    monkeypatch.setattr(devices, "list_microphones", lambda: ["default", "[b]USB"])
    monkeypatch.setattr(devices, "open_microphone", lambda written: fed)
    monkeypatch.delenv("MACKENZIE_HEARING_MODEL", raising=False)
    return fed


@pytest.mark.slow
async def test_from_the_set_up_to_a_spoken_card(installed, microphone, monkeypatch):
    monkeypatch.setattr(install, "_download", lambda part, progress: shutil.copy(installed / part.name, part.draft))
    async with playing() as player:
        await player.sees("Press M to answer him aloud", "291 MB")
        assert not install.is_installed()
        await player.press("m", "m")
        await player.sees("[b]USB")
        microphone.feed(sound(0.2) * 100, RATE)
        await player.sees("Level ██", "Try it.")
        microphone.feed(sound("Two rivers, one mountain, four points.", 1), RATE)
        await player.sees("I heard 2 rivers and one mountain, 4 points.")
        await player.press("enter")
        await player.sees("He is listening", "MacKenzie, start")
        microphone.feed(sound("MacKenzie, start the game.", 1), RATE)
        await player.sees("Which discovery", "Say “two rivers, one mountain, four points”")
        microphone.feed(sound("Three mountains, five points.", 1), RATE)
        await player.sees("I heard 3 mountains, 5 points.", "roll for him")
        assert (str(player.game.standing.expedition.card), settings.load().microphone) == ("MMM 5", "default")
    shutil.rmtree(install.folder())


@pytest.mark.slow
@pytest.mark.parametrize("shown", ["Press Enter to start", "Scan this"])
async def test_he_starts_when_told_to_at_the_set_up_and_at_the_code(model, microphone, installed, monkeypatch, shown):
    monkeypatch.setenv("MACKENZIE_HEARING_MODEL", str(installed))
    async with playing(microphone="default", phone=page_at(LOOPBACK) if shown == "Scan this" else None) as player:
        await player.sees(shown)
        microphone.feed(sound("MacKenzie, start the game.", 1), RATE)
        await player.sees("Which discovery")


@pytest.mark.slow
async def test_a_recording_starts_the_game_too_and_loses_nothing_to_the_set_up(model, tmp_path):
    phrases = sound("MacKenzie, start the game.", 2), sound("Three mountains, five points.", 2)
    soundfile.write(tmp_path / "evening.wav", np.concatenate(phrases), RATE)
    async with playing(microphone=str(tmp_path / "evening.wav")) as player:
        await player.sees("I take the discovery with 3")


def test_the_phone_is_a_microphone_however_it_is_spelt():
    assert open_microphone(" Phone", page_at(LOOPBACK)).name == "phone"


async def test_a_failed_download_is_named_and_the_game_goes_on(microphone, monkeypatch):
    def refuse(part, progress):
        raise VoiceError("the download was cancelled")

    monkeypatch.setattr(install, "_download", refuse)
    async with playing() as player:
        await player.press("m")
        await player.sees("The download was cancelled.")
        await player.press("enter")
        await player.types("RRM 4")
        assert str(player.game.standing.expedition.card) == "RRM 4"


def microphone_line(result):
    return next(line for line in result.stdout.splitlines() if " microphone:" in line)


@pytest.mark.slow
def test_doctor_checks_the_microphone(model, run, monkeypatch, tmp_path):
    monkeypatch.setattr(devices, "_in_use", set())
    monkeypatch.setitem(sys.modules, "sounddevice", FakeLibrary("Built-in"))
    assert "listening is off" in microphone_line(run("doctor"))
    result = run("doctor", "--microphone", "USB")
    assert (result.returncode, "USB is not connected" in microphone_line(result)) == (1, True)

    np.save(tmp_path / "hiss.npy", np.random.default_rng(0).normal(0, 0.01, 48000).astype(np.float32))
    monkeypatch.setenv("PLAYED_SOUND", str(tmp_path / "hiss.npy"))
    monkeypatch.setitem(sys.modules, "sounddevice", sounddevice)
    assert microphone_line(run("doctor", "--microphone", "played")).startswith("ok")


def test_a_lost_microphone_is_told_each_time_and_a_muted_one_once():
    seat = Seat()
    seat.session.listening.use(StreamMicrophone("USB"))

    def notes(fault):
        state = ListeningState.FAULTY if fault else ListeningState.LISTENS
        return " ".join(seat.say(ListeningChanged(None, ListeningStatus(state, fault))).texts("note"))

    for _ in range(2):
        assert "USB is unplugged" in notes(MicrophoneFault.LOST)
        assert notes(None) == "I can hear you again."
    assert "USB is muted" in notes(MicrophoneFault.MUTED)
    assert notes(None) + notes(MicrophoneFault.MUTED) == ""
    assert all(listening.fault(ListeningStatus(fault=fault), "USB") for fault in MicrophoneFault)
