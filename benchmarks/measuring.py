"""What the benchmarks share: a process's CPU time and memory, a terminal for the screen, and table rows."""

import os
import subprocess
import time
from collections.abc import Sequence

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


def peak_megabytes(process: psutil.Process) -> float:
    with open(f"/proc/{process.pid}/status") as status:
        return next(int(line.split()[1]) / 1000 for line in status if line.startswith("VmHWM"))
