"""Has the main thread do a short job for another, whatever that thread is waiting for.

macOS tells a program of cameras that come and go only on its main thread. That one may be in Textual's loop, in line
mode's or in `watch`'s. Python runs a signal's handler there in all of them.
"""

import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

_T = TypeVar("_T")
_LONGEST_WAIT = 2.0
"""Seconds, after which the caller does the job itself."""
_jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()


def accept_jobs() -> None:
    """Call this on the main thread."""
    signal.signal(signal.SIGUSR1, _do_jobs)


def on_main_thread(job: Callable[[], _T]) -> _T:
    main = threading.main_thread()
    if threading.current_thread() is not main and main.ident and signal.getsignal(signal.SIGUSR1) is _do_jobs:
        result: SimpleQueue[_T] = SimpleQueue()
        _jobs.put(lambda: result.put(job()))
        signal.pthread_kill(main.ident, signal.SIGUSR1)
        with suppress(Empty):
            return result.get(timeout=_LONGEST_WAIT)
    return job()


def _do_jobs(*details: object) -> None:
    while not _jobs.empty():
        with suppress(Exception):  # It would surface in whatever the main thread was doing. The caller meets it again.
            _jobs.get_nowait()()
