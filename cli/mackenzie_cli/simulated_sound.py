"""The sound of a simulated game. All of it, his own speech too, reaches the game through a microphone."""

import threading
import time
from collections import deque

from mackenzie_simulation.gestures import FRAME_RATE, Film
from mackenzie_simulation.room import Room
from mackenzie_simulation.talker import HIM, Talker, Voice
from mackenzie_table.conversation.events import Event, Heard
from mackenzie_table.running.host import Host
from mackenzie_table.running.port import Snapshot
from mackenzie_voice.microphones import StreamMicrophone
from mackenzie_voice.sounds import RATE
from mackenzie_voice.speaker import Sound, Speaker


class RoomSpeaker:
    """Speaks into the simulated room, by its clock. A real speaker may speak along, for whoever is watching."""

    def __init__(self, room: Room, voice: Voice, real: Speaker | None, level: float = 1) -> None:
        self.speed = 100
        self._room, self._voice, self._real, self._level = room, voice, real, level
        self._waiting: deque[tuple[str, str, str | None]] = deque()
        self._topic: str | None = None
        self._held = threading.Event()

    @property
    def speaking(self) -> bool:
        return self._room.is_sounding(HIM)

    @property
    def is_speaking_or_about_to(self) -> bool:
        return self.speaking or bool(self._waiting)

    def say(self, what: str | Sound, language: str = "en", topic: str | None = None) -> None:
        if isinstance(what, str):
            self._waiting.append((what, language, topic))

    def hush(self, topic: str | None = None) -> None:
        self._waiting = deque(line for line in self._waiting if topic not in (None, line[2]))
        if topic in (None, self._topic):
            self._room.stop(HIM)
            if self._real:
                self._real.hush()

    def hold(self, held: bool) -> None:
        self._held.set() if held else self._held.clear()

    def close(self) -> None:
        if self._real:
            self._real.close()

    def go_on(self) -> None:
        if self._waiting and not (self.speaking or self._held.is_set()):
            text, language, self._topic = self._waiting.popleft()
            self._room.play(HIM, self._voice(text), self._level)
            if self._real:
                self._real.say(text, language)


class Soundtrack:
    """It keeps step with the film, which is read on the game's thread."""

    def __init__(self, player: Talker, his_voice: Voice, aloud: bool) -> None:
        self.room = player.room
        self.speaker = RoomSpeaker(self.room, his_voice, Speaker() if aloud else None)
        self.microphone = StreamMicrophone("simulation", delay=0.1, clock=lambda: self.room.time)
        player.listener = self
        self._reply: tuple[str, bool] | None = None

    def along(self, film: Film, host: Host, waits: bool) -> Film:
        """With `waits`, the film stands still until its sound has been heard."""
        host.subscribe(self._follow)
        return self._frames(film, host, waits)

    def is_speaking_or_about_to(self) -> bool:
        return self.speaker.is_speaking_or_about_to

    def take_reply(self) -> tuple[str, bool] | None:
        reply, self._reply = self._reply, None
        return reply

    def _frames(self, film: Film, host: Host, waits: bool) -> Film:
        for number, picture in enumerate(film, 1):
            self.speaker.go_on()
            self.microphone.feed(self.room.until(number / FRAME_RATE), RATE)
            while waits and host.snapshot.hearing.has_more and not (self.microphone.is_drained or host.is_wanted):
                time.sleep(0.0005)
            yield picture
        self.microphone.ended = True

    def _follow(self, events: list[Event], snapshot: Snapshot) -> None:
        for event in events:
            if isinstance(event, Heard):
                self._reply = event.phrase.entry, event.sure
