import shutil
import subprocess
import sys
import time
import wave
from types import SimpleNamespace

import numpy as np
import pytest

from mackenzie_table.game.records import LANGUAGES
from mackenzie_voice import speaker, system_voice
from mackenzie_voice.speaker import Speaker
from mackenzie_voice.system_voice import AudioProgram, SpeakingError, programs, speakable, try_voice

NO_SOUND_CARD = "import sys; sys.stdin.read(); sys.stderr.write('ALSA lib: cannot find card\\nerror: No such file\\n')"


def until(done):
    for _ in range(3000):
        if done():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def script(source):
    return [sys.executable, "-S", "-c", source]


@pytest.fixture
def voices(tmp_path, monkeypatch):
    """Programs that write down what they are given. They never finish a text with "long" in it."""
    heard = tmp_path / "heard"
    heard.touch()
    writing = f"import sys, time; text = sys.stdin.buffer.read(); open({str(heard)!r}, 'ab', 0).write(text or b'stop')"
    command = script(f"{writing}; time.sleep(600 * (b'long' in text))")
    installed = [AudioProgram("writer", command)]
    for module in speaker, system_voice:
        monkeypatch.setattr(module, "programs", lambda *given: installed)
    voice = Speaker()
    yield SimpleNamespace(speaker=voice, installed=installed, command=command, heard=heard.read_bytes)
    voice.close()


def test_text_reaches_the_voice_as_text_and_a_slow_voice_is_cut_short(voices):
    voices.speaker.say("!-!SET long -w $(x) [[rate 9]]")
    until(lambda: voices.heard() == b" -!SET long -w $(x)   rate 9  \n")
    assert voices.speaker.speaking
    voices.speaker.hush()
    voices.speaker.say("next")
    until(lambda: voices.heard().endswith(b"\nnext\n") and not voices.speaker.speaking)


def test_a_voice_that_sticks_is_given_up(voices, monkeypatch):
    monkeypatch.setattr(speaker, "_TO_BEGIN", 0.2)
    voices.speaker.say("long", topic="question")
    voices.speaker.say("what comes after it")
    until(lambda: voices.heard().endswith(b"after it\n") and not voices.speaker.speaking)


def test_only_the_topic_that_is_hushed_is_dropped(voices):
    voices.speaker.say("long question", topic="question")
    until(voices.heard)
    voices.speaker.say("move")
    voices.speaker.say("another question", topic="question")
    voices.speaker.say("fault", topic="camera")
    voices.speaker.hush("question")
    until(lambda: voices.heard() == b"long question\nmove\nfault\n")


def test_while_it_is_held_nothing_is_begun(voices):
    voices.speaker.hold(True)
    voices.speaker.say("one")
    until(lambda: voices.speaker._condition._waiters)  # Its thread has seen the sentence, and gone back to waiting.
    assert (voices.speaker.speaking, voices.heard()) == (False, b"")
    voices.speaker.say("two")
    voices.speaker.hold(False)
    until(lambda: voices.heard() == b"one two\n")


def test_a_speech_server_is_told_to_stop(voices):
    voices.installed[:] = [AudioProgram("client", voices.command, stop=voices.command)]
    voices.speaker.say("long")
    until(voices.heard)
    voices.speaker.hush()
    until(lambda: voices.heard() == b"long\nstop")


@pytest.mark.parametrize(
    ("command", "cause"),
    [(script("raise SystemExit('no voice')"), "no voice"), (script(NO_SOUND_CARD), "cannot find card"), (["./-"], "")],
)
def test_a_program_that_fails_is_named_or_gives_way_to_the_next(voices, command, cause):
    voices.installed.insert(0, AudioProgram("broken", command))
    voices.speaker.say("move")
    until(lambda: voices.heard() == b"move\n")
    assert try_voice("en") == "writer"
    voices.installed.pop()
    with pytest.raises(SpeakingError, match=f"broken cannot speak .*{cause}"):
        try_voice("en")


def test_a_program_that_hangs_fails_the_trial_and_none_is_no_error(voices, monkeypatch):
    monkeypatch.setattr(system_voice, "_TIMEOUT", 0.1)
    voices.installed[:] = [AudioProgram("slow", script("import time; time.sleep(600)"))]
    with pytest.raises(SpeakingError, match="hangs"):
        try_voice("en")
    voices.installed.clear()
    assert try_voice("en") is None


@pytest.mark.parametrize(
    ("platform", "installed", "parts"),
    [
        ("win32", "powershell", ["'de*'", "Rate = 4;", "$ErrorActionPreference = 'Stop'"]),
        ("darwin", "say", ["-f - -r 262 -v Anna"]),
        ("linux", "espeak-ng", ["-v de -s 262"]),
        ("linux", "spd-say", ["--wait --pipe-mode --language de --rate=37"]),
    ],
)
def test_each_system_gets_a_german_voice_at_the_chosen_speed(monkeypatch, platform, installed, parts):
    listing = b"Albert    en_US    # Hello\nGrandpa (Deutsch)   de_DE    # Hallo\nAnna    de_DE    # Hallo\n"
    monkeypatch.setattr(system_voice, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(shutil, "which", lambda name: name if name == installed else None)
    monkeypatch.setattr(subprocess, "run", lambda *given, **options: SimpleNamespace(stdout=listing))
    (program,) = programs("de", 150)
    assert program.command[0] == installed
    assert [part for part in parts if part not in " ".join(program.command)] == []


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("espeak-ng"), reason="needs espeak-ng on Linux")
@pytest.mark.parametrize("tongue", LANGUAGES)
def test_espeak_speaks_to_a_file_and_faster_when_asked(tmp_path, tongue):
    lengths = []
    for speed in 100, 150:
        command = [*programs(tongue, speed)[0].command, "-w", tmp_path / "turn.wav"]
        subprocess.run(command, input=speakable("Rot und Blau auf Flüsse."), check=True)
        with wave.open(str(tmp_path / "turn.wav")) as sound:
            lengths.append(sound.getnframes())
            assert np.frombuffer(sound.readframes(-1), np.int16).std() > 500
    assert 1.3 < lengths[0] / lengths[1] < 2
