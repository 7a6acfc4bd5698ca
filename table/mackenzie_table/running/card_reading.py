"""Reads cards without holding up the game. There is one job at a time: the latest."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from mackenzie_table.seeing.card_jobs import CardJob
from mackenzie_table.seeing.sights import CardSight
from mackenzie_vision.cards.recognition import CardReader


class CardReading:
    def __init__(self, deliver: Callable[[Future[CardSight]], None]) -> None:
        self._deliver = deliver
        self._news = threading.Condition()
        self._asked: CardJob | None = None
        self._waiting: tuple[CardJob, CardReader] | None = None
        self._working = False

    def ask(self, job: CardJob, reader: CardReader) -> None:
        """It takes the place of any job that has not begun."""
        with self._news:
            if self._asked and (self._asked.question, self._asked.still) == (job.question, job.still):
                return
            self._asked = job
            self._waiting = job, reader
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="mackenzie-cards", daemon=True).start()

    def wait_until_idle(self, seconds: float | None = None) -> bool:
        with self._news:
            return self._news.wait_for(lambda: not self._working, seconds)

    def _work(self) -> None:
        while True:
            with self._news:
                waiting, self._waiting = self._waiting, None
                if waiting is None:
                    self._working = False
                    self._news.notify_all()
                    return
            job, reader = waiting
            result: Future[CardSight] = Future()
            try:
                result.set_result(job.run(reader))
            except Exception as error:  # It is raised again on the game's thread.
                result.set_exception(error)
            self._deliver(result)
