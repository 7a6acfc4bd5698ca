"""Plays a seeded whole game through pictures and sound alone, in a noisy room."""

from collections import Counter
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from mackenzie_cli.simulated import simulated_game
from mackenzie_engine.score import Totals, score
from mackenzie_simulation.gestures import rest
from mackenzie_simulation.player import Scenario
from mackenzie_simulation.scene import Rig
from mackenzie_simulation.talker import HARMLESS, LONGEST_SPEECH, Talker, Voice
from mackenzie_table.conversation.events import Event, Heard
from mackenzie_table.game.records import Settings
from mackenzie_table.running.port import Snapshot
from mackenzie_voice.sounds import read_sound
from tests.table.filmed_games import CountingPlayer, play_out
from tests.voice import voices
from tests.voice.trials import SPEECH, kitchen_noise

COLUMNS = "games", "no key", "exact score", "turns", "answers", "phrases", "sure and wrong", "unprompted", "learned"
_OTHERS = "others"
_TALK_CHANCE = 0.2


class TalkerAmidNoise(Talker, CountingPlayer):
    """Plays in a kitchen, where other people talk now and then, and counts what had to be said."""

    def __init__(self, scenario: Scenario, voice: Voice) -> None:
        super().__init__(scenario, voice, "en")
        self.entries = self.phrases = self.replies = self.misheard = 0
        self._talk = [read_sound(path) for path in sorted(SPEECH.glob("talk/*.wav"))]
        self.room.noise = kitchen_noise()

    def _own_turn(self):
        if self._wording.chance.random() < _TALK_CHANCE:
            yield from self._let_him_finish()
            self.room.play(_OTHERS, self._wording.chance.choice(self._talk))
        yield from super()._own_turn()

    def _let_him_finish(self):
        if self.room.is_sounding(_OTHERS):
            yield from self._wait_while(lambda: self.room.is_sounding(_OTHERS), LONGEST_SPEECH)
            yield from rest(self.scene, 1)
        yield from super()._let_him_finish()

    def _tell(self, line, totals=None):
        self.entries += 1
        self._meant = line
        return (yield from super()._tell(line, totals))

    def _say(self, words):
        self.phrases += 1
        reply = yield from super()._say(words)
        if reply:
            entry, sure = reply
            self.replies += 1
            self.misheard += sure and entry not in (self._meant, *HARMLESS)
        return reply


def play(seed: int, voice: str, cards: int = 30) -> Counter[str]:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    rig = replace(Rig(die_size=rng.uniform(34, 48)), style=seed, slant=rng.uniform(0, 0.3))
    evening = Scenario(seed, rig, cards=cards)
    player, heard = TalkerAmidNoise(evening, partial(voices.spoken, voice=voice)), list[Heard]()
    player.clutter_the_tray()
    host, _ = simulated_game(evening, Settings(), [], sounds=partial(voices.spoken, voice="espeak:en"), player=player)

    def follow(events: list[Event], snapshot: Snapshot) -> None:
        heard.extend(event for event in events if isinstance(event, Heard) and not event.confirmed)

    host.subscribe(follow)
    play_out(host)
    game, his_totals = host.snapshot.game, Totals.of(player.position.standing.pile)
    points = game.rules.tepee_points
    true_scores = score(his_totals, player.totals, points), score(player.totals, his_totals, points)
    exact = game.ended and game.scores() == true_scores and game.turns == player.turns
    counts = 1, player.keys == 0, exact, player.turns, player.entries, player.phrases, player.misheard
    counts_too = len(heard) - player.replies, len(host.session.memory.book)
    return Counter(dict(zip(COLUMNS, map(int, (*counts, *counts_too)), strict=True)))
