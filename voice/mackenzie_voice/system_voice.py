"""The programs with which each system speaks. Text goes in on standard input, never into a command."""

import math
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from mackenzie_storage.wording import WordedError

USUAL_SPEED = 100
_WORDS_A_MINUTE = 175
"""The usual speed of espeak-ng, and about that of `say`."""
_TIMEOUT = 15
"""Seconds for a program to say one word, or to list its voices."""
_POWERSHELL = (
    "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech; "
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "$own = $voice.GetInstalledVoices() | Where-Object "
    "{{ $_.Enabled -and $_.VoiceInfo.Culture.Name -like '{language}*' }} "
    "| Select-Object -First 1; if ($own) {{ $voice.SelectVoice($own.VoiceInfo.Name) }}; "
    "$voice.Rate = {rate}; $voice.SetOutputToDefaultAudioDevice(); "
    "$voice.Speak((New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8)).ReadToEnd())"
)


class SpeakingError(WordedError): ...


@dataclass(frozen=True)
class AudioProgram:
    name: str
    command: list[str]
    stop: list[str] | None = None
    """The command that stops a speech server, which would go on speaking after its client is killed."""


def programs(language: str, speed: int = USUAL_SPEED) -> list[AudioProgram]:
    """The installed text-to-speech programs, the best first. `speed` is in percent."""
    words = str(round(_WORDS_A_MINUTE * speed / USUAL_SPEED))
    found = []
    if sys.platform == "win32":
        if shell := shutil.which("powershell"):
            script = _POWERSHELL.format(language=language, rate=_rate(speed, 10))
            found.append(AudioProgram("PowerShell", [shell, "-NoProfile", "-NonInteractive", "-Command", script]))
    elif sys.platform == "darwin" and (say := shutil.which("say")):
        pace = [] if speed == USUAL_SPEED else ["-r", words]
        found.append(AudioProgram("say", [say, "-f", "-", *pace, *_mac_voice(say, language)]))
    if espeak := shutil.which("espeak-ng") or shutil.which("espeak"):
        name = "espeak-ng" if "espeak-ng" in espeak else "espeak"
        found.append(AudioProgram(name, [espeak, "-v", language, "-s", words, "-b", "1", "--stdin"]))
    if client := shutil.which("spd-say"):
        command = [client, "--wait", "--pipe-mode", "--language", language, f"--rate={_rate(speed, 100)}"]
        stop = [client, "--language", language, "-S"]  # Version 0.11 wants an argument for --stop.
        found.append(AudioProgram("spd-say", command, stop))
    return found


def speakable(text: str) -> bytes:
    """The text without what a program could take for a command: brackets, control codes and spd-say's `!-!`."""
    return re.sub(r"[\[\]<>\x00-\x1f]|!(?=-!)", " ", text).encode(errors="replace") + b"\n"


class SpeechProcess:
    """A program that has been started, and waits for its text."""

    def __init__(self, command: list[str]) -> None:
        # A pipe would stay open in a speech server that the program starts.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        try:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=self._errors, creationflags=no_window
            )
        except OSError:
            self._errors.close()
            raise

    def finish(self, text: bytes = b"", timeout: float | None = None) -> None:
        """Sends the text and waits for the end. Raises a SpeakingError that quotes the program's own error."""
        with self._errors, self.process:
            try:
                self.process.communicate(text, timeout)
            except subprocess.TimeoutExpired:
                self.process.kill()
                raise SpeakingError("it hangs") from None
            self._errors.seek(0)
            lines = self._errors.read().decode(errors="replace").strip().splitlines()
        # With no sound card, espeak-ng prints an error and still ends with status 0.
        if self.process.returncode or any(line.startswith("error:") for line in lines):
            raise SpeakingError("it reports: {text}", text=lines[0][:200] if lines else self.process.returncode)


def try_voice(language: str) -> str | None:
    """Says a word, and returns the name of the program that did. None if there is none; an error if all fail."""
    failures = []
    for program in programs(language):
        try:
            SpeechProcess(program.command).finish(speakable("MacKenzie"), _TIMEOUT)
            return program.name
        except (OSError, SpeakingError) as error:
            failures.append({"name": program.name, "cause": error})
    if failures:
        raise SpeakingError("{name} cannot speak ({cause}). Check the sound output.", **failures[0])
    return None


def _rate(speed: int, top: int) -> int:
    """Maps a speed in percent to the range -top to top, whose ends are a third and three times the usual."""
    return round(top * math.log(speed / USUAL_SPEED, 3))


@cache
def _mac_voice(say: str, language: str) -> list[str]:
    listing = b""
    with suppress(OSError, subprocess.TimeoutExpired):
        listing = subprocess.run([say, "-v", "?"], capture_output=True, timeout=_TIMEOUT).stdout
    voices = re.findall(rf"^(.+?)\s+{language}[_-]\w+\s+#", listing.decode(errors="replace"), re.MULTILINE)
    usual = [voice for voice in voices if voice.startswith(("Anna", "Samantha", "Daniel"))]  # Not the joke voices.
    return ["-v", (usual or voices)[0]] if voices else []
