"""Connects a source, the table, the voice and one view. It owns the camera's thread."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, Full, Queue

from mackenzie_calibration.errors import CalibrationError, RelightError
from mackenzie_calibration.profiles import Profile
from mackenzie_calibration.teaching import relight
from mackenzie_storage.errors import StorageError
from mackenzie_table.announcer import Announcer
from mackenzie_table.awake import keeping_awake
from mackenzie_table.commands import Command
from mackenzie_table.events import Event, Lesson, Note, Scored, State
from mackenzie_table.eyes import Eyes
from mackenzie_table.language import _
from mackenzie_table.memory import Memory
from mackenzie_table.sights import CameraNews, CardSight, DiceSight, Sight
from mackenzie_table.table import Table
from mackenzie_vision.reader import Reader
from mackenzie_vision.sources import Fault, Frame, Source


class Runner:
    def __init__(self, table: Table, memory: Memory, announcer: Announcer, source: Source | None) -> None:
        self.table, self.memory, self.announcer, self.source = table, memory, announcer, source
        self.listener: Callable[[list[Event]], None] = lambda events: None
        """Called from any thread, but from one at a time."""
        self.on_failure: Callable[[BaseException], None] = lambda error: None
        self.frame: Frame | None = None
        self.eyes: Eyes | None = None
        self.relighting = False
        self._diverted: Callable[[Frame], None] | None = None
        self._held = False
        self._profile: Profile | None = None
        self._fault: Fault | None = None
        self._afresh = self._stopped = self._recorded = False
        self._lock = threading.Condition()
        self._card_jobs: Queue[Callable[[], CardSight]] = Queue(4)
        self._threads: list[threading.Thread] = []

    def begin(self, table: Table | None = None, remarks: Sequence[str] = ()) -> None:
        """Tells the state of the game, or of a new one."""
        with self._lock:
            self.table, self._fault = table or self.table, None  # A camera's fault is told anew.
            self._recorded = self.table.log.game.ended
            self._tell(self.table.start(remarks))

    def start_threads(self) -> None:
        if not self._threads:
            self._threads = [self._thread(work) for work in (self._watch, self._read_cards, self._stay_awake)]

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            self._lock.notify_all()
        self.announcer.speaker.close()
        for thread in self._threads:
            thread.join(0.25)
        if self.source and (self.source.live or not any(thread.is_alive() for thread in self._threads)):
            self.source.close()

    def send(self, given: str | Command | Sight) -> None:
        with self._lock:
            if not self._stopped:
                self._tell(self.table.handle(given))

    def note(self, text: str, urgent: bool = False) -> None:
        with self._lock:
            self._tell([Note(text, urgent)])

    def use_source(self, source: Source | None) -> None:
        with self._lock:
            old, self.source, self.frame, self._afresh = self.source, source, None, True
            self.table.lookout.news = self._fault = None
            self._lock.notify_all()
        if old and old.live:
            old.close()

    def divert(self, consumer: Callable[[Frame], None] | None, hold_video: bool = False) -> None:
        """Sends the frames elsewhere than to the game. What lies there afterwards is never played."""
        with self._lock:
            self._diverted, self._held, self._afresh = consumer, hold_video, True
            self._lock.notify_all()

    def hold(self) -> None:
        """Only the preview goes on."""
        self.divert(lambda frame: None, hold_video=True)

    def look_afresh(self) -> None:
        self._afresh = True

    def toggle_relight(self) -> None:
        if self.source is None:
            self.note(_("Relighting needs a camera."))
            return
        self.relighting = not self.relighting
        self.note(
            _("Throw one die of each colour. That throw is not played.")
            if self.relighting
            else _("Relighting is cancelled.")
        )

    @property
    def waits(self) -> bool:
        """A video file waits while a question is open."""
        source = self.source
        if source is None or source.ended:
            return True
        if source.live or self.frame is None:
            return False
        return self._held if self._diverted else self.table.log.game.question is not None

    def pump(self) -> None:
        """Takes one frame through everything."""
        source = self.source
        frame = source.read() if source else None
        if source and source.fault is not self._fault:
            self._fault = source.fault
            self.send(CameraNews(source.name, source.fault))
        if frame and source is self.source:
            self._see(frame)
        if source and source.ended and self.eyes and not self._diverted:
            for sight in self.eyes.finish():
                self.send(sight)

    def _see(self, frame: Frame) -> None:
        self.frame, source = frame, self.source
        if diverted := self._diverted:
            diverted(frame)
            return
        eyes = self._current_eyes()
        eyes.watcher.expected = () if self.relighting else self.table.log.game.standing.rollable
        for sight in eyes.see(frame):
            if self.relighting and isinstance(sight, DiceSight):
                self._relight(sight, frame)
            else:
                self.send(sight)
        game = self.table.log.game
        if game.needs and (job := eyes.card_job(self.memory.card_reader, opening=game.last is None)):
            if source and source.live and self._threads:
                with suppress(Full):
                    self._card_jobs.put_nowait(job)
            else:
                self.send(job())

    def _current_eyes(self) -> Eyes:
        profile, afresh, self._afresh = self.memory.profile, self._afresh, False
        if self.eyes is None or afresh:
            self.eyes = Eyes(Reader(profile.reference), profile.areas)
        elif profile is not self._profile:
            self.eyes.watcher.reader.reference = profile.reference
        self._profile = profile
        return self.eyes

    def _relight(self, sight: DiceSight, frame: Frame) -> None:
        if len(sight.look.fresh) < 2:
            return
        try:
            thrown = [die.centre for die in sight.look.roll]
            samples = relight(self.memory.profile.reference, frame.picture, thrown).samples
        except RelightError:
            self.note(
                _("That does not look like one die of each colour. Throw again, or cancel the relighting."), urgent=True
            )
            return
        with self._storing():
            self.memory.change_profile(lambda profile: Profile(samples, profile.areas))
        self.relighting, self._afresh = False, True
        self._current_eyes().see(frame)
        self.note(_("I have adapted to this light. Take the dice out, and play on."))

    def _tell(self, events: list[Event]) -> None:
        told: list[Event] = [event for event in events if not isinstance(event, Lesson)]
        # Stored before it is shown, so that a kill loses nothing that looked done.
        for event in events:
            with self._storing():
                if isinstance(event, Lesson):
                    self.memory.learn(event)
                elif isinstance(event, Scored) or (
                    isinstance(event, State) and self._recorded and not event.game.ended
                ):
                    self._recorded = isinstance(event, Scored)
                    self.memory.record(self.table.log)
        if told:
            self.announcer.hear(told)
            self.listener(told)
            self._lock.notify_all()

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            yield
        except (StorageError, CalibrationError) as error:
            self.note(_("That could not be stored: {cause}. Play goes on.", cause=error))

    def _thread(self, work: Callable[[], None]) -> threading.Thread:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                self.on_failure(error)

        thread = threading.Thread(target=guarded, name=f"mackenzie{work.__name__}", daemon=True)
        thread.start()
        return thread

    def _watch(self) -> None:
        while True:
            with self._lock:
                self._lock.wait_for(lambda: self._stopped or not self.waits)
            if self._stopped:
                return
            self.pump()

    def _read_cards(self) -> None:
        while not self._stopped:
            with suppress(Empty):
                self.send(self._card_jobs.get(timeout=0.2)())

    def _stay_awake(self) -> None:
        with self._lock:  # Not at once, since loading it would delay the first screen.
            if self._lock.wait_for(lambda: self._stopped, 3):
                return
        with keeping_awake(), self._lock:
            self._lock.wait_for(lambda: self._stopped)
