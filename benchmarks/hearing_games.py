"""Whole games with an empty book and no keyboard, through pictures and sound alone.

The microphone gets an echoing room with kitchen noise, the rattle of dice, people's talk and his own speech.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from typing import cast

import cv2
import numpy as np

from benchmarks import voices
from benchmarks.hands_free import play_out
from benchmarks.hearing import SPEECH
from mackenzie_cli.simulated import simulated_game
from mackenzie_cli.simulated_sound import Sounds
from mackenzie_engine.score import Totals, score
from mackenzie_simulation.player import Scenario
from mackenzie_simulation.scene import Rig
from mackenzie_simulation.talker import Talker
from mackenzie_table.game.events import Event
from mackenzie_table.game.hearing import Heard
from mackenzie_table.game.records import Settings
from mackenzie_table.running.port import Snapshot
from mackenzie_voice.sounds import read_sound

_COLUMNS = "games", "no key", "exact score", "turns", "answers", "phrases", "sure and wrong", "unprompted", "learned"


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
    return Counter(dict(zip(_COLUMNS, map(int, (*counts, *counts_too)), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--tuning", action="store_true", help="the voices and games to tune with")
    given = parser.parse_args()
    names, first = (voices.TUNING, 1) if given.tuning else (voices.REPORTING, 301)
    speakers = [names[number % len(names)] for number in range(given.games)]
    print("| Voice |", " | ".join(column.capitalize() for column in _COLUMNS), "|")
    print("|---" * (1 + len(_COLUMNS)) + "|")
    total = Counter[str]()
    with ProcessPoolExecutor(given.jobs) as pool:
        for voice, counts in zip(speakers, pool.map(play, range(first, first + given.games), speakers), strict=True):
            print(f"| {voice} |", " | ".join(str(counts[key]) for key in _COLUMNS), "|", flush=True)
            total += counts
    print("| all |", " | ".join(str(total[key]) for key in _COLUMNS), "|")


if __name__ == "__main__":
    main()
