"""Listening as a part of the session: which microphone is on, and what its thread reports."""

from dataclasses import replace
from typing import TYPE_CHECKING

from mackenzie_table.conversation.events import Heard
from mackenzie_table.conversation.questions.box import TEACH
from mackenzie_table.conversation.questions.which_card import DISCOVERY
from mackenzie_table.conversation.replies import Spoken
from mackenzie_table.conversation.state import Conversation
from mackenzie_table.conversation.topics import Sayable
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.running.commands import CameraMode, ListeningChanged
from mackenzie_table.running.errors import PhoneError
from mackenzie_table.running.page_control import Phone
from mackenzie_table.running.port import Hearing, Port, is_phone
from mackenzie_table.running.speech import Speech
from mackenzie_table.telling.listening import ListeningState, ListeningStatus
from mackenzie_voice.errors import NoModelError

if TYPE_CHECKING:
    from mackenzie_table.running.listening_thread import ListeningThread
    from mackenzie_voice.microphones import Microphone

_TROUBLE = ListeningState.FAULTY, ListeningState.FAILED
_MUTED = "muted"
_STOPS_WITHIN = 1.0
"""Seconds. A microphone that is still open cannot be opened again."""


def open_microphone(written: str, phone: Phone | None) -> "Microphone":
    from mackenzie_voice import devices

    if not is_phone(written):
        return devices.open_microphone(written)
    if phone is None:
        raise PhoneError("there is no page for a phone here")
    return phone.microphone()


class Listening:
    def __init__(self, microphone: "Microphone | None", speech: Speech, phone: Phone | None) -> None:
        self.trial = False
        """Phrases are shown, and not played."""
        self._speech, self._phone = speech, phone
        self._port: Port | None = None
        self._thread: ListeningThread | None = None
        self._was_muted = False
        self.use(microphone)

    def start(self, through: Port) -> None:
        self._port = through
        self.use(self._microphone)

    def use(self, microphone: "Microphone | None", installs: bool = False) -> None:
        self.stop()
        self._microphone = microphone
        self._tried: Heard | None = None
        self._status = ListeningStatus(ListeningState.LOADING if microphone else ListeningState.OFF)
        if microphone and self._port:
            from mackenzie_table.running.listening_thread import ListeningThread

            microphone.is_playing_back = self._he_speaks
            self._thread = ListeningThread(microphone, self._port, self._speech.speaker.hold, installs)
            self._thread.start()

    def choose(self, written: str | None, installs: bool) -> bool:
        """Switches to that microphone. Returns whether the choice should be remembered, as a file is not."""
        self.use(open_microphone(written, self._phone) if written else None, installs)
        return self._microphone is None or self._microphone.live

    def _he_speaks(self) -> bool:
        return self._speech.speaker.speaking or (self._phone is not None and self._phone.is_speaking)

    def stop(self) -> None:
        thread, self._thread = self._thread, None
        if thread:
            thread.stopped.set()
            thread.join(_STOPS_WITHIN)

    def try_out(self, on: bool) -> None:
        self.trial, self._tried = on, None

    def show(self, spoken: Spoken) -> None:
        self._tried = Heard(spoken.phrase, spoken.sure)

    def view(self, conversation: Conversation, mode: CameraMode, asks: bool) -> Hearing:
        """What is listened for. A mode that is not the game's hears only while it `asks` something."""
        name = self._microphone.name if self._microphone else None
        hearing = Hearing(name, self._status, megabytes_to_fetch=self._to_fetch)
        if self.trial:
            sayable = Sayable((DISCOVERY,))
            return replace(hearing, sayable=sayable, heard=self._tried, trial=True)
        listens_in = (CameraMode.PLAY, CameraMode.RELIGHT) if conversation.begun else (CameraMode.HOLD,)
        if self._microphone is None or not (asks or mode in listens_in):
            return hearing
        sayable = conversation.sayable
        if not conversation.begun and mode is CameraMode.HOLD:
            sayable = replace(sayable, commands=(*sayable.commands, TEACH))
        return replace(hearing, sayable=sayable, heard=conversation.heard)

    @property
    def _to_fetch(self) -> int:
        from mackenzie_voice import install

        is_damaged = isinstance(self._status.error, NoModelError)
        return install.MEGABYTES if is_damaged or not install.is_installed() else 0

    def complaint(self) -> list[Note]:
        facts = {"status": self._status, "microphone": self._microphone.name if self._microphone else ""}
        return [Note(Remark.MICROPHONE_FAULT, facts, urgent=True)] if self._status.state in _TROUBLE else []

    def follow(self, change: ListeningChanged) -> list[Note]:
        """The notes for a new status. "Muted" is told once, since some microphones fall silent at every pause."""
        if change.sender is not self._thread:
            return []
        old, status = self._status, change.status
        self._status = status
        if (status.fault, status.error) == (old.fault, old.error) or self.trial:
            return []
        if _MUTED in (old.fault, status.fault) and status.fault in (_MUTED, None):
            was_told, self._was_muted = self._was_muted, True
            return [] if was_told else self.complaint()
        return self.complaint() or [Note(Remark.MICROPHONE_BACK)]
