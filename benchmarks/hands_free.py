"""Plays seeded whole games through pictures alone, on the live path: the game's thread, with cards read beside it.

It counts what the simulated player had to type or repeat, and whether each card that was promised is known again.
"""

import argparse
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from typing import cast

import cv2
import numpy as np

from mackenzie_calibration.profiles import Profile
from mackenzie_cli.simulated import simulated_game
from mackenzie_engine.cards import Card, Kind
from mackenzie_simulation.cards import printed
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_simulation.layout import WHOLE_TABLE
from mackenzie_simulation.player import Evening
from mackenzie_simulation.scene import Light, Rig, clutter
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Event, Note, Remark
from mackenzie_table.game.records import Settings
from mackenzie_table.running.port import Begin, Snapshot
from tests.films import CameraSeat

_COLUMNS = "turns", "no key", "exact pile", "typed", "throws repeated", "cards repeated", "promised", "known again"


def play(seed: int, whole_table: bool, full_book: bool, cards: int = 30) -> Counter[str]:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    rig = WHOLE_TABLE if whole_table else Rig(die_size=rng.uniform(34, 48))
    rig = replace(rig, style=seed, slant=rng.uniform(0, 0.3))
    evening = Evening(seed, rig, whole_table, cards, cluttered=not whole_table)
    host, player = simulated_game(evening, Settings(), None if full_book else [], patience=1 / FRAME_RATE)
    promised: set[Card] = set()
    over = threading.Event()

    def hear(events: list[Event], snapshot: Snapshot) -> None:
        notes = [event for event in events if isinstance(event, Note) and event.remark is Remark.CARD_LEARNED]
        promised.update(cast(Card, note.facts["card"]) for note in notes)
        if snapshot.closed or snapshot.camera.waits:
            over.set()

    host.subscribe(hear)
    host.send(Begin())
    host.start()
    over.wait()
    host.stop()
    if host.snapshot.failure:
        raise host.snapshot.failure
    game, memory = host.snapshot.game, host.session.memory
    exact = game.standing.pile == player.position.standing.pile and game.turns == player.turns
    known = sum(_is_known(card, memory, replace(rig, width=960, height=540), rng) for card in sorted(promised, key=str))
    counts = player.turns, player.keys == 0, exact, player.keys, player.throws_repeated, player.cards_repeated
    return Counter(dict(zip(_COLUMNS, map(int, (*counts, len(promised), known)), strict=True)))


def _is_known(card: Card, memory: Memory, rig: Rig, rng: np.random.Generator) -> bool:
    """Shown once on another evening, in a tray with dice and clutter in it."""
    known = Memory(Profile(memory.profile.samples))
    known.book = memory.book
    seat = CameraSeat("RRRRR", rig=rig, memory=known)
    seat.rng = rng
    seat.scene.light, seat.scene.cards = Light.evening(rng), clutter(rng, rig)
    seat.scene.dice = seat.land("red native, blue journal, grey journal")
    seat.look_afresh()
    seat.see(seat.rest())
    seat.say("set card none" if card.kind is Kind.DISCOVERY else "red native, blue journal")
    seat.see(seat.show(printed(card)))
    return bool(seat.session.table.log.entries[-1] == Answer((card,)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="for each view, with a full book")
    parser.add_argument("--empty", type=int, default=3, help="for each view, with an empty book")
    given = parser.parse_args()
    print("| View | Book | Games |", " | ".join(column.capitalize() for column in _COLUMNS), "|")
    print("|---" * (3 + len(_COLUMNS)) + "|")
    with ProcessPoolExecutor(2) as pool:
        for full_book, games in (True, given.games), (False, given.empty):
            for whole_table in (False, True) if games else ():
                seeds = range(101 + 100 * whole_table, 101 + 100 * whole_table + games)
                counts = sum(
                    pool.map(partial(play, whole_table=whole_table, full_book=full_book), seeds), Counter[str]()
                )
                cells = "table" if whole_table else "tray", "full" if full_book else "empty", games
                print("|", " | ".join(map(str, (*cells, *(counts[key] for key in _COLUMNS)))), "|", flush=True)


if __name__ == "__main__":
    main()
