"""The one queue and the one thread that own the game. To a view, this is the port."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from mackenzie_table.conversation.events import Event
from mackenzie_table.conversation.replies import Request
from mackenzie_table.running.awake import keeping_awake
from mackenzie_table.running.commands import Command
from mackenzie_table.running.port import Listener, Snapshot
from mackenzie_table.running.session import Session

_LAST_WORDS = 1.5
"""Seconds that quitting waits for commands that are still in the queue."""
_IDLE_TICK = 1.0
"""Seconds. Without frames, what waits for a time is looked at this often."""
_AWAKE_AFTER = 3.0
"""Seconds. At once, loading it would delay the first screen."""

Work = tuple[Callable[[], list[Event]], Future[list[Event]]]


class Host:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.cards = session.learning.cards
        self._queue: SimpleQueue[Work] = SimpleQueue()
        self._listeners: list[Listener] = []
        self._snapshot = session.snapshot()
        self._thread = threading.Thread(target=self._run, name="mackenzie-game", daemon=True)
        self._stopped = threading.Event()

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    @property
    def is_wanted(self) -> bool:
        """Whether a command waits in the queue."""
        return not self._queue.empty()

    def send(self, command: Command, question: int | None = None) -> Future[list[Event]]:
        done: Future[list[Event]] = Future()
        self._queue.put((partial(self.session.dispatch, command, question), done))
        return done

    def subscribe(self, listener: Listener) -> None:
        self._listeners = [*self._listeners, listener]

    def start(self) -> None:
        self.session.listening.start(self)
        self._thread.start()
        threading.Thread(target=self._stay_awake, name="mackenzie-awake", daemon=True).start()

    def stop(self) -> None:
        if self._thread.is_alive():
            self.send(Request.QUIT)
            self._thread.join(_LAST_WORDS)
        self._stopped.set()
        if not self._thread.is_alive():
            self.session.close()

    def step(self) -> bool:
        """Handles the next command, or else the next frame. Returns False if there is neither."""
        with suppress(Empty):
            self._do(*self._queue.get_nowait())
            return True
        if self.session.camera.waits:
            return False
        self._do(self.session.next_frame, Future())
        return True

    def _run(self) -> None:
        try:
            while not self.session.closed:
                if not self.step():
                    self._wait_for_work()
        except Exception as error:
            self.session.failure = error
            self.session.closed = True
            with suppress(Exception):  # It may have been a listener that failed.
                self.publish([])

    def _wait_for_work(self) -> None:
        try:
            work, done = self._queue.get(timeout=_IDLE_TICK)
        except Empty:
            work, done = self.session.pass_time, Future()
        self._do(work, done)

    def _do(self, work: Callable[[], list[Event]], done: Future[list[Event]]) -> None:
        events = work()
        self.publish(events)
        done.set_result(events)

    def publish(self, events: list[Event]) -> None:
        self.session.announce(events)
        old, self._snapshot = self._snapshot, self.session.snapshot()
        if events or old != self._snapshot:
            for listener in self._listeners:
                listener(events, self._snapshot)

    def _stay_awake(self) -> None:
        if not self._stopped.wait(_AWAKE_AFTER):
            with keeping_awake():
                self._stopped.wait()
