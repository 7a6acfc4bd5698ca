import shutil
import subprocess
import sys
import time
import wave
from types import SimpleNamespace

import numpy as np
import pytest

from mackenzie_engine.score import Totals
from mackenzie_table.game.commands import Finish
from mackenzie_table.game.records import LANGUAGES
from mackenzie_table.telling import language
from mackenzie_voice import speaker as speech
from mackenzie_voice.speaker import Sound, Speaker
from tests.support import Seat, play

ROLL = "red footprints, blue native, grey footprints"


class Ear:
    def __init__(self):
        self.heard = []

    def say(self, what, tongue="en"):
        self.heard.append(what)

    def hush(self):
        self.heard.append("hush")


def announced(*lines, on=True):
    seat = Seat("RRM")
    seat.session.speech.on, seat.session.speech.speaker = on, Ear()
    seat.say(*lines)
    return seat.session.speech


def test_a_roll_cuts_speech_short_sounds_and_is_spoken_briefly():
    assert announced(ROLL, "wary t2").speaker.heard == [
        "hush",
        Sound.TAKEN,
        "Red footprints, blue native, grey footprints. Which tribe does he visit?",
        "Put blue on the wary (2 tepees) tribe. On his card, put red and grey on rivers.",
    ]


def test_the_score_is_spoken_at_once_with_none_of_the_questions_on_the_way():
    heard = announced("set pile RM, RR, wary, friendly", Finish(Totals(9), Totals(7, (), 3))).speaker.heard
    assert heard[-2:] == ["hush", "MacKenzie wins. Final score: MacKenzie 19, you 9."]
    assert not any("?" in each for each in heard if isinstance(each, str))


def test_mute_tells_the_truth_under_no_speech(home):
    assert play("--no-camera", "--no-speech", typed=["mute"]).texts("note")[0].startswith("Speech is off")
    assert not (home / "settings.json").exists()


def test_an_error_has_its_own_sound():
    assert announced("nonsense").speaker.heard[0] is Sound.HELP


def test_muted_it_speaks_only_when_asked_to_repeat():
    announcer = announced("red footprints, blue footprints", on=False)
    announcer.repeat()
    assert (
        announcer.speaker.heard[-1].strip()
        == "Red footprints, blue footprints. On his card, put red and blue on rivers."
    )
    assert set(announcer.speaker.heard[:-1]) == {"hush"}


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("espeak-ng"), reason="needs espeak-ng on Linux")
@pytest.mark.parametrize("tongue", LANGUAGES)
def test_espeak_speaks_a_turn_to_a_file(tmp_path, tongue):
    language.use(tongue)
    text = " ".join(each for each in announced(ROLL, "wary t2").speaker.heard[1:] if isinstance(each, str))
    subprocess.run(
        [*speech.voice_command(tongue), "-w", tmp_path / "turn.wav"], input=speech.speakable(text), check=True
    )
    with wave.open(str(tmp_path / "turn.wav")) as sound:
        assert 5 < sound.getnframes() / sound.getframerate() < 20
        assert np.frombuffer(sound.readframes(-1), np.int16).std() > 500
    assert ("Fußspuren" in text) == (tongue == "de")


def test_text_reaches_the_voice_as_text_and_a_slow_voice_is_cut_short(tmp_path, monkeypatch):
    heard = tmp_path / "heard"
    script = f"import sys, time; open({str(heard)!r}, 'ab', 0).write(sys.stdin.buffer.read()); time.sleep(600)"
    monkeypatch.setattr(speech, "voice_command", lambda tongue: [sys.executable, "-c", script])
    speaker, expected = Speaker(), b""
    for text, arriving in ("-w $(x) [[rate 9]]", b"-w $(x)   rate 9  \n"), ("next", b"next\n"):
        speaker.hush()
        speaker.say(text)
        expected += arriving
        for _ in range(3000):
            if heard.exists() and heard.read_bytes() == expected:
                break
            time.sleep(0.01)
    speaker.close()
    assert heard.read_bytes() == expected


@pytest.mark.parametrize(("platform", "program", "part"), [("win32", "powershell", "'de*'"), ("darwin", "say", "Anna")])
def test_the_other_systems_get_a_german_voice(monkeypatch, platform, program, part):
    voices = "Albert    en_US    # Hello\nGrandpa (Deutsch)   de_DE    # Hallo\nAnna    de_DE    # Hallo\n"
    monkeypatch.setattr(speech, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(subprocess, "run", lambda *given, **options: SimpleNamespace(stdout=voices))
    command = speech.voice_command("de")
    assert command[0] == program
    assert part in command[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems come with a voice")
def test_with_no_voice_it_says_how_to_get_one(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert any("install espeak-ng" in text for text in play("--no-camera", "--speech").texts("note"))
