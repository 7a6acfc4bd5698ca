"""Gives the speaker what there is to announce."""

from functools import cached_property

from mackenzie_table.game.events import Event, Note, Remark
from mackenzie_table.game.records import Settings
from mackenzie_table.telling import language
from mackenzie_table.telling.announcer import Announcer, Cue
from mackenzie_voice.speaker import Sound, Speaker, voice_command

_SOUNDS = {Cue.TAKEN: Sound.TAKEN, Cue.HELP: Sound.HELP}


class Speech:
    def __init__(self, on: bool = False, barred: bool = False) -> None:
        self.on = on and not barred
        self.speaker = Speaker()
        self._barred = barred
        self._announcer = Announcer()

    @cached_property
    def has_voice(self) -> bool:
        return voice_command("en") is not None

    def hear(self, events: list[Event]) -> None:
        said = self._announcer.announce(events)
        if said.interrupts:
            self.speaker.hush()
        if self.on and said.cue:
            self.speaker.say(_SOUNDS[said.cue])
        if self.on and said.text:
            self.speaker.say(said.text, language.current())

    def repeat(self) -> None:
        self.speaker.hush()
        self.speaker.say(self._announcer.again(), language.current())

    def explain(self) -> list[Note]:
        """The last turn and the open question, in full."""
        return [Note(Remark.WARNING, {"text": self._announcer.again()})]

    def follow(self, settings: Settings) -> None:
        self._settings = settings

    def toggle(self) -> Note:
        if self._barred and not self.on:
            return Note(Remark.SPEECH_BARRED)
        self.speaker.hush()
        self.on = not self.on
        return Note(Remark.SPEECH_OFF if not self.on else Remark.SPEECH_ON if self.has_voice else Remark.NO_VOICE)
