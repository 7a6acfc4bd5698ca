"""Seats the simulated player at the real game: for the demo, tests and benchmarks."""

import time
from dataclasses import replace

from mackenzie_calibration import profiles
from mackenzie_calibration.areas import Areas
from mackenzie_calibration.books import Page, face_in
from mackenzie_calibration.profiles import Profile
from mackenzie_calibration.sheets import Label
from mackenzie_calibration.teaching import samples_from
from mackenzie_engine.cards import Card
from mackenzie_engine.dice import Face
from mackenzie_engine.rules import Rules
from mackenzie_simulation import layout
from mackenzie_simulation.cards import printed
from mackenzie_simulation.player import Evening, FilmSource, Player
from mackenzie_simulation.scene import Paper, Rig, Scene, row_of
from mackenzie_table import saves
from mackenzie_table.announcer import Announcer
from mackenzie_table.entries import Answer, Roll
from mackenzie_table.memory import Memory
from mackenzie_table.runner import Runner
from mackenzie_table.session import Session
from mackenzie_table.settings import Settings
from mackenzie_table.speech import Speaker
from mackenzie_table.table import Table


class _Program:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def progress(self) -> int:
        return sum(
            isinstance(each, Answer) or (isinstance(each, Roll) and not each.unsure)
            for each in self._runner.table.log.entries
        )

    def asks(self) -> str | None:
        return self._runner.table.log.game.question

    def has_claim(self) -> bool:
        return self._runner.table.log.game.standing.claim is not None

    def type(self, line: str) -> None:
        self._runner.send(line)


def taught_profile(rig: Rig) -> Profile:
    """From four rows of the rig's dice in daylight."""
    scene, samples = Scene(rig), []
    for face in Face:
        scene.dice = row_of(face, rig)
        tops = [(scene.stance(each).top, each.die) for each in scene.dice]
        labels = [
            Label(0, rig.width - x if rig.mirrored else x, y, rig.die_size, str(die.colour), str(face))
            for (x, y), die in tops
        ]
        samples += samples_from(scene.picture(), labels)
    return Profile(samples)


def taught_book(cards: set[Card]) -> list[Page]:
    scene, pages = Scene(Rig(400, 400, 48)), []
    for card in sorted(cards, key=str):
        scene.cards = [Paper(printed(card), (4.2, 4.2), 0.1)]
        pages.append(Page.of(str(card), face_in(scene.picture())))
    return pages


def demo_evening(seed: int, whole_table: bool, paced: bool) -> Evening:
    return Evening(seed, layout.WHOLE_TABLE if whole_table else Rig(), whole_table, pause=4.0 * paced)


def simulated_session(evening: Evening, chosen: Settings, full_book: bool = True) -> tuple[Session, Player]:
    player = Player(evening)
    profile = profiles.load(profiles.BUILT_IN) if evening.rig == Rig() else taught_profile(evening.rig)
    if evening.whole_table:
        profile = replace(profile, areas=Areas(layout.outlines(evening.rig)))
    memory = Memory(profile)
    memory.book = taught_book(player.all_sides) if full_book else []
    runner = Runner(
        Table(saves.new_log(Rules(), False)), memory, Announcer(Speaker(), chosen.speech and evening.pause > 0), None
    )
    film = player.play(_Program(runner))
    runner.source = FilmSource(film, _Pace()) if evening.pause else FilmSource(film)
    return Session(runner, chosen), player


class _Pace:
    def __init__(self) -> None:
        self._start = 0.0

    def __call__(self, film_time: float) -> None:
        self._start = max(self._start, time.monotonic() - film_time - 0.1)  # A slow computer slows the film down.
        time.sleep(max(0, self._start + film_time - time.monotonic()))
