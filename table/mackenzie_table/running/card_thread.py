"""The one thread on which cards are read. That is slow, and a live camera cannot wait for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from mackenzie_table.seeing.sights import CardSight

_T = TypeVar("_T")


class CardThread:
    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1, "mackenzie-cards")
        self._job: Future[CardSight] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, job: Callable[[], CardSight]) -> None:
        self._job = self._executor.submit(job)

    def collect(self, waits: bool) -> CardSight | None:
        """Returns the running job's result once it is there. With `waits`, it blocks until then."""
        job = self._job
        if job is None or not (waits or job.done()):
            return None
        self._job = None
        return job.result()

    def call(self, work: Callable[[], _T]) -> _T:
        """Runs `work` on the card thread, and waits for its result."""
        return self._executor.submit(work).result()

    def wait_until_idle(self, seconds: float | None = None) -> bool:
        return self._job is None or bool(wait([self._job], seconds).done)
