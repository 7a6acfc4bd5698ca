"""Listening as a part of the session: which microphone is on, and what its thread reports."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from mackenzie_engine.notation import read_cards
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Note
from mackenzie_table.game.hearing import EarState, EarStatus, Heard, Hearing, Reply, Sayable, Topic, sayable
from mackenzie_table.running import port
from mackenzie_table.running.listening_dialogue import Dialogue, reply
from mackenzie_table.running.phone import Phone, PhoneError
from mackenzie_table.running.speech import Speech
from mackenzie_table.running.table import Outcome
from mackenzie_voice.errors import NoModelError

if TYPE_CHECKING:
    from mackenzie_table.running.listening_thread import EarThread
    from mackenzie_voice.microphones import Microphone

_TROUBLE = EarState.FAULTY, EarState.FAILED
_MUTED = "muted"
_STOPS_WITHIN = 1.0
"""Seconds. A microphone that is still open cannot be opened again."""


def open_microphone(written: str, phone: Phone | None) -> "Microphone":
    from mackenzie_voice import devices

    if written != port.PHONE:
        return devices.open_microphone(written)
    if phone is None:
        raise PhoneError("there is no page for a phone here")
    return phone.microphone()


class Listening:
    def __init__(self, dialogue: Dialogue, speech: Speech, phone: Callable[[], Phone | None]) -> None:
        self.dialogue = dialogue
        self._speech, self._phone = speech, phone
        self._port: port.Port | None = None
        self._microphone: Microphone | None = None
        self._thread: EarThread | None = None
        self._status = EarStatus()
        self._trial = self._was_muted = False
        self._tried: Heard | None = None

    def start(self, through: port.Port) -> None:
        self._port = through
        self.use(self._microphone)

    def use(self, microphone: "Microphone | None", installs: bool = False) -> None:
        self.stop()
        self._microphone, self._tried = microphone, None
        self._status = EarStatus(EarState.LOADING if microphone else EarState.OFF)
        if microphone and self._port:
            from mackenzie_table.running.listening_thread import EarThread

            microphone.is_playing_back = self._he_speaks
            self._thread = EarThread(microphone, self._port, self._speech.speaker.hold, installs)
            self._thread.start()

    def choose(self, written: str | None, installs: bool) -> bool:
        """True if it is worth remembering."""
        self.use(open_microphone(written, self._phone()) if written else None, installs)
        return self._microphone is None or self._microphone.live

    def _he_speaks(self) -> bool:
        phone = self._phone()
        return self._speech.speaker.speaking or (phone is not None and phone.is_speaking)

    def stop(self) -> None:
        thread, self._thread = self._thread, None
        if thread:
            thread.stopped.set()
            thread.join(_STOPS_WITHIN)

    def view(self, begun: bool, mode: port.CameraMode) -> Hearing:
        status = self._status
        hearing = Hearing(self._microphone.name if self._microphone else None, status)
        if self._trial:
            return replace(
                hearing,
                sayable=sayable(Topic.DISCOVERY),
                heard=self._tried,
                trial=True,
                megabytes_to_fetch=self._to_fetch,
            )
        listens_in = (port.CameraMode.PLAY, port.CameraMode.RELIGHT) if begun else (port.CameraMode.HOLD,)
        if self._microphone is None or mode not in listens_in:
            return hearing
        if not begun:
            return replace(hearing, sayable=Sayable(commands=frozenset({Topic.START})))
        exchange = self.dialogue.exchange
        return replace(
            hearing,
            sayable=self.dialogue.sayable,
            heard=exchange.heard,
            unsure=exchange.unsure,
            asks_result=exchange.asks_result,
        )

    @property
    def _to_fetch(self) -> int:
        from mackenzie_voice import install

        is_damaged = isinstance(self._status.error, NoModelError)
        return install.MEGABYTES if is_damaged or not install.is_installed() else 0

    def complaint(self) -> list[Note]:
        name = self._microphone.name if self._microphone else ""
        return [reply(Reply.FAULT, status=self._status, microphone=name)] if self._status.state in _TROUBLE else []

    def _follow(self, status: EarStatus) -> list[Note]:
        """Some microphones fall perfectly silent in every quiet moment, so "muted" is told only once."""
        old, self._status = self._status, status
        if (status.fault, status.error) == (old.fault, old.error):
            return []
        if _MUTED in (old.fault, status.fault) and status.fault in (_MUTED, None):
            was_told, self._was_muted = self._was_muted, True
            return [] if was_told else self.complaint()
        return self.complaint() or [reply(Reply.WORKS_AGAIN)]

    def obey(self, command: port.ListeningCommand, begun: bool) -> list[Outcome]:
        match command:
            case port.TryListening(on):
                self._trial, self._tried = on, None
            case port.EarChanged(sender, status) if sender is self._thread:
                notes = self._follow(status)
                return [*notes] if begun and not self._trial else []
            case port.Lapse():
                self.dialogue.lapse()
            case port.Spoken(entry, sure) if self._trial:
                self._tried = Heard(entry, sure, Answer(() if entry == "none" else read_cards(entry)))
            case port.Spoken("start", sure):
                return [Heard("start", True)] if sure else []
            case port.Spoken() if begun:
                return self.dialogue.take(command)
        return []
