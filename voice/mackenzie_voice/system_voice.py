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
_PATIENCE = 15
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
    """For a program that only passes the text on, so that killing it does not end the speech."""


def programs(language: str, speed: int = USUAL_SPEED) -> list[AudioProgram]:
    """Those that are installed, the best first. `speed` is in percent."""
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
    """Without what a program would obey: brackets, control codes, and the mark of spd-say's commands."""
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

    def finish(self, text: bytes = b"", patience: float | None = None) -> None:
        """Raises a SpeakingError with the program's own complaint."""
        with self._errors, self.process:
            try:
                self.process.communicate(text, patience)
            except subprocess.TimeoutExpired:
                self.process.kill()
                raise SpeakingError("it hangs") from None
            self._errors.seek(0)
            lines = self._errors.read().decode(errors="replace").strip().splitlines()
        # With no sound card, espeak-ng prints an error and still ends with status 0.
        if self.process.returncode or any(line.startswith("error:") for line in lines):
            raise SpeakingError("it reports: {text}", text=lines[0][:200] if lines else self.process.returncode)


def try_voice(language: str) -> str | None:
    """Says a word aloud, and names the program that did. None if there is none, and an error if all of them fail."""
    failure = None
    for program in programs(language):
        try:
            SpeechProcess(program.command).finish(speakable("MacKenzie"), _PATIENCE)
        except (OSError, SpeakingError) as error:
            facts = {"name": program.name, "cause": error}
            failure = failure or SpeakingError("{name} cannot speak ({cause}). Check the sound output.", **facts)
        else:
            return program.name
    if failure:
        raise failure
    return None


def _rate(speed: int, top: int) -> int:
    """On a scale from -top to top, whose ends are about a third of the usual speed and three times it."""
    return round(top * math.log(speed / USUAL_SPEED, 3))


@cache
def _mac_voice(say: str, language: str) -> list[str]:
    listing = b""
    with suppress(OSError, subprocess.TimeoutExpired):
        listing = subprocess.run([say, "-v", "?"], capture_output=True, timeout=_PATIENCE).stdout
    voices = re.findall(rf"^(.+?)\s+{language}[_-]\w+\s+#", listing.decode(errors="replace"), re.MULTILINE)
    usual = [voice for voice in voices if voice.startswith(("Anna", "Samantha", "Daniel"))]  # Not the joke voices.
    return ["-v", (usual or voices)[0]] if voices else []
