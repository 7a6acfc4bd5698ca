"""Gives the speaker what there is to announce, and holds a question back while the camera is about to answer it."""

import time
from collections.abc import Callable
from functools import cached_property
from typing import Protocol

from mackenzie_table.conversation.events import Ask, Event
from mackenzie_table.conversation.question import Question
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.records import Settings
from mackenzie_table.running.camera import Camera
from mackenzie_table.running.commands import CameraMode
from mackenzie_table.running.port import SpeechLine
from mackenzie_table.running.table import Table
from mackenzie_table.seeing.table_camera import ROW_AREAS
from mackenzie_table.speaking.announcement import Announcement, Cue, Sentence
from mackenzie_table.speaking.announcer import Announcer
from mackenzie_table.telling import language
from mackenzie_voice.speaker import Sound, Speaker
from mackenzie_voice.system_voice import programs

ROW_PATIENCE = 20.0
"""Seconds for the player to hear his moves, make them and refill the row, and for the camera to read it."""
OPENING_PATIENCE = 2.0
"""Seconds for the camera to find a known card that lies in the tray when a game begins."""
_REMEMBERED = 8
_SOUNDS = {Cue.TAKEN: Sound.TAKEN, Cue.HELP: Sound.HELP}


class Voice(Protocol):
    """A `Speaker`, or a stand-in for one."""

    speed: int

    @property
    def speaking(self) -> bool: ...

    def say(self, what: str | Sound, language: str = "en", topic: str | None = None) -> None: ...

    def hush(self, topic: str | None = None) -> None: ...

    def hold(self, held: bool) -> None: ...

    def close(self) -> None: ...


def patience(table: Table, camera: Camera, memory: Memory) -> float:
    """How long the open question is left to the camera. A film has been read by the time that it would be asked."""
    kind, source = table.game.needs, camera.source
    if not (kind and source and source.live) or camera.fault or camera.mode.kind is not CameraMode.PLAY:
        return 0
    if ROW_AREAS[kind] in memory.profile.areas.outlines and not table.observer.surroundings.camera_moved:
        return ROW_PATIENCE
    return OPENING_PATIENCE if table.game.last is None and memory.book else 0


class Speech:
    def __init__(
        self,
        on: bool = False,
        barred: bool = False,
        speaker: Voice | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.on = on and not barred
        self.speaker: Voice = speaker or Speaker()
        self.said: tuple[SpeechLine, ...] = ()
        """The latest lines, also while this computer is silent, for a view with a voice of its own."""
        self.says_own_name = False
        """His name is among the lines since all speech was last cut short, so he may be saying it now."""
        self._barred = barred
        self._announcer = Announcer()
        self._clock = clock
        self._asked_at = 0.0
        self._page_speaks = False

    @cached_property
    def has_voice(self) -> bool:
        return bool(programs("en"))

    def follow(self, settings: Settings) -> None:
        self.speaker.speed = settings.speech_speed
        self._announcer.narrator.in_full = settings.always_explain

    def give_way(self, page_speaks: bool) -> None:
        """This computer is silent for as long as a page has a voice."""
        if page_speaks and not self._page_speaks:
            self.speaker.hush()
        self._page_speaks = page_speaks

    def announce(self, events: list[Event], question: Question | None, patience: float = 0) -> None:
        """To be called often, also with no events, so that a question comes when the `patience` has run out."""
        if any(isinstance(event, Ask) for event in events):
            self._asked_at = self._clock()
        may_ask = not patience or self._clock() - self._asked_at >= patience
        self._speak(self._announcer.announce(events, question, may_ask), self.on)

    def repeat(self) -> None:
        again = Announcement(interrupts=True)
        again.add(self._announcer.again())
        self._speak(again, aloud=not self._barred)

    def hush(self) -> None:
        self._speak(Announcement(interrupts=True), aloud=False)

    def explain(self) -> list[Note]:
        text = self._announcer.explanation()
        return [Note(Remark.EXPLANATION, {"text": text})] if text else []

    def toggle(self) -> Note:
        if self._barred and not self.on:
            return Note(Remark.SPEECH_BARRED)
        self.hush()
        self.on = not self.on
        if self.on:
            self._announcer.narrator.start_afresh()
        return Note(Remark.SPEECH_OFF if not self.on else Remark.SPEECH_ON if self.has_voice else Remark.NO_VOICE)

    def _speak(self, said: Announcement, aloud: bool) -> None:
        aloud = aloud and not self._page_speaks
        for subject in [None] if said.interrupts else sorted(said.overtakes):
            self.speaker.hush(subject)
        if aloud and said.cue:
            self.speaker.say(_SOUNDS[said.cue])
        for line in said.lines if aloud else ():
            self.speaker.say(line.text, language.current(), line.subject)
        self.says_own_name = "MacKenzie" in said.text or (self.says_own_name and not said.interrupts)
        self._remember(said)

    def _remember(self, said: Announcement) -> None:
        """Keeps the lines for the page's voice. An empty line tells it to drop what it has on that subject."""
        subjects = {each.subject for each in self.said if each.text}
        silenced = [
            Sentence("", subject) for subject in sorted(said.overtakes) if subject in subjects and not said.interrupts
        ]
        for place, line in enumerate(silenced + said.lines or [Sentence("")] * said.interrupts):
            number = self.said[-1].number + 1 if self.said else 1
            new = SpeechLine(number, line.text, said.interrupts and not place, line.subject)
            self.said = (*self.said, new)[-_REMEMBERED:]
