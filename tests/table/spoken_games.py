"""Plays whole games, writes down what he says, and times it with espeak-ng."""

import io
import subprocess
import wave
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from mackenzie_calibration.profiles import Profile
from mackenzie_engine import position as positions
from mackenzie_engine.rules import Rules
from mackenzie_engine.score import Totals
from mackenzie_engine.steps import Choose, RowEmpty, Step, Visit, Win
from mackenzie_engine.turn import Turn
from mackenzie_simulation import opponent
from mackenzie_table.conversation.events import Event
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.replies import Phrase, Spoken, Typed
from mackenzie_table.conversation.typed import read_line
from mackenzie_table.files import saves
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.events import Rolled, Scored
from mackenzie_table.game.records import Settings
from mackenzie_table.running.commands import Begin
from mackenzie_table.running.host import Host
from mackenzie_table.running.session import Devices, Session
from mackenzie_table.running.speech import Speech, patience
from mackenzie_table.telling import language
from mackenzie_voice.speaker import Sound
from mackenzie_voice.system_voice import USUAL_SPEED, speakable
from tests.table import table_games

Game = list[tuple[list[Event], Question, float]]
"""What the table told, batch by batch, with the patience that it then had for the camera."""
MOST_SECONDS = 6


@dataclass
class Transcript:
    """A speaker that only writes down."""

    lines: list[str] = field(default_factory=list)
    speed: int = USUAL_SPEED
    speaking: bool = False

    def say(self, what: str | Sound, language: str = "en", topic: str | None = None) -> None:
        self.lines += [what] if isinstance(what, str) else []

    def hush(self, topic: str | None = None) -> None:
        """Every sentence is counted to its end."""

    def hold(self, held: bool) -> None: ...

    def close(self) -> None: ...


def entries(seed: int, dice_only: bool) -> Iterator[str]:
    """A game by the exact rules, as its player would give it: each roll, and the one card that he takes."""
    rng = np.random.default_rng([11, seed])
    position = opponent.set_up(rng)
    position, opening = positions.take_cards(position, Turn(position.standing))
    yield from () if dice_only else _cards(opening.steps)
    while position.standing.expedition:
        before = position = opponent.move_own_dice(rng, position)
        if (kind := opponent.wanted_card(rng)) and position.row(kind):
            position = opponent.take_card(position, kind, int(rng.integers(len(position.row(kind)))))
        if before.standing.claim and not position.standing.claim and not dice_only:
            yield "lost"
        roll = tuple(opponent.rolled(rng, colour) for colour in position.standing.rollable)
        position, steps = positions.play(position, roll)
        yield ", ".join(map(str, roll))
        yield from () if dice_only else _cards(steps)
    yield "end 40 fish bird t5"
    yield from [f"his {Totals.of(position.standing.pile)}"] if dice_only else ()


def _cards(steps: tuple[Step, ...]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, RowEmpty):
            yield "none"
        elif isinstance(step, Choose | Visit | Win) and step.slot is not None:
            yield str(step.card)


def given_game(seed: int, dice_only: bool = False, aloud: bool = False) -> Game:
    """With `aloud`, each card counts as said and surely heard, and so is read back."""
    session = Session(saves.new_log(Rules(), dice_only), Memory(Profile([])), Settings(), Speech(), Devices())
    game: Game = [(session.dispatch(Begin()), session.table.conversation.question, 0)]
    for line in entries(seed, dice_only):
        now = session.table.conversation
        given = Spoken(Phrase(line, read_line(line, now.questions)), True) if aloud and now.game.needs else Typed(line)
        game.append((session.dispatch(given), session.table.conversation.question, 0))
    assert session.table.game.ended
    return game


def filmed_game(seed: int) -> Game:
    """The camera sees the whole table, and knows every card."""
    host, player = table_games.seated(seed, full_book=True)
    game = recorded(host)
    table_games.play(host, player)
    return game


def recorded(host: Host) -> Game:
    """It grows as the game goes on."""
    session, game = host.session, Game()
    host.subscribe(
        lambda events, now: game.append((events, now.question, patience(session.table, session.camera, session.memory)))
    )
    return game


def said_in(game: Game, in_full: bool = False) -> list[list[str]]:
    """The opening, each turn from its roll to the next, and the scoring."""
    transcript = Transcript()
    speech, parts = Speech(on=True, speaker=transcript, clock=lambda: 0), [transcript.lines]
    speech.follow(Settings(always_explain=in_full))
    for events, question, seconds in game:
        if any(isinstance(event, Rolled | Scored) for event in events):
            transcript.lines = []
            parts.append(transcript.lines)
        speech.announce(events, question, seconds)
    return parts


@cache
def seconds_of(text: str, tongue: str) -> float:
    """With the silence that the voice leaves at the end."""
    command = ["espeak-ng", "-v", tongue, "-b", "1", "--stdin", "--stdout"]
    content = subprocess.run(command, input=speakable(text), capture_output=True, check=True).stdout
    with wave.open(io.BytesIO(content)) as sound:  # In a pipe, the header does not know the length.
        return float(len(sound.readframes(len(content))) / sound.getsampwidth() / sound.getframerate())


def timed(game: Game, tongue: str, in_full: bool = False) -> list[float]:
    language.use(tongue)
    return [sum(seconds_of(line, tongue) for line in part) for part in said_in(game, in_full)]
