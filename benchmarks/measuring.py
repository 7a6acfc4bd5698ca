"""What the benchmarks share: a process's CPU time and memory, a terminal for the screen, and table rows."""

import fcntl
import os
import pty
import struct
import subprocess
import termios
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

HEADER = "| Work | Measured | Baseline | Ratio | At most | Met |\n|---|---|---|---|---|---|"


def row(work: str, measured: float, baseline: float, limit: float, unit: str = "s") -> None:
    ratio = measured / baseline
    met = "yes" if ratio <= limit else "no"
    print(f"| {work} | {measured:.3g} {unit} | {baseline:.3g} {unit} | {ratio:.2f}× | {limit:g}× | {met} |", flush=True)


def limit_row(work: str, measured: float, limit: float, unit: str) -> None:
    met = "yes" if measured <= limit else "no"
    print(f"| {work} | {measured:.3g} {unit} | | | {limit:g} {unit} | {met} |", flush=True)


def usage(command: Sequence[object], status: int = 0) -> tuple[float, float, float]:
    """A whole process's CPU seconds, seconds on the clock, and peak megabytes."""
    start, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen([str(part) for part in command], stdin=quiet, stdout=quiet, stderr=quiet)
    _, ended, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(ended)
    assert process.returncode == status, (command, process.returncode)
    return used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss / 1000


def cpu_over(process: psutil.Process, seconds: float) -> float:
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return sum(process.cpu_times()[:2]) - before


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


def peak_megabytes(process: psutil.Process) -> float:
    with open(f"/proc/{process.pid}/status") as status:
        return next(int(line.split()[1]) / 1000 for line in status if line.startswith("VmHWM"))
