"""Teaches the box by voice alone, in a noisy room, and counts the phrases."""

from collections import Counter

import numpy as np

from mackenzie_engine.cards import Card
from mackenzie_simulation.room import Room
from mackenzie_simulation.wording import Wording
from mackenzie_table.conversation.questions.box import WhichNewCard
from mackenzie_table.conversation.questions.did_you_say import DidYouSay
from mackenzie_table.conversation.replies import Spoken
from mackenzie_table.game.entries import Answer
from mackenzie_table.running.listening_thread import ListeningThread
from mackenzie_voice.matching import Matcher
from mackenzie_voice.microphones import AudioChunk, StreamMicrophone
from mackenzie_voice.recognizer import Recognizer
from mackenzie_voice.sounds import RATE
from tests.table.boxes import BoxSeat, Side
from tests.voice import voices

_TRIES = 3
"""After so many, a card is typed."""
_WAYS_TO_SAY = {"yes": ("Yes", "That's right", "Correct"), "no": ("Wrong", "No", "That's wrong")}


class Teacher:
    def __init__(self, seat: BoxSeat, matcher: Matcher, voice: str, noise: np.ndarray) -> None:
        self.phrases = self.misheard = self.keys = 0
        self._seat, self._voice, self._room = seat, voice, Room(np.random.default_rng(0))
        self._room.noise = noise
        self._wording = Wording("en", voice)
        microphone = StreamMicrophone("test")
        seat.session.listening.use(microphone)
        seat.host.publish([])
        # The thread is never started: its expectations are used here, so that each phrase has its effect in turn.
        self._recognizer = Recognizer(matcher, ListeningThread(microphone, seat.host, bool, False)._expectation)

    def says(self, words: str) -> None:
        self.phrases += 1
        room, sound = self._room, voices.spoken(f"{words}.", self._voice)
        self._listens(1)
        room.play("player", sound)
        self._listens(len(sound) / RATE + 2.5)
        self._listens(1, he_speaks=True)

    def _listens(self, seconds: float, he_speaks: bool = False) -> None:
        chunk = AudioChunk(self._room.until(self._room.time + seconds), during_playback=he_speaks)
        for said in self._recognizer.feed(chunk, is_late=True):
            if said.match.meaning:
                spoken = Spoken(said.match.meaning, said.match.sure, said.replaces)
                self._seat.say(spoken, question=said.expectation.question)

    def teaches(self, sides: list[Side]) -> Counter[tuple[str, int | None]]:
        """How many cards of each kind took how many phrases. None counts those that were typed."""
        seat, counts = self._seat, Counter[tuple[str, int | None]]()
        for batch in seat.table.batches(sides):
            seat.lay(batch)
            while isinstance(seat.question, WhichNewCard):
                card, before = seat.table.marked(seat.host.snapshot), self.phrases
                is_taught = any(self._tries(card) for _ in range(_TRIES))
                counts[card.kind, self.phrases - before if is_taught else None] += 1
                if not is_taught:
                    self._types(str(card))
        return counts

    def _tries(self, card: Card) -> bool:
        seat, known = self._seat, len(self._seat.memory.book)
        self.says(self._wording.card(card))
        if isinstance(asked := seat.question, DidYouSay):
            self._insists("yes" if asked.heard.phrase.reply == Answer((card,)) else "no")
        if len(seat.memory.book) > known and seat.memory.book[-1].name != str(card):
            self.misheard += 1
            self._insists("no")
        assert seat.question.from_camera, "a phrase was misheard, and has ended the teaching"
        return len(seat.memory.book) > known

    def _insists(self, entry: str) -> None:
        asked = self._seat.question.number
        for words in _WAYS_TO_SAY[entry]:
            self.says(words)
            if self._seat.question.number != asked:
                return
        self._types(entry)

    def _types(self, entry: str) -> None:
        self.keys += 1
        self._seat.say(entry)
