"""He speaks on and on into a noisy room, and may be interrupted. He falls silent as late as a phone's page would."""

import random
from collections import Counter
from collections.abc import Iterator

import numpy as np

from mackenzie_engine.notation import read_card
from mackenzie_simulation.room import Room
from mackenzie_simulation.talker import HIM, PLAYER
from mackenzie_simulation.wording import Wording
from mackenzie_table.conversation.replies import Inquiry, Missed, Request, RollForHim
from mackenzie_table.hearing.phrases import expectation_for
from mackenzie_voice.matching import Matcher
from mackenzie_voice.microphones import CHUNK_SECONDS, AudioChunk
from mackenzie_voice.recognizer import Recognizer, Utterance
from mackenzie_voice.sounds import RATE, Samples
from tests.support import Seat, says
from tests.voice import cases, voices
from tests.voice.cases import Case
from tests.voice.own_words import SITUATIONS, is_meant

HIS_LEVEL = 10 ** (-10 / 20)
_STOPS_AFTER, _SOUND_DELAY = 0.4, 0.3
"""Seconds until he is silent, and for which the microphone's sound still counts as playback."""
_TURNS = 12


def his_lines(seed: int = 0) -> Iterator[str]:
    """What he says in endless games, in which he is often asked and misheard."""
    chance, wording = random.Random(seed), Wording("en", str(seed))
    while True:
        seat, told = Seat(), 0
        for _ in range(_TURNS):
            while kind := seat.game.needs:
                card = cases.card(wording).entry
                if read_card(card).kind is kind:
                    says(seat, card)
                    yield from (each.text for each in seat.host.snapshot.said if each.number > told and each.text)
                    told = seat.host.snapshot.said[-1].number
            seat.say(chance.choice([*Inquiry, Request.EXPLAIN, Missed(by_name=True)]), RollForHim())


class Monologue:
    def __init__(self, matcher: Matcher, noise: Samples, his_voice: str) -> None:
        self.room, self.heard, self.hushed_at = Room(np.random.default_rng(0)), list[Utterance](), list[float]()
        self.room.noise = noise
        self._lines, self._voice, self._played_at = his_lines(), his_voice, -np.inf
        wanted = expectation_for(SITUATIONS["nothing"], "en")
        self._recognizer = Recognizer(matcher, lambda: wanted, lambda: self.hushed_at.append(self.room.time))

    def passes(self, seconds: float, he_speaks: bool = True) -> None:
        room = self.room
        for _ in range(round(seconds / CHUNK_SECONDS)):
            if not he_speaks:
                room.stop(HIM)
            elif not room.is_sounding(HIM):
                room.play(HIM, voices.spoken(next(self._lines), self._voice), HIS_LEVEL)
            self._played_at = room.time if he_speaks else self._played_at
            chunk = AudioChunk(room.until(room.time + CHUNK_SECONDS), room.time - self._played_at <= _SOUND_DELAY)
            self.heard += self._recognizer.feed(chunk, is_late=True)

    def interrupts(self, case: Case, sound: Samples, after: float) -> Counter[str]:
        self.heard, self.hushed_at = [], []
        self.passes(after)
        start = self.room.time
        self.room.play(PLAYER, sound)
        while not self.hushed_at and self.room.time < start + len(sound) / RATE + 1:
            self.passes(CHUNK_SECONDS)
        self.passes(_STOPS_AFTER)
        while self.room.is_sounding(PLAYER):
            self.passes(CHUNK_SECONDS, he_speaks=False)
        self.passes(2.5, he_speaks=False)
        matches = [each.match for each in self.heard if each.match.meaning]
        right = [each for each in matches if is_meant(case, each.meaning)]
        return Counter(
            phrases=1,
            stopped=bool(self.hushed_at),
            right=bool(self.hushed_at and right),
            sure=bool(self.hushed_at) and any(each.sure for each in right),
            wrong=any(each.sure for each in matches if each not in right),
            milliseconds=round(1000 * (self.hushed_at[0] - start)) if self.hushed_at else 0,
        )
