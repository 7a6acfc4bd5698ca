"""The thread that listens to one microphone. Like a view, it knows the game only through the port."""

import threading
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from mackenzie_storage.wording import WordedError
from mackenzie_table.conversation.replies import Missed, Request, Silence, Spoken
from mackenzie_table.hearing.phrases import expectation_for
from mackenzie_table.running.commands import Command, ListeningChanged
from mackenzie_table.running.port import Port
from mackenzie_table.telling import language
from mackenzie_table.telling.listening import ListeningState, ListeningStatus
from mackenzie_voice import install
from mackenzie_voice.errors import VoiceError
from mackenzie_voice.matching import Matcher
from mackenzie_voice.microphones import AudioChunk, FileMicrophone, Microphone
from mackenzie_voice.recognizer import Expectation, Recognizer, Utterance

LAPSES_AFTER = 10.0
"""Seconds of listening after which a bare yes or no is no longer taken."""
_LATE = 0.5
"""Seconds of sound that wait to be heard."""
_METER_RANGE = 60
"""Decibels."""
_MOMENT = 0.05
_loading = threading.Lock()


@cache
def _matcher(folder: str) -> Matcher:
    return Matcher(install.checked_folder())


class ListeningThread(threading.Thread):
    def __init__(self, microphone: Microphone, port: Port, hold_speech: Callable[[bool], None], installs: bool) -> None:
        super().__init__(name="mackenzie-listening", daemon=True)
        self.stopped = threading.Event()
        self._microphone, self._port, self._hold_speech, self._installs = microphone, port, hold_speech, installs
        self._status = ListeningStatus(ListeningState.LOADING)
        self._has_lapsed = True

    def run(self) -> None:
        try:
            with closing(self._microphone):
                if self._installs:
                    self._show_progress(0)
                    install.install(progress=self._show_progress)
                    self._report(ListeningStatus(ListeningState.LOADING))
                with _loading:
                    matcher = _matcher(str(install.folder()))
                self._listen_for_start(Recognizer(matcher, self._expectation))
                self._listen(Recognizer(matcher, self._expectation, lambda: self._send(Request.HUSH)))
            self._report(ListeningStatus(ListeningState.ENDED))
        except (WordedError, ImportError) as error:
            self._report(ListeningStatus(ListeningState.FAILED, error=error))
        except Exception as error:  # Whatever it is, the game goes on by keys.
            stopped = VoiceError("listening has stopped ({cause})", cause=repr(error)[:200])
            self._report(ListeningStatus(ListeningState.FAILED, error=stopped))
        finally:
            self._hold_speech(False)

    def _listen_for_start(self, recognizer: Recognizer) -> None:
        """A file waits for the game to begin. So a second reading of it goes ahead, and looks for the word to start."""
        ahead = None if self._microphone.live else FileMicrophone(Path(self._microphone.name))
        while ahead and not (ahead.ended or self.stopped.is_set() or self._port.snapshot.begun):
            chunk = ahead.read()
            for said in recognizer.feed(chunk) if chunk else recognizer.finish():
                if said.match.sure and said.match.meaning.reply is Request.START:
                    self._pass_on(said)

    def _listen(self, recognizer: Recognizer) -> None:
        microphone = self._microphone
        while not microphone.ended and self._may_read():
            chunk = microphone.read()
            for said in recognizer.feed(chunk, microphone.backlog > _LATE) if chunk else ():
                self._pass_on(said)
            self._hold_speech(microphone.live and recognizer.is_user_speaking)
            if recognizer.quiet_for > LAPSES_AFTER and not self._has_lapsed:
                self._has_lapsed = True
                self._send(Silence())
            if chunk or microphone.fault:
                self._report(self._status_at(chunk))
        for said in recognizer.finish() if microphone.ended else ():
            self._pass_on(said)

    def _may_read(self) -> bool:
        """Blocks until sound may be read. A sound file waits for the game to begin, and for a video file to pause."""
        while not (self.stopped.is_set() or self._port.snapshot.closed):
            snapshot = self._port.snapshot
            is_its_turn = snapshot.hearing.trial or (snapshot.begun and (snapshot.camera.live or snapshot.camera.waits))
            if self._microphone.live or is_its_turn:
                return True
            self.stopped.wait(_MOMENT)
        return False

    def _expectation(self) -> Expectation | None:
        snapshot = self._port.snapshot
        sayable = snapshot.hearing.sayable
        if not sayable:
            return None
        return replace(
            expectation_for(sayable, language.current()),
            question=snapshot.question.number,
            may_interrupt=not snapshot.says_own_name,
        )

    def _pass_on(self, said: Utterance) -> None:
        match, self._has_lapsed = said.match, False
        if match.meaning:
            self._send(Spoken(match.meaning, match.sure, said.replaces), said.expectation.question)
        else:
            self._send(Missed(match.named))

    def _status_at(self, chunk: AudioChunk | None) -> ListeningStatus:
        if self._microphone.fault or chunk is None:
            return ListeningStatus(ListeningState.FAULTY, self._microphone.fault)
        peak = float(np.abs(chunk.samples).max(initial=1e-6)) if self._port.snapshot.hearing.trial else 1e-6
        level = round(min(max(1 + 20 * float(np.log10(peak)) / _METER_RANGE, 0), 1), 2)
        return ListeningStatus(
            ListeningState.HE_SPEAKS if chunk.during_playback else ListeningState.LISTENS, level=level
        )

    def _show_progress(self, share: float) -> None:
        if self.stopped.is_set():
            raise VoiceError("the download was cancelled")
        self._report(ListeningStatus(ListeningState.INSTALLING, progress=round(share, 2)))

    def _report(self, status: ListeningStatus) -> None:
        if status != self._status and not self.stopped.is_set():
            self._status = status
            self._port.send(ListeningChanged(self, status))

    def _send(self, command: Command, question: int | None = None) -> None:
        """Sends the command and waits for its effect, which decides what is listened for next."""
        done = self._port.send(command, question)
        while not (self.stopped.is_set() or self._port.snapshot.closed or wait([done], _MOMENT).done):
            pass
