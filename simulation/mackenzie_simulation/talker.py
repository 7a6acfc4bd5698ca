"""A simulated player who talks instead of typing. They wait for him to finish, and correct a wrong read-back."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Protocol

import numpy as np

from mackenzie_engine.dice import Dice
from mackenzie_engine.notation import read_card, read_dice
from mackenzie_engine.score import Totals
from mackenzie_simulation.gestures import Film, rest
from mackenzie_simulation.player import Player, Scenario
from mackenzie_simulation.room import Room, rattle
from mackenzie_simulation.wording import COMMANDS, Wording
from mackenzie_vision.arrays import Array
from mackenzie_voice.sounds import Samples

Voice = Callable[[str], Samples]

HIM, PLAYER = "him", "player"
HARMLESS = "no", "repeat", "explain", "help"
"""If he has heard one of these, nothing is left to take back."""
_ENTRIES = {"score the game": "end", "swap rows": None}
"""What he reads back for a line, where that differs. None for one that this player would rather type."""
_MAX_TRIES = 10
LONGEST_SPEECH, _WAIT_FOR_A_REPLY = 90, 3.0


class Listener(Protocol):
    """What the player can hear of the program."""

    def is_speaking_or_about_to(self) -> bool: ...

    def take_reply(self) -> tuple[str, bool] | None:
        """The entry that he has just read back, and whether he was sure of it."""


class Talker(Player):
    def __init__(self, scenario: Scenario, voice: Voice, language: str) -> None:
        super().__init__(scenario)
        self.listener: Listener
        self.room = Room(np.random.default_rng([11, scenario.seed]))
        self._voice = voice
        self._wording = Wording(language, str(scenario.seed))

    def _throw(self, dice: Dice) -> Film:
        self.room.play("dice", rattle(self._rng, 0.5))
        yield from super()._throw(dice)

    def _give_totals(self) -> Film:
        totals = replace(self.totals, species=tuple(sorted(self.totals.species)))
        line = f"end {totals}".removesuffix(" t0")
        if not ((yield from self._tell("end")) and (yield from self._tell(line, totals))):
            yield from super()._enter(line)

    def _end(self) -> Film:
        yield from super()._end()
        yield from self._let_him_finish()

    def _enter(self, line: str) -> Film:
        entry = _ENTRIES.get(line, line)
        if not (entry and (yield from self._tell(entry))):
            yield from super()._enter(line)

    def _tell(self, line: str, totals: Totals | None = None) -> Generator[Array, None, bool]:
        """Says an entry until he has understood it. False if the player has to give up."""
        reply = None
        for _ in range(_MAX_TRIES):
            words = self._words(line, totals) if reply is None else self._wording.word(reply)
            if reply == "no" and self._wording.chance.random() < 0.5:
                words = self._wording.to_him(words)
            match (yield from self._say(words)):
                case entry, True if entry == line:
                    return True
                case entry, True if entry in HARMLESS:
                    reply = None
                case entry, _:
                    reply = "yes" if entry == line else "no"
        return False

    def _words(self, line: str, totals: Totals | None) -> str:
        wording = self._wording
        if totals:
            return wording.totals(totals)
        if alternatives := COMMANDS[wording.language].get(line):
            return wording.command(alternatives)
        if line.startswith(("red", "blue", "grey")):
            return wording.to_him(wording.dice(*read_dice(line)))
        if line.startswith("unfinished"):
            return f"{wording.word('unfinished')}, {wording.card(read_card(line.partition(' ')[2]))}"
        return wording.word(line) if line in ("none", "yes") else wording.card(read_card(line))

    def _say(self, words: str) -> Generator[Array, None, tuple[str, bool] | None]:
        yield from self._let_him_finish()
        self.listener.take_reply()
        self.room.play(PLAYER, self._voice(f"{words}."))
        yield from self._wait_while(lambda: self.room.is_sounding(PLAYER), LONGEST_SPEECH)
        yield from self._wait_while(lambda: not self.listener.is_speaking_or_about_to(), _WAIT_FOR_A_REPLY)
        return self.listener.take_reply()

    def _let_him_finish(self) -> Film:
        yield from self._wait_while(self.listener.is_speaking_or_about_to, LONGEST_SPEECH)
        yield from rest(self.scene, self._wording.chance.uniform(0.4, 0.9))
