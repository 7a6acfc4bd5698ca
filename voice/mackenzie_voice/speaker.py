"""The system's own voice, and two sounds. Text goes in on standard input, never into a command."""

import io
import math
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import wave
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path

_POWERSHELL = (
    "Add-Type -AssemblyName System.Speech; $voice = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "$own = $voice.GetInstalledVoices() | Where-Object "
    "{{ $_.Enabled -and $_.VoiceInfo.Culture.Name -like '{language}*' }} "
    "| Select-Object -First 1; if ($own) {{ $voice.SelectVoice($own.VoiceInfo.Name) }}; "
    "$voice.Speak((New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8)).ReadToEnd())"
)
_PLAYERS = ("afplay", "paplay", "pw-play", "aplay")


class Sound(Enum):
    """The values are the notes, in hertz."""

    TAKEN = (660, 880)
    HELP = (440, 330, 440)


@dataclass(frozen=True)
class _Job:
    what: str | Sound
    language: str


def voice_command(tongue: str) -> list[str] | None:
    if sys.platform == "win32":
        shell = shutil.which("powershell")
        return (
            [shell, "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL.format(language=tongue)] if shell else None
        )
    if sys.platform == "darwin":
        return ["say", *_mac_voice(tongue)]
    program = shutil.which("espeak-ng") or shutil.which("espeak")
    return [program, "-v", tongue, "-b", "1", "--stdin"] if program else None


@cache
def _mac_voice(tongue: str) -> list[str]:
    listing = subprocess.run(["say", "-v", "?"], capture_output=True, text=True).stdout
    voices = re.findall(rf"^(.+?)\s+{tongue}[_-]\w+\s+#", listing, re.MULTILINE)
    usual = [voice for voice in voices if voice.startswith(("Anna", "Samantha", "Daniel"))]  # Not the joke voices.
    return ["-v", (usual or voices)[0]] if voices else []


def speakable(text: str) -> bytes:
    """`say` and `espeak-ng` both obey commands in square brackets, and `espeak-ng` those after a control code."""
    return re.sub(r"[\[\]<>\x00-\x1f]", " ", text).encode(errors="replace") + b"\n"


def chime(sound: Sound) -> bytes:
    rate, length, content = 22050, 2200, io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        for pitch in sound.value:
            swing = (
                math.sin(2 * math.pi * pitch * at / rate) * math.sin(math.pi * at / length) for at in range(length)
            )
            file.writeframes(struct.pack(f"<{length}h", *(int(9000 * each) for each in swing)))
    return content.getvalue()


class Speaker:
    """Speaks on a thread of its own, so that the game never waits for it."""

    def __init__(self) -> None:
        self._jobs: deque[_Job] = deque(maxlen=30)
        self._news = threading.Condition()
        self._process: subprocess.Popen[bytes] | None = None
        self._thread: threading.Thread | None = None
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def say(self, what: str | Sound, language: str = "en") -> None:
        with self._news:
            last = self._jobs[-1] if self._jobs else None
            if last and isinstance(last.what, str) and isinstance(what, str):  # Starting a voice takes a while.
                what = f"{self._jobs.pop().what} {what}"
            self._jobs.append(_Job(what, language))
            self._news.notify()
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="mackenzie-speech", daemon=True)
                self._thread.start()

    def hush(self) -> None:
        with self._news:
            self._jobs.clear()
            if self._process:
                self._process.kill()

    def close(self) -> None:
        self.hush()
        if self._folder:
            self._folder.cleanup()

    def _work(self) -> None:
        while True:
            with suppress(OSError, RuntimeError):  # A broken voice or sound card must not end the game.
                with self._news:
                    self._news.wait_for(lambda: self._jobs)
                    job = self._jobs[0]
                command = voice_command(job.language) if isinstance(job.what, str) else None
                with self._news:
                    if not self._jobs or self._jobs[0] is not job:
                        continue
                    self._jobs.popleft()
                    command = self._sound_command(job.what) if isinstance(job.what, Sound) else command
                    if command is None:
                        continue
                    quiet = subprocess.DEVNULL
                    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
                    self._process = subprocess.Popen(
                        command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, creationflags=flags
                    )
                self._process.communicate(speakable(job.what) if isinstance(job.what, str) else b"")

    def _sound_command(self, sound: Sound) -> list[str] | None:
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="mackenzie-", ignore_cleanup_errors=True)
        path = Path(self._folder.name) / f"{sound.name}.wav"
        if not path.exists():
            path.write_bytes(chime(sound))
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_ASYNC)
            return None
        return next(([player, str(path)] for player in _PLAYERS if shutil.which(player)), None)
