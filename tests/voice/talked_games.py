"""Plays a seeded whole game through pictures and sound alone, in a noisy room."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import cast

import cv2
import numpy as np

from mackenzie_cli.simulated import simulated_game
from mackenzie_cli.simulated_sound import Sounds
from mackenzie_engine.score import Totals, score
from mackenzie_simulation.player import Scenario
from mackenzie_simulation.scene import Rig
from mackenzie_simulation.talker import Talker
from mackenzie_table.conversation.events import Event, Heard
from mackenzie_table.game.records import Settings
from mackenzie_table.running.port import Snapshot
from mackenzie_voice.sounds import read_sound
from tests.table.filmed_games import play_out
from tests.voice import voices
from tests.voice.trials import SPEECH

COLUMNS = "games", "no key", "exact score", "turns", "answers", "phrases", "sure and wrong", "unprompted", "learned"


def play(seed: int, voice: str, cards: int = 30) -> Counter[str]:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    rig = replace(Rig(die_size=rng.uniform(34, 48)), style=seed, slant=rng.uniform(0, 0.3))
    talk = [read_sound(path) for path in sorted(SPEECH.glob("talk/*.wav"))]
    his, players = partial(voices.spoken, voice="espeak:en"), partial(voices.spoken, voice=voice)
    sounds = Sounds("en", players, his, read_sound(SPEECH / "kitchen.wav"), talk)
    host, seated = simulated_game(Scenario(seed, rig, cards=cards, cluttered=True), Settings(), [], sounds=sounds)
    player, heard = cast(Talker, seated), list[Heard]()

    def follow(events: list[Event], snapshot: Snapshot) -> None:
        heard.extend(event for event in events if isinstance(event, Heard) and not event.confirmed)

    host.subscribe(follow)
    play_out(host)
    game, his_totals = host.snapshot.game, Totals.of(player.position.standing.pile)
    points = game.rules.tepee_points
    true_scores = score(his_totals, player.totals, points), score(player.totals, his_totals, points)
    exact = game.ended and game.scores() == true_scores and game.turns == player.turns
    counts = 1, player.keys == 0, exact, player.turns, player.answers, player.phrases, player.misheard
    counts_too = len(heard) - player.replies, len(host.session.memory.book)
    return Counter(dict(zip(COLUMNS, map(int, (*counts, *counts_too)), strict=True)))
