"""Speech as samples, from the system's own voice, for simulated games."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from mackenzie_voice.errors import VoiceError
from mackenzie_voice.sounds import Samples, read_sound
from mackenzie_voice.system_voice import speakable

_POWERSHELL = (
    "Add-Type -AssemblyName System.Speech; $voice = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "$voice.SetOutputToWaveFile($env:MACKENZIE_SOUND); $voice.Speak([Console]::In.ReadToEnd()); $voice.Dispose()"
)
_MAX_SECONDS = 300


def _command(language: str, path: str) -> list[str] | None:
    """The command of the clearest installed voice, which writes a WAV file. Only espeak-ng is sure to have German."""
    commands = [["espeak-ng", "-v", language, "-b", "1", "--stdin", "-w", path]]
    if language == "en":
        own = {
            "darwin": ["say", "--data-format=LEI16@16000", "-o", path],
            "win32": ["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL],
        }
        commands.insert(0, own.get(sys.platform, ["flite", "-voice", "slt", "-o", path]))
    return next((command for command in commands if shutil.which(command[0])), None)


def can_synthesise(language: str) -> bool:
    with suppress(VoiceError, OSError, subprocess.SubprocessError):
        return _command(language, "") is not None and bool(synthesised("MacKenzie", language).any())
    return False


def synthesised(text: str, language: str) -> Samples:
    with tempfile.TemporaryDirectory(prefix="mackenzie-") as folder:
        path = str(Path(folder) / "said.wav")
        command, environment = _command(language, path) or [], os.environ | {"MACKENZIE_SOUND": path}
        subprocess.run(command, input=speakable(text), capture_output=True, env=environment, timeout=_MAX_SECONDS)
        return read_sound(Path(path), _MAX_SECONDS)
