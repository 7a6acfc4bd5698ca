"""Runs a short job on the main thread, on behalf of another thread.

macOS tells only the main thread about cameras that come and go. That thread may be blocked in Textual's loop, in line
mode or in `watch`. A signal reaches it in all of them, because Python runs signal handlers on the main thread.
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
    accepts_jobs = hasattr(signal, "SIGUSR1") and signal.getsignal(signal.SIGUSR1) is _do_jobs
    if accepts_jobs and threading.current_thread() is not main and main.ident:
        result: SimpleQueue[_T] = SimpleQueue()
        _jobs.put(lambda: result.put(job()))
        signal.pthread_kill(main.ident, signal.SIGUSR1)
        with suppress(Empty):
            return result.get(timeout=_LONGEST_WAIT)
    return job()


def _do_jobs(*details: object) -> None:
    while not _jobs.empty():
        with suppress(
            Exception
        ):  # It must not interrupt the main thread. The caller times out and runs the job itself.
            _jobs.get_nowait()()
