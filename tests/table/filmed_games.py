"""Plays a seeded whole game through pictures of his tray, and counts what the player had to type or repeat."""

import threading
from collections import Counter
from typing import cast

import cv2
import numpy as np

from mackenzie_calibration.profiles import Profile
from mackenzie_cli.simulated import simulated_game
from mackenzie_engine.cards import Card, Kind
from mackenzie_simulation.cards import printed
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_simulation.player import Player, Scenario
from mackenzie_simulation.program import Asked
from mackenzie_simulation.scene import Light, Rig, clutter
from mackenzie_table.conversation.events import Event
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.records import Settings
from mackenzie_table.running.commands import Begin, CameraMode, UseMode
from mackenzie_table.running.host import Host
from mackenzie_table.running.port import Snapshot
from tests.films import CameraSeat

COLUMNS = "turns", "no key", "exact pile", "typed", "throws repeated", "cards repeated", "promised", "known again"
SCORING = "score the game"
AROUND_THE_GAME = Asked.LAYOUT, Asked.START, SCORING, Asked.YOUR_CARDS


class CountingPlayer(Player):
    """Counts what they have to type or repeat."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.answers: Counter[str] = Counter()
        """By what was asked."""
        self.throws_repeated = self.cards_repeated = self._showings = 0

    @property
    def keys(self) -> int:
        """What was typed in the course of play."""
        return self.answers.total() - sum(self.answers[each] for each in AROUND_THE_GAME)

    def clutter_the_tray(self) -> None:
        self.scene.cards = clutter(self._rng, self.scenario.rig)

    def _enter(self, line):
        self.answers[SCORING if line == SCORING else self._program.prompt().asked] += 1
        yield from super()._enter(line)

    def _throw_again(self, roll):
        self.throws_repeated += 1
        yield from super()._throw_again(roll)

    def _show(self, sprite, width):
        self._showings += 1
        yield from super()._show(sprite, width)

    def _retry_until(self, *how):
        self._showings = 0
        yield from super()._retry_until(*how)
        self.cards_repeated += max(self._showings - 1, 0)


def play_out(host: Host, begins: bool = True) -> None:
    """To the end of its film. Unless it `begins` at once, it is at the set-up until the player starts the game."""
    over = threading.Event()
    host.subscribe(lambda events, snapshot: over.set() if snapshot.closed or snapshot.camera.waits else None)
    host.send(Begin() if begins else UseMode(CameraMode.HOLD))
    host.start()
    over.wait()
    host.stop()
    if failure := host.snapshot.failure or host.snapshot.hearing.status.error:
        raise failure


def play(seed: int, full_book: bool, cards: int = 30) -> Counter[str]:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    rig = Rig(die_size=rng.uniform(34, 48), style=seed, slant=rng.uniform(0, 0.3))
    evening = Scenario(seed, rig, cards=cards)
    player = CountingPlayer(evening)
    player.clutter_the_tray()
    host, _ = simulated_game(evening, Settings(), None if full_book else [], patience=1 / FRAME_RATE, player=player)
    promised: set[Card] = set()

    def hear(events: list[Event], snapshot: Snapshot) -> None:
        notes = [event for event in events if isinstance(event, Note) and event.remark is Remark.CARD_LEARNED]
        promised.update(cast(Card, note.facts["card"]) for note in notes)

    host.subscribe(hear)
    play_out(host)
    game, memory = host.snapshot.game, host.session.memory
    exact = game.standing.pile == player.position.standing.pile and game.turns == player.turns
    known = sum(_is_known(card, memory, rig, rng) for card in sorted(promised, key=str))
    counts = player.turns, player.keys == 0, exact, player.keys, player.throws_repeated, player.cards_repeated
    return Counter(dict(zip(COLUMNS, map(int, (*counts, len(promised), known)), strict=True)))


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
    seat.see(seat.show(printed(card)), seat.rest(1))
    return bool(seat.session.table.log.entries[-1] == Answer((card,)))
