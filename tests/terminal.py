"""A real terminal to run the program in. Not on Windows."""

import fcntl
import os
import pty
import struct
import termios
import threading
import time
from contextlib import suppress

import psutil


class Terminal:
    """The real program on a pseudo-terminal of 120×40."""

    def __init__(self, command: list[object]) -> None:
        self._near, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        self.modes_before, self._shown = termios.tcgetattr(self._near), bytearray()
        self._start = time.perf_counter()
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.process = psutil.Popen([str(part) for part in command], stdin=far, stdout=far, stderr=far, env=environment)
        os.close(far)
        threading.Thread(target=self._drain, daemon=True).start()

    def _drain(self) -> None:
        with suppress(OSError):
            while chunk := os.read(self._near, 1 << 16):
                self._shown += chunk

    def until(self, text: str) -> float:
        """Seconds from the start until the text is on the screen."""
        while text.encode() not in self._shown:
            assert self.process.poll() is None, self._shown[-500:]
            time.sleep(0.005)
        return time.perf_counter() - self._start

    def press(self, keys: bytes) -> None:
        os.write(self._near, keys)

    def quit(self) -> float:
        """Seconds from Ctrl+Q until it has ended and restored the terminal."""
        start = time.perf_counter()
        self.press(b"\x11")
        assert self.process.wait(20) == 0
        taken = time.perf_counter() - start
        time.sleep(0.1)
        assert b"\x1b[?1049l" in self._shown
        assert termios.tcgetattr(self._near) == self.modes_before
        return taken
