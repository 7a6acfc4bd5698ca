"""Plays sentences and two sounds, one after the other."""

import io
import shutil
import subprocess
import sys
import tempfile
import threading
import wave
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import numpy as np

from mackenzie_voice.system_voice import USUAL_SPEED, AudioProgram, SpeakingError, SpeechProcess, programs, speakable

_PLAYERS = ("afplay", "paplay", "pw-play", "aplay")
_MAX_QUEUED = 30
_STOP_TIMEOUT = 1.0
"""Seconds that a program may take to fall silent."""
_TO_BEGIN, _FOR_A_LETTER = 10.0, 0.15
"""Seconds, at the usual speed, until a voice counts as stuck. While it seems to speak, no bare answer is heard."""


class Sound(Enum):
    """A chime. The values are its notes, in hertz."""

    TAKEN = (660, 880)
    HELP = (440, 330, 440)


@dataclass
class _Job:
    what: str | Sound
    language: str
    topic: str | None
    dropped: bool = False


def chime(sound: Sound) -> bytes:
    """The content of a WAV file, in which each note fades in and out."""
    rate, note_length, volume, content = 22050, 2200, 9000, io.BytesIO()
    at = np.arange(note_length)
    notes = np.sin(2 * np.pi * np.outer(sound.value, at) / rate) * np.sin(np.pi * at / note_length)
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((volume * notes).astype("<i2").tobytes())
    return content.getvalue()


class Speaker:
    """Speaks on a thread of its own, so that the game never waits for it. Any thread may call it."""

    def __init__(self) -> None:
        self.speed = USUAL_SPEED
        self._jobs: deque[_Job] = deque(maxlen=_MAX_QUEUED)
        self._condition = threading.Condition()
        self._held = False
        self._playing: _Job | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._thread: threading.Thread | None = None
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    @property
    def speaking(self) -> bool:
        return self._playing is not None

    def say(self, what: str | Sound, language: str = "en", topic: str | None = None) -> None:
        with self._condition:
            last = self._jobs[-1] if self._jobs else None
            is_alike = last and (last.language, last.topic) == (language, topic)
            if last and is_alike and isinstance(last.what, str) and isinstance(what, str):
                last.what += f" {what}"  # Said in one go, since a program takes a while to start.
            else:
                self._jobs.append(_Job(what, language, topic))
            self._condition.notify_all()
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="mackenzie-speech", daemon=True)
                self._thread.start()

    def hush(self, topic: str | None = None) -> None:
        """Cancels what is being said and what is queued: all of it, or only that on one topic."""
        with self._condition:
            self._jobs = deque((job for job in self._jobs if topic not in (None, job.topic)), _MAX_QUEUED)
            if self._playing and topic in (None, self._playing.topic):
                self._playing.dropped = True
                if self._process:
                    self._process.kill()

    def hold(self, held: bool) -> None:
        """While the speaker is held, it finishes what it is saying and starts nothing new."""
        with self._condition:
            self._held = held
            self._condition.notify_all()

    def close(self) -> None:
        self.hush()
        with self._condition:
            self._condition.wait_for(lambda: not self.speaking, _STOP_TIMEOUT)
        if self._folder:
            self._folder.cleanup()

    def _work(self) -> None:
        while True:
            with self._condition:
                self._condition.wait_for(lambda: self._jobs and not self._held)
                job = self._playing = self._jobs.popleft()
            with suppress(OSError, RuntimeError):  # A broken voice or sound card must not end the game.
                if isinstance(job.what, Sound):
                    self._chime(job, job.what)
                else:
                    self._run(job, programs(job.language, self.speed), speakable(job.what))
            with self._condition:
                self._playing = self._process = None
                self._condition.notify_all()

    def _run(self, job: _Job, alternatives: list[AudioProgram], text: bytes = b"") -> None:
        """Plays the job with the first program that works."""
        for program in alternatives:
            with suppress(OSError, SpeakingError):
                with self._condition:
                    if job.dropped:
                        return
                    run = SpeechProcess(program.command)
                    self._process = run.process
                try:
                    run.finish(text, _TO_BEGIN + _FOR_A_LETTER * len(text) * USUAL_SPEED / self.speed)
                    return
                finally:
                    if job.dropped and program.stop:
                        SpeechProcess(program.stop).finish(timeout=_STOP_TIMEOUT)

    def _chime(self, job: _Job, sound: Sound) -> None:
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(chime(sound), winsound.SND_MEMORY)
            return
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="mackenzie-", ignore_cleanup_errors=True)
        path = Path(self._folder.name) / f"{sound.name}.wav"
        if not path.exists():
            path.write_bytes(chime(sound))
        self._run(job, [AudioProgram(player, [player, str(path)]) for player in _PLAYERS if shutil.which(player)])
